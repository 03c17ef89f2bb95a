"""Finds the Python objects behind a listing, and applies the rules to them. It runs in the server's process."""

import gc
import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from _mcp_shim.cli.check.collect.fastmcp_tools import FastmcpToolIndex
from _mcp_shim.cli.check.collect.handlers import convert_to_json, inspect_prompts_and_resources, inspect_sdk_tool
from _mcp_shim.cli.check.collect.type_checking_imports import explain_name_error
from _mcp_shim.cli.check.models import Inspection, ToolInspection
from _mcp_shim.cli.check.rules.startup import diagnose_startup_failure
from _mcp_shim.compat import fastmcp as fastmcp_compat, symbols
from _mcp_shim.compat.schemas import adapt_to_legacy_session
from _mcp_shim.compat.sessions import find_manager
from _mcp_shim.schema.traversal import Schema


def write_inspection(report_path: str, definitions: Sequence[BaseModel]) -> None:
    """Append the inspection of one page to the report, as a line of JSON."""
    line = json.dumps(inspect_server(definitions), default=repr)
    with open(report_path, "a", encoding="ascii") as file:
        print(line, file=file)


def write_startup_failure(report_path: str, error: BaseException) -> None:
    """Report an uncaught exception. `check` quotes the end of stderr if no rule explains it."""
    if diagnostic := diagnose_startup_failure(error):
        Path(f"{report_path}.startup").write_text(json.dumps(diagnostic), encoding="ascii")
    else:
        sys.stderr.write(explain_name_error(error) or "")


def inspect_server(listed_tools: Sequence[BaseModel], servers: Sequence[object] | None = None) -> Inspection:
    """Inspect `listed_tools`, and the prompts and resources of `servers`, by default those that have the tools."""
    definitions = [convert_to_json(tool.model_dump(by_alias=True, exclude_none=True)) for tool in listed_tools]
    has_shim = _is_shim_applied()
    sdk_tools: dict[str, list[Any]] = {}
    for tool in _find_instances([symbols.tools_module.Tool]):
        sdk_tools.setdefault(tool.name, []).append(tool)
    fastmcp_tools = FastmcpToolIndex(_find_instances(fastmcp_compat.get_tool_classes()))
    tools: dict[str, ToolInspection] = {}
    for definition in definitions:
        with suppress(Exception):  # the report has the number of tools whose return type was checked
            candidates = sdk_tools.get(definition["name"], [])
            if inspection := _inspect_listed_tool(
                definition, candidates, has_shim=has_shim
            ) or fastmcp_tools.inspect_tool(definition):
                tools[definition["name"]] = inspection
    if servers is None:
        names = {definition["name"] for definition in definitions}
        servers = [server for server in _find_instances([symbols.Server]) if _lists_tools(server, names)]
    sdk_servers = [server for server in servers if isinstance(server, symbols.Server)]
    handler_diagnostics = [
        item for server in sdk_servers for item in inspect_prompts_and_resources(server, has_shim=has_shim)
    ]
    return Inspection(has_shim, definitions, tools, handler_diagnostics)


def _is_shim_applied() -> bool:
    shim = sys.modules.get("mcp_shim")
    return shim is not None and "applied" in shim.status().values()


def _find_instances(classes: Iterable[type]) -> list[Any]:
    """Return the live instances of `classes`. A server may be built anywhere, so only the collector has them all."""
    class_set = set(classes)
    # `isinstance` would resolve lazy proxies.
    return [value for value in gc.get_objects() if not class_set.isdisjoint(type(value).__mro__)] if class_set else []


def _lists_tools(server: object, names: set[str]) -> bool:
    own_names = {tool.name for tool in find_manager(server, symbols.ToolManager).list_tools()}
    return own_names == names or not own_names.isdisjoint(names)


def _inspect_listed_tool(definition: Schema, candidates: list[Any], *, has_shim: bool) -> ToolInspection | None:
    inspections = [inspect_sdk_tool(tool, has_shim=has_shim) for tool in candidates if _is_listed_as(tool, definition)]
    return max(inspections, key=attrgetter("has_correctable_output"), default=None)


def _is_listed_as(tool: Any, definition: Schema) -> bool:
    """Return whether `tool` has the listed schemas. A process may have several servers, which may list other ones."""
    if convert_to_json(tool.parameters) != definition["inputSchema"]:
        return False
    own_schema, listed_schema = convert_to_json(tool.output_schema), definition.get("outputSchema")
    if own_schema is None or listed_schema is None:
        return own_schema is listed_schema
    return listed_schema in (own_schema, adapt_to_legacy_session(own_schema))
