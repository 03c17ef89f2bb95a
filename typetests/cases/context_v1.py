# sdk: <2
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from typing import Any, Literal, assert_type

import anyio
from mcp.server.fastmcp import Context, FastMCP
from mcp.server.session import ServerSession
from mcp.shared.memory import create_connected_server_and_client_session as connect


@asynccontextmanager
async def lifespan(_: FastMCP[int]) -> AsyncGenerator[int]:
    yield 1


server = FastMCP(lifespan=lifespan)


@server.tool()
async def bare(ctx: Context) -> None:  # corrects: ServerSessionT LifespanContextT
    assert_type(ctx.session, ServerSession)  # corrects: Context.session
    assert_type(ctx.request_context.lifespan_context, Any)
    await ctx.info("a", logger_name="b")


class Quiet(Context[ServerSession, None, Any]):
    async def log(
        self, level: Literal["debug", "info", "warning", "error"], message: str, *, logger_name: str | None = None
    ) -> None: ...

    async def info(self, message: str, **extra: Any) -> None: ...


def name_of(server: FastMCP[object]) -> str:
    return server.name


def typed(ctx: Context[ServerSession, int]) -> None:
    name_of(ctx.fastmcp)
    assert_type(ctx.request_context.lifespan_context, int)


async def mistakes(ctx: Context) -> None:
    await ctx.debug("a", extra={})  # error  # corrects: Context.debug
    await ctx.info("a", extra={})  # error  # corrects: Context.info
    await ctx.warning("a", extra={})  # error  # corrects: Context.warning
    await ctx.error("a", extra={})  # error  # corrects: Context.error
    await ctx.log("verbose", "a")  # error
    await ctx.log("info", ValueError())  # error
    await ctx.log("info", {"cause": ValueError()})  # error


async def main() -> None:
    server.add_tool(lambda: typed(server.get_context()), name="typed")
    async with connect(vars(server)["_mcp_server"]) as client:
        for name in ("bare", "typed"):
            assert not (result := await client.call_tool(name)).isError, result


anyio.run(main)
