# sdk: <2
# needs: fit
# Errors that come or go as a side effect of a correction.
from collections.abc import Callable
from typing import Any

from mcp.server import Server
from mcp.server.fastmcp import Context, FastMCP
from mcp.server.fastmcp.prompts.base import UserMessage
from mcp.server.fastmcp.tools import Tool
from mcp.server.fastmcp.utilities.func_metadata import FuncMetadata
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server
from mcp.types import AnyFunction, CallToolResult, JSONRPCMessage


async def model_name(ctx: Context[ServerSession, None]) -> str:
    return (await ctx.session.create_message([], max_tokens=1)).model


class Answering(FastMCP[None]):
    async def call_tool(self, name: str, arguments: dict[str, Any]) -> CallToolResult:
        return CallToolResult(content=[])


def with_unknown_parameters(tool: Tool, given: object) -> None:
    if isinstance(given, dict):
        meta = tool.fn_metadata
        Tool(fn=str, name="", description="", parameters=given, fn_metadata=meta, is_async=False)  # error: pyright


def data_of(metadata: FuncMetadata) -> object:
    return metadata.convert_result({})[1]  # error


class Detached(Context[ServerSession, None, Any]):
    @property
    def session(self) -> ServerSession | None:  # error: mypy pyright ty pyrefly zuban
        return None


class Paging(Server[None, Any]):
    def list_tools(self) -> Callable[[Callable[[int], None]], None]:  # error
        return lambda _: None


async def sample(ctx: Context[ServerSession, None]) -> None:
    await ctx.session.create_message("a", max_tokens=1)  # error


async def first_message(message: JSONRPCMessage) -> None:
    async with stdio_server() as (stream, _):
        message = await stream.receive()  # error: mypy pyright ty pyrefly zuban
        print(message)


def as_text() -> str:
    return "a"


def as_message() -> UserMessage:
    return UserMessage("a")


def as_object() -> object:
    return "a"


def register(given: Callable[..., object]) -> None:
    FastMCP().prompt()(as_object)  # error
    FastMCP().resource("a://b")(given)  # error


class Logging(FastMCP[None]):
    def tool(self, *args: Any, **kwargs: Any) -> Callable[[AnyFunction], AnyFunction]:  # error: mypy
        return super().tool(*args, **kwargs)


for handler in [as_text, as_message]:
    FastMCP().prompt()(handler)  # only mypy rejects
