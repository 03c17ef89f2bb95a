# sdk: >=2
# needs: fit
# pyright: reportDeprecated=false
import anyio
from mcp import Client, types as t
from mcp.client import session as s
from mcp.server.mcpserver import Context, MCPServer


async def roots(a: object) -> t.ListRootsResult:
    return t.ListRootsResult(roots=[])


async def sample(a: object, b: t.CreateMessageRequestParams) -> t.CreateMessageResult:
    return t.CreateMessageResult(role="assistant", content=t.TextContent(type="text", text=str(b.max_tokens)), model="")


async def elicit(a: object, b: t.ElicitRequestParams) -> t.ElicitResult:
    return t.ElicitResult(action="accept", content={"a": b.message})


async def log(a: t.LoggingMessageNotificationParams) -> None: ...


async def note(a: object) -> None: ...


async def progress(done: float, of: float | None, text: str | None) -> None: ...


sampling: s.SamplingFnT = sample  # corrects: SamplingFnT.__call__
elicitation: s.ElicitationFnT = elicit  # corrects: ElicitationFnT.__call__
listing: s.ListRootsFnT = roots  # corrects: ListRootsFnT.__call__
logging: s.LoggingFnT = log  # corrects: LoggingFnT.__call__
messages: s.MessageHandlerFnT = note  # corrects: MessageHandlerFnT.__call__
too_few: s.SamplingFnT = roots  # error

server = MCPServer()


async def ask(ctx: Context) -> None:
    await ctx.session.list_roots()
    await ctx.session.create_message([], max_tokens=1)
    await ctx.session.elicit("a", {"type": "object", "properties": {}})
    await ctx.info("a")
    await ctx.report_progress(1)


async def main() -> None:
    server.add_tool(ask)
    async with Client(
        server,
        mode="legacy",
        sampling_callback=sampling,
        elicitation_callback=elicitation,
        list_roots_callback=listing,
        logging_callback=logging,
        message_handler=messages,
    ) as client:
        result = await client.call_tool("ask", progress_callback=progress)  # corrects: ProgressFnT.__call__
        assert not result.is_error, result


anyio.run(main)
