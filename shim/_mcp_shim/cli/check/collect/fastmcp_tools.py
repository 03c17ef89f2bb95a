"""Finds the `fastmcp` tool behind a definition in a listing.

fastmcp lists copies, which mounting and transforms rename, so tools are matched by their output schema first.
"""

import json
from typing import Any

from _mcp_shim.cli.check.collect.handlers import convert_to_json, inspect_fastmcp_tool
from _mcp_shim.cli.check.models import Diagnostic, ToolInspection
from _mcp_shim.compat import fastmcp as fastmcp_compat
from _mcp_shim.schema.traversal import Schema


class FastmcpToolIndex:
    def __init__(self, tools: list[Any]) -> None:
        self._tools_by_schema: dict[str, list[Any]] = {}
        self._inspections: dict[int, ToolInspection] = {}
        for tool in tools:
            schema = tool.output_schema
            listed_forms = [schema, fastmcp_compat.inline_references(schema)] if schema else [None]
            for key in set(map(_create_schema_key, listed_forms)):
                self._tools_by_schema.setdefault(key, []).append(tool)

    def inspect_tool(self, definition: Schema) -> ToolInspection | None:
        candidates = self._tools_by_schema.get(_create_schema_key(definition.get("outputSchema")), [])
        inspections = list(map(self._get_inspection, _select_likeliest_tools(candidates, definition)))
        # The return type of a copy with inlined references is not checked, so the original has priority.
        checked = [inspection for inspection in inspections if inspection.is_return_type_checked]
        if not checked:
            return inspections[0] if inspections else None
        first = checked[0]
        if len({inspection.location for inspection in checked}) > 1:
            first = first._replace(location=None)
        # Two types can have the same schema, as `datetime` and `AwareDatetime` do.
        if all(_list_diagnostics(inspection) == _list_diagnostics(first) for inspection in checked):
            return first
        return first._replace(is_return_type_checked=False, output_diagnostics=[], other_diagnostics=[])

    def _get_inspection(self, tool: Any) -> ToolInspection:
        if id(tool) not in self._inspections:
            self._inspections[id(tool)] = inspect_fastmcp_tool(tool)
        return self._inspections[id(tool)]


def _list_diagnostics(inspection: ToolInspection) -> list[Diagnostic]:
    return [item._replace(location=None) for item in (*inspection.output_diagnostics, *inspection.other_diagnostics)]


def _create_schema_key(schema: Schema | None) -> str:
    return json.dumps(convert_to_json(schema), sort_keys=True)


def _select_likeliest_tools(tools: list[Any], definition: Schema) -> list[Any]:
    """Return the tools that match the name or the description of `definition`, and those with the same function."""
    name: str = definition["name"]
    by_name = [tool for tool in tools if tool.name == name]
    by_suffix = [tool for tool in tools if name.endswith(f"_{tool.name}")]  # a mounted server's tools have a prefix
    by_description = [tool for tool in tools if tool.description and tool.description == definition.get("description")]
    function_ids = {id(tool.fn) for tool in by_name or by_suffix or by_description or tools}
    return [tool for tool in tools if id(tool.fn) in function_ids]
