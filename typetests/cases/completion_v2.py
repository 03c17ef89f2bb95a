# sdk: >=2
from collections.abc import Mapping
from types import MappingProxyType

import anyio
from mcp import Client
from mcp.server.mcpserver import MCPServer
from mcp.types import CompletionArgument, PromptReference

server = MCPServer("cases")


@server.completion()  # corrects: MCPServer.completion
async def complete(ref: object, argument: CompletionArgument, context: object) -> Mapping[str, list[str]]:
    return MappingProxyType({"values": [argument.value]})


async def main() -> None:
    async with Client(server) as client:
        result = await client.complete(PromptReference(type="ref/prompt", name="a"), {"name": "", "value": "b"})
        assert result.completion.values == ["b"]


anyio.run(main)
