# sdk: any
# needs: fit
import io
import subprocess
import sys
from typing import assert_type

import anyio
from mcp import StdioServerParameters, stdio_client
from mcp.client.sse import sse_client
from mcp.server.sse import SseServerTransport
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from starlette.types import Receive, Scope, Send

Incoming = SessionMessage | Exception


async def main() -> None:
    async with stdio_server(anyio.wrap_file(io.StringIO("{\n")), anyio.wrap_file(io.StringIO())) as (read, write):
        assert_type(await read.receive(), Incoming)  # corrects: stdio_server
        await write.aclose()
    noisy = StdioServerParameters(
        command=sys.executable, args=["-c", "print(1, flush=True); import sys; sys.stdin.read()"]
    )
    async with stdio_client(noisy, errlog=subprocess.DEVNULL) as streams:  # corrects: stdio_client
        assert await streams[0].receive()
    async with stdio_client(noisy, errlog=None) as streams:
        assert await streams[0].receive()


async def mistakes(sse: SseServerTransport, scope: Scope, receive: Receive, send: Send) -> None:
    async with sse.connect_sse(scope, receive, send) as (_, write):
        await write.send("text")  # error  # corrects: SseServerTransport.connect_sse
    stdio_client(StdioServerParameters(command="a"), errlog="log.txt")  # error
    async with sse_client("url") as (read, _):
        await read.send("text")  # error  # corrects: sse_client


anyio.run(main)
