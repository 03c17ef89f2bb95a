# sdk: >=2
# needs: fit
# Errors that come or go as a side effect of a correction.
from mcp import types as t
from mcp.server import MCPServer
from mcp.server.context import ServerRequestContext
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.prompts.base import TextContent

server = MCPServer()
t.ToolAnnotations(readOnlyHint=True)  # type: ignore[call-arg]  # error: mypy


async def set_level(ctx: ServerRequestContext, params: t.SetLevelRequestParams) -> t.EmptyResult:
    return t.EmptyResult()


server._lowlevel_server.add_request_handler("logging/setLevel", t.SetLevelRequestParams, set_level)


def image(media_type: str | None) -> t.ImageContent:
    return t.ImageContent(type="image", data="", mime_type=media_type)  # error


def state_of(ctx: Context) -> object:
    if isinstance(ctx.request_context.lifespan_context, dict):
        return ctx.request_context.lifespan_context["db"]  # error: pyright
    return TextContent(text="")


def database_of(ctx: Context) -> object:
    return ctx.request_context.lifespan_context.db


def with_a_wrong_token() -> t.RequestParams:
    return t.RequestParams(_meta={"progress_token": []})  # error: pyrefly
