# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
import logging
from collections.abc import Callable as Callable
from typing import TYPE_CHECKING as TYPE_CHECKING, Any as Any, Literal, TypedDict, overload, type_check_only

from mcp.server.fastmcp.exceptions import ToolError as ToolError
from mcp.server.fastmcp.server import Context
from mcp.server.fastmcp.tools.base import Tool as Tool
from mcp.server.fastmcp.utilities.func_metadata import ConvertedResult
from mcp.server.fastmcp.utilities.logging import get_logger as get_logger
from mcp.server.session import ServerSessionT
from mcp.shared.context import LifespanContextT as LifespanContextT, RequestT as RequestT
from mcp.types import Icon as Icon, ToolAnnotations as ToolAnnotations

logger: logging.Logger

@type_check_only
class _ToolHints(TypedDict, total=False):
    title: str | None
    readOnlyHint: bool | None
    destructiveHint: bool | None
    idempotentHint: bool | None
    openWorldHint: bool | None

class ToolManager:
    def __init__(self, warn_on_duplicate_tools: bool = True, *, tools: list[Tool] | None = None) -> None: ...
    def get_tool(self, name: str) -> Tool | None: ...
    def list_tools(self) -> list[Tool]: ...
    def add_tool(
        self,
        fn: Callable[..., Any],
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        annotations: ToolAnnotations | _ToolHints | None = None,
        icons: list[Icon] | None = None,
        meta: dict[str, Any] | None = None,
        structured_output: bool | None = None,
    ) -> Tool: ...
    def remove_tool(self, name: str) -> None: ...
    @overload
    async def call_tool(
        self,
        name: str,
        arguments: dict[str, Any],
        context: Context[ServerSessionT, LifespanContextT, RequestT] | None,
        convert_result: Literal[True],
    ) -> ConvertedResult: ...
    @overload
    async def call_tool(
        self,
        name: str,
        arguments: dict[str, Any],
        context: Context[ServerSessionT, LifespanContextT, RequestT] | None = None,
        *,
        convert_result: Literal[True],
    ) -> ConvertedResult: ...
    @overload
    async def call_tool(
        self,
        name: str,
        arguments: dict[str, Any],
        context: Context[ServerSessionT, LifespanContextT, RequestT] | None = None,
        convert_result: bool = False,
    ) -> Any: ...
    _tools: dict[str, Tool]
    warn_on_duplicate_tools: bool
