# sdk: >=2
# needs: fit
from typing import Any

import anyio
from mcp import Client, types as t
from mcp.client.session import ClientRequestContext
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.mcpserver import Context, MCPServer

seen: list[str] = []


async def record(request: ServerRequestContext[Any, Any], proceed: CallNext) -> HandlerResult:
    seen.append(request.method)
    return await proceed(request)


server = MCPServer(middleware=[record])  # corrects: ServerMiddleware.__call__


def token_of(meta: t.RequestParamsMeta) -> str | int | None:
    return meta.get("progress_token")


@server.tool()
def tenant(ctx: Context) -> str:
    meta = ctx.request_context.meta
    assert meta is not None
    token_of(meta)
    assert "tenant" in meta
    assert meta.get("tenant") == dict(meta)["tenant"]
    name: str = meta["tenant"]  # corrects: ServerRequestContext.meta
    return name


async def main() -> None:
    own_keys: dict[str, str] = {"tenant": "north"}
    async with Client(server) as client:
        first = await client.call_tool("tenant", meta={"tenant": "north"})  # corrects: *.*(RequestParamsMeta)
        second = await client.session.call_tool("tenant", meta=own_keys)
        await client.list_tools(meta=own_keys)
        request = ClientRequestContext(session=client.session, request_id=1, meta=t.RequestParamsMeta())
        assert asked_for(request) == ""
    assert first.structured_content == second.structured_content == {"result": "north"}, (first, second)
    assert "tools/call" in seen
    cls = t.CallToolRequestParams
    params = cls(name="a", _meta=own_keys)  # corrects: *.__init__(RequestParamsMeta)  # only pyrefly rejects
    assert params.meta
    assert params.meta["tenant"] == "north"  # corrects: RequestParams.meta
    params.meta = t.RequestParamsMeta(progress_token=1)
    params.meta = {"progress_token": 2}


def asked_for(request: ClientRequestContext) -> str:
    return request.meta["tenant"] if request.meta else ""  # corrects: ClientRequestContext.meta


async def mistakes(client: Client, ctx: Context, params: t.CallToolRequestParams) -> None:
    params.meta = "oops"  # error: pyright ty pyrefly
    await client.call_tool("a", meta="north")  # error
    print(ctx.request_context.meta["tenant"])  # error
    if meta := ctx.request_context.meta:
        print(meta.progressToken)  # error


anyio.run(main)
