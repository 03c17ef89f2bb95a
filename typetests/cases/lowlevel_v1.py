# sdk: <2
# needs: fit
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypedDict, assert_type

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.lowlevel.helper_types import ReadResourceContents
from mcp.shared.context import RequestContext
from mcp.shared.memory import create_connected_server_and_client_session as connect
from mcp.shared.session import RequestResponder
from pydantic import AnyUrl

server = Server("cases")


class Row(TypedDict):
    size: int


@server.list_tools()  # corrects: Server.list_tools
async def tools() -> tuple[types.Tool, ...]:
    return (types.Tool(name="a", inputSchema={}),)


@server.list_prompts()  # corrects: Server.list_prompts
async def prompts() -> Iterator[dict[str, str]]:
    return iter([{"name": "a"}])


@server.list_resources()  # corrects: Server.list_resources
async def resources() -> tuple[types.Resource, dict[str, str]]:
    return types.Resource(uri="a://b", name="a"), {"uri": "a://c", "name": "c"}


@server.list_resource_templates()  # corrects: Server.list_resource_templates
async def templates() -> list[dict[str, str]]:
    return [{"uriTemplate": "a://{b}", "name": "a"}]


def request_id(context: RequestContext) -> str:  # corrects: SessionT
    return str(context.request_id)


@server.call_tool()  # corrects: Server.call_tool
async def call(
    name: str, arguments: dict[str, Any]
) -> list[dict[str, str]] | Row | tuple[list[types.TextContent], Row]:
    updated = server.request_context.session.send_resource_updated
    await updated("a://b")  # corrects: ServerSession.send_resource_updated  # only ty pyrefly reject
    if name == "blocks":
        return [{"type": "text", "text": request_id(server.request_context)}]
    return Row(size=1) if name == "data" else ([], Row(size=1))


@server.get_prompt()  # corrects: Server.get_prompt
async def prompt(name: str, arguments: dict[str, str] | None) -> dict[str, Any]:
    return {"messages": [{"role": "user", "content": {"type": "text", "text": name}}]}


@server.read_resource()  # corrects: Server.read_resource
async def read(uri: AnyUrl) -> list[ReadResourceContents]:
    return [ReadResourceContents(uri.scheme)]


@server.set_logging_level()  # corrects: Server.set_logging_level
async def set_level(level: types.LoggingLevel) -> types.EmptyResult:
    return types.EmptyResult()


@server.subscribe_resource()  # corrects: Server.subscribe_resource
async def subscribe(uri: AnyUrl) -> bool:
    return True


@server.unsubscribe_resource()  # corrects: Server.unsubscribe_resource
async def unsubscribe(uri: AnyUrl | str) -> None: ...


@server.progress_notification()  # corrects: Server.progress_notification
async def progress(token: str | int, done: float, total: float | None, message: str | None) -> None: ...


@server.completion()  # corrects: Server.completion
async def complete(ref: object, argument: types.CompletionArgument, context: object) -> dict[str, list[str]]:
    return {"values": ["a"]}


async def main() -> None:
    assert_type(await subscribe(AnyUrl("a://b")), bool)
    async with connect(server) as client:
        await client.send_progress_notification(1, 0.5)
        assert [(await client.call_tool(name)).isError for name in ("blocks", "data", "both")] == [False] * 3
        assert (await client.list_tools()).tools
        assert (await client.list_prompts()).prompts
        assert (await client.list_resources()).resources
        assert (await client.list_resource_templates()).resourceTemplates
        assert (await client.get_prompt("a")).messages
        reference = types.PromptReference(type="ref/prompt", name="a")
        assert (await client.complete(reference, {"name": "", "value": ""})).completion.values
        await client.set_logging_level("info")
        assert (await client.read_resource("a://b")).contents  # corrects: ClientSession.read_resource
        await client.subscribe_resource("a://b")  # corrects: ClientSession.subscribe_resource
        await client.unsubscribe_resource("a://b")  # corrects: ClientSession.unsubscribe_resource
    outgoing, incoming = anyio.create_memory_object_stream[Any]()
    outgoing.close()
    options = server.create_initialization_options()
    assert_type(await server.run(incoming, outgoing, options), None)  # corrects: Server.run


async def knows_its_tool(name: Literal["a"], arguments: Row) -> Row:
    return arguments


Server("narrow").call_tool()(knows_its_tool)


def with_wrong_session(responder: RequestResponder[types.ClientRequest, types.ServerResult]) -> None:
    RequestResponder[types.ClientRequest, types.ServerResult](1, None, responder.request, "a", print)  # error


def not_async() -> list[types.Tool]:
    return []


async def returns_text(name: str, arguments: dict[str, Any]) -> str:
    return name


async def returns_any_sequence(name: str, arguments: dict[str, Any]) -> Sequence[types.TextContent]:
    return []


async def returns_mapping(name: str, arguments: dict[str, Any]) -> Mapping[str, Any]:
    return arguments


async def takes_text(uri: str) -> list[ReadResourceContents]:
    return []


async def needs_arguments(name: str, arguments: dict[str, str]) -> types.GetPromptResult:
    return types.GetPromptResult(messages=[])


def mistakes() -> None:
    server.call_tool()(returns_any_sequence)
    server.list_tools()(not_async)  # error
    server.list_tools()(resources)  # error
    server.call_tool()(returns_text)  # error
    server.call_tool()(returns_mapping)  # error
    server.call_tool()(read)  # error
    server.get_prompt()(needs_arguments)  # error
    server.read_resource()(subscribe)  # error
    server.read_resource()(takes_text)  # error
    server.subscribe_resource()(takes_text)  # error
    server.unsubscribe_resource()(takes_text)  # error


anyio.run(main)
