from collections.abc import Sequence
from typing import Any, Literal

from mcp.server.fastmcp.utilities.func_metadata import ConvertedResult

from ..notation import Was, adds_overloads

__modules__ = ["mcp.server.fastmcp.tools.base", "mcp.server.fastmcp.tools.tool_manager", "mcp.server.fastmcp.server"]

class FastMCP:
    async def call_tool(self) -> Was[Sequence[ContentBlock] | dict[str, Any], ConvertedResult]:
        """Returns the converted result, never a bare dict."""

class Tool:
    @adds_overloads
    async def run(self, convert_result: Literal[True]) -> Was[Any, ConvertedResult]:
        """With `convert_result=True` the result is the converted one; otherwise it is the tool's own value."""

class ToolManager:
    @adds_overloads
    async def call_tool(self, convert_result: Literal[True]) -> Was[Any, ConvertedResult]:
        """Passes `convert_result` on to `Tool.run`."""
