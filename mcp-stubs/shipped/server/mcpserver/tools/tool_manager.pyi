# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
from __future__ import annotations as annotations

import logging
from collections.abc import Callable as Callable
from typing import (
    TYPE_CHECKING as TYPE_CHECKING,
    Any as Any,
    Literal as Literal,
    TypedDict,
    overload as overload,
    type_check_only,
)

from mcp.server.context import LifespanContextT, RequestT
from mcp.server.mcpserver.context import Context
from mcp.server.mcpserver.exceptions import ToolError as ToolError
from mcp.server.mcpserver.tools.base import Tool as Tool
from mcp.server.mcpserver.utilities.logging import get_logger as get_logger
from mcp_types import (
    CallToolResult as CallToolResult,
    Icon as Icon,
    InputRequiredResult as InputRequiredResult,
    ToolAnnotations as ToolAnnotations,
)

logger: logging.Logger

@type_check_only
class _ToolHints(TypedDict, total=False):
    title: str | None
    readOnlyHint: bool | None
    read_only_hint: bool | None
    destructiveHint: bool | None
    destructive_hint: bool | None
    idempotentHint: bool | None
    idempotent_hint: bool | None
    openWorldHint: bool | None
    open_world_hint: bool | None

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
        context: Context[LifespanContextT, RequestT],
        convert_result: Literal[True],
    ) -> CallToolResult | InputRequiredResult: ...
    @overload
    async def call_tool(
        self,
        name: str,
        arguments: dict[str, Any],
        context: Context[LifespanContextT, RequestT],
        convert_result: bool = False,
    ) -> Any: ...
    _tools: dict[str, Tool]
    warn_on_duplicate_tools: bool
