"""Publishes corrected output schemas for the tools of the third-party `fastmcp` package."""

from collections.abc import Callable
from typing import Any

from _mcp_shim.analysis.fastmcp_schemas import build_fastmcp_schema
from _mcp_shim.compat import fastmcp as fastmcp_compat, symbols
from _mcp_shim.compat.fastmcp import FunctionTool
from _mcp_shim.runtime.cache import CacheEntry
from _mcp_shim.runtime.log import call_or_warn
from _mcp_shim.runtime.monkeypatch import Function, Patch, create_getter_patch, create_wrapper_patch
from _mcp_shim.schema.traversal import Schema

_SCHEMA_KEY = "_mcp_shim"


def create_patch(on_server_created: Callable[[], None]) -> Patch:
    """Return the patch or, until fastmcp is imported, one that calls `on_server_created` so that it is tried again."""

    def initialize_server(original: Function, server: object, *args: Any, **kwargs: Any) -> None:
        on_server_created()  # every fastmcp server creates a low-level one
        original(server, *args, **kwargs)

    classes = fastmcp_compat.get_tool_classes()
    if not classes:
        return Patch(
            [create_wrapper_patch(symbols.lowlevel_module.Server, "__init__", initialize_server)], is_needed=False
        )
    fastmcp_compat.verify_release()
    return Patch([create_getter_patch(cls, "output_schema", _get_output_schema) for cls in classes])


def _get_output_schema(tool: FunctionTool) -> Schema | None:
    original = fastmcp_compat.get_original_schema(tool)
    entry: CacheEntry[Schema | None] | None = vars(tool).get(_SCHEMA_KEY)
    if entry is None:
        entry = vars(tool)[_SCHEMA_KEY] = CacheEntry(original, call_or_warn(tool.name, _build_schema, tool))
    if entry.source is not original:  # assigned since, as in the copies that fastmcp makes for each listing
        return original
    return entry.value or original


def _build_schema(tool: FunctionTool) -> Schema | None:
    return build_fastmcp_schema(fastmcp_compat.find_schema_owner(tool))
