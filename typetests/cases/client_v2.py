# sdk: >=2
# needs: fit
from typing import assert_type

import anyio
from mcp import Client
from mcp.server import MCPServer


class Mine(Client):
    pass


async def main() -> None:
    async with Mine(MCPServer()) as client:
        assert_type(client, Mine)  # corrects: Client.__aenter__


anyio.run(main)
