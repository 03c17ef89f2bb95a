# sdk: <2
# needs: fit
import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.shared.memory import create_connected_server_and_client_session as connect

server = Server("cases")


@server.list_tools()  # corrects: Server.list_tools
async def tools(request: types.ListToolsRequest) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[], nextCursor=request.method)


@server.list_prompts()  # corrects: Server.list_prompts
async def prompts(request: types.ListPromptsRequest) -> tuple[types.Prompt, ...]:
    return (types.Prompt(name=request.method),)


@server.list_resources()  # corrects: Server.list_resources
async def resources(request: types.ListResourcesRequest | None = None) -> types.ListResourcesResult:
    return types.ListResourcesResult(resources=[], nextCursor="a")


async def main() -> None:
    async with connect(server) as client:
        assert (await client.list_tools()).nextCursor
        assert (await client.list_prompts()).prompts
        assert (await client.list_resources()).nextCursor


anyio.run(main)
