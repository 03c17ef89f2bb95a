# sdk: >=2
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from typing import Any, assert_type

import anyio
from mcp import Client
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.session import ServerSession


@asynccontextmanager
async def lifespan(_: MCPServer[int]) -> AsyncGenerator[int]:
    yield 1


server = MCPServer(lifespan=lifespan)


@server.tool()
async def bare(ctx: Context) -> None:
    assert_type(ctx.session, ServerSession)  # corrects: Context.session
    assert_type(ctx.request_context.lifespan_context, Any)  # corrects: LifespanContextT
    typed(ctx)


def name_of(server: MCPServer[object]) -> str:
    return server.name


def typed(ctx: Context[int]) -> None:
    name_of(ctx.mcp_server)
    assert_type(ctx.request_context.lifespan_context, int)


async def main() -> None:
    async with Client(server) as client:
        assert not (result := await client.call_tool("bare")).is_error, result


anyio.run(main)
