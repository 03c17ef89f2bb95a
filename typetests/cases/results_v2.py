# sdk: >=2
from typing import Any, assert_type

import anyio
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.resources import ResourceTemplate
from mcp.server.mcpserver.tools import ToolManager
from mcp.types import CallToolResult, InputRequiredResult

Converted = CallToolResult | InputRequiredResult


def one(key: str = "") -> int:
    return 1


async def main() -> None:
    manager = ToolManager()
    context: Context[None, None] = Context(mcp_server=MCPServer())
    tool = manager.add_tool(one)
    assert_type(await tool.run({}, context, True), Converted)  # corrects: Tool.run
    assert_type(await tool.run({}, context, convert_result=True), Converted)
    assert_type(await tool.run({}, context), Any)
    assert_type(await manager.call_tool("one", {}, context, True), Converted)  # corrects: ToolManager.call_tool
    assert_type(await manager.call_tool("one", {}, context, convert_result=False), Any)
    template = ResourceTemplate.from_function(one, "a://{key}")
    assert_type(template.matches("a://b"), dict[str, str | list[str]] | None)


anyio.run(main)
