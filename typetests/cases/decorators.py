# sdk: any
from typing import TypedDict, assert_type

import anyio
from mcp.server.fastmcp import FastMCP
from mcp.types import Completion, CompletionArgument, CompletionContext, PromptReference, ResourceTemplateReference
from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message

server = FastMCP("cases")


@server.tool()
def add(a: int, b: int) -> int:
    return a + b


@server.resource("notes://{name}")
async def note(name: str) -> str:
    return name


@server.prompt()
def greet(name: str) -> list[str]:
    return [name]


@server.completion()
async def complete(
    ref: PromptReference | ResourceTemplateReference, argument: CompletionArgument, context: CompletionContext | None
) -> Completion | None:
    return None


@server.custom_route("/health", ["GET"])  # corrects: FastMCP.custom_route
async def health(request: Request) -> Response:
    return Response()


@server.custom_route("/ready", ["GET"])  # corrects: FastMCP.custom_route
def ready(request: Request) -> Response:
    return Response()


class State(TypedDict):
    owner: str


@server.custom_route("/owner", ["GET"])
async def owner(request: Request[State]) -> Response:
    return Response()


@server.custom_route("/page", ["GET"])
class Page(HTTPEndpoint):
    def get(self, request: Request) -> Response:
        return Response()


async def status_of(path: str) -> object:
    sent: list[Message] = []

    async def receive() -> Message:
        return {"type": "http.request"}

    async def send(message: Message) -> None:
        sent.append(message)

    await server.streamable_http_app()({"type": "http", "method": "GET", "path": path, "headers": []}, receive, send)
    return sent[0]["status"]


async def main() -> None:
    assert [await status_of(path) for path in ("/health", "/ready", "/owner", "/page")] == [200] * 4
    assert_type(add(1, 2), int)  # corrects: FastMCP.tool
    assert_type(await note("a"), str)  # corrects: FastMCP.resource
    assert_type(greet("a"), list[str])  # corrects: FastMCP.prompt
    assert_type(ready(Request({"type": "http"})), Response)


async def text_route(request: Request) -> str:
    return "not a response"


def mistakes() -> None:
    add("1", 2)  # error
    server.completion()(note)  # error
    server.custom_route("/", ["GET"])(text_route)  # error
    server.tool(nmae="add")  # error


anyio.run(main)
