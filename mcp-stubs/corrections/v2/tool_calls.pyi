from typing import Any, Literal

from mcp.types import CallToolResult, InputRequiredResult

from ..notation import Was, adds_overloads

__modules__ = ["mcp.server.mcpserver.tools.base", "mcp.server.mcpserver.tools.tool_manager"]

class Tool:
    @adds_overloads
    async def run(self, convert_result: Literal[True]) -> Was[Any, CallToolResult | InputRequiredResult]:
        """With `convert_result=True` the result is the converted one; otherwise it is the tool's own value."""

class ToolManager:
    @adds_overloads
    async def call_tool(self, convert_result: Literal[True]) -> Was[Any, CallToolResult | InputRequiredResult]:
        """Passes `convert_result` on to `Tool.run`."""
