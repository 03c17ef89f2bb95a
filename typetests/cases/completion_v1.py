# sdk: <2
from collections.abc import Mapping
from types import MappingProxyType

import anyio
from mcp.server.fastmcp import FastMCP
from mcp.shared.memory import create_connected_server_and_client_session as connect
from mcp.types import CompletionArgument, PromptReference, ResourceTemplateReference

server = FastMCP("cases")


async def for_prompts(ref: PromptReference, argument: CompletionArgument, context: object) -> None: ...
async def for_templates(ref: ResourceTemplateReference, argument: CompletionArgument, context: object) -> None: ...
async def for_text(ref: str, argument: CompletionArgument, context: object) -> None: ...


def others() -> None:
    server.completion()(for_prompts)
    server.completion()(for_templates)
    server.completion()(for_text)  # error


@server.completion()  # corrects: FastMCP.completion
async def complete(ref: object, argument: CompletionArgument, context: object) -> Mapping[str, list[str]]:
    return MappingProxyType({"values": [argument.value]})


async def main() -> None:
    async with connect(vars(server)["_mcp_server"]) as client:
        result = await client.complete(PromptReference(type="ref/prompt", name="a"), {"name": "", "value": "b"})
        assert result.completion.values == ["b"]


anyio.run(main)
