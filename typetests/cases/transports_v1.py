# sdk: <2
# needs: fit
import sys
from typing import assert_type

import anyio
from mcp import StdioServerParameters, stdio_client
from mcp.server import Server
from mcp.shared.message import SessionMessage

server = Server("cases")  # corrects: LifespanResultT


async def main() -> None:
    async with stdio_client(StdioServerParameters(command=sys.executable, args=["-c", "print(1); input()"])) as streams:
        assert_type(await streams[0].receive(), SessionMessage | Exception)  # corrects: stdio_client


anyio.run(main)
