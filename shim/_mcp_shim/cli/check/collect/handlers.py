"""Applies the rules to one tool, or to the prompts and resources of one server."""

import inspect
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NoReturn

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from _mcp_shim.analysis.fastmcp_schemas import build_fastmcp_schema, has_derived_fastmcp_schema
from _mcp_shim.analysis.inputs import build_input_schema
from _mcp_shim.analysis.media import can_return
from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.cli.check.locations import FieldLocator, locate_handler
from _mcp_shim.cli.check.models import Diagnostic, Location, ToolInspection
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.cli.check.rules.output_fields import check_output_fields, convert_differences
from _mcp_shim.cli.check.rules.proven_generators import ProvenConstraintsGenerator, ProvenSerializationGenerator
from _mcp_shim.cli.check.rules.return_types import check_return_annotation, check_table_subclasses
from _mcp_shim.cli.check.rules.schema_differences import SchemaComparison
from _mcp_shim.cli.check.rules.signatures import check_handler_context, check_tool_signature
from _mcp_shim.compat import fastmcp as fastmcp_compat, symbols
from _mcp_shim.compat.fastmcp import FunctionTool
from _mcp_shim.compat.protocols import Tool
from _mcp_shim.compat.schemas import (
    adapt_to_legacy_session,
    get_original_input_schema,
    get_output_type,
    get_return_annotation,
)
from _mcp_shim.compat.sessions import iter_prompts_and_resources
from _mcp_shim.schema.rejections import iter_rejections
from _mcp_shim.schema.traversal import Schema, format_path


def convert_to_json(value: object) -> Any:
    """Return `value` in JSON types. Unlike the SDK's serializer, this accepts any object, and lone surrogates."""
    text = json.dumps(value, default=lambda item: to_jsonable_python(item, fallback=repr))
    return json.loads(text, parse_constant=lambda _: None)


def _raise_current_exception(_tool_name: str) -> NoReturn:
    raise  # noqa: PLE0704  # `ToolAnalysis` calls this while it handles an exception


def inspect_sdk_tool(tool: Tool, *, has_shim: bool) -> ToolInspection:
    analysis = ToolAnalysis(tool, _raise_current_exception, ProvenSerializationGenerator)
    original, schemas, annotation = analysis.original_schema, analysis.schemas, get_return_annotation(tool.fn)
    is_explicit = can_return(annotation, symbols.CALL_TOOL_RESULT)
    is_checked = schemas is not None and not analysis.return_type.overrides_dump
    output_diagnostics: list[Diagnostic] = []
    field_locations: dict[str, Location] = {}
    if schemas:
        locator = FieldLocator(analysis.return_type.nodes[0], analysis.source_class)
        field_locations = _locate_rejected_fields(schemas.original, locator)
        # The schema of a `CallToolResult` behind an alias is wrong altogether, which has rules of its own.
        if is_checked and not can_return(get_output_type(analysis.metadata), symbols.CALL_TOOL_RESULT):
            output_diagnostics += check_output_fields(
                schemas, analysis.return_type.nodes, locator, is_explicit=is_explicit
            )
    return ToolInspection(
        output_schema=original and convert_to_json(adapt_to_legacy_session(original)),
        input_schema=convert_to_json(get_original_input_schema(tool)) if build_input_schema(tool) else None,
        is_return_type_checked=is_checked or original is None,
        has_correctable_output=schemas is not None,
        is_guarded=not is_explicit and analysis.load_return_type() and analysis.return_type.is_guarded,
        location=locate_handler(tool.fn),
        field_locations=field_locations,
        output_diagnostics=output_diagnostics,
        other_diagnostics=[
            *check_return_annotation(analysis, annotation),
            *check_tool_signature(tool, has_shim=has_shim),
        ],
    )


def inspect_fastmcp_tool(tool: FunctionTool) -> ToolInspection:
    owner = fastmcp_compat.find_schema_owner(tool)
    original = fastmcp_compat.get_original_schema(owner)
    serialized = build_fastmcp_schema(owner, ProvenConstraintsGenerator)
    output_diagnostics: list[Diagnostic] = []
    field_locations: dict[str, Location] = {}
    if original and serialized:
        locator = FieldLocator(TypeAdapter[Any](fastmcp_compat.get_return_type(owner)).core_schema)
        field_locations = _locate_rejected_fields(original, locator)
        output_diagnostics += convert_differences(SchemaComparison(original, serialized).iter_differences(), locator)
    sent_type = owner.return_type if fastmcp_compat.sends_subclass_fields() else None
    return ToolInspection(
        output_schema=convert_to_json(original),
        input_schema=None,
        is_return_type_checked=original is None or has_derived_fastmcp_schema(owner),
        has_correctable_output=serialized is not None,
        is_guarded=False,
        location=locate_handler(owner.fn),
        field_locations=field_locations,
        output_diagnostics=output_diagnostics,
        other_diagnostics=list(check_table_subclasses(sent_type, catalog.TABLE_SUBCLASS)),
    )


def _locate_rejected_fields(schema: Schema, locator: FieldLocator) -> dict[str, Location]:
    paths = {rejection.path for rejection in iter_rejections(convert_to_json(schema))}
    return {format_path(path): location for path in paths if (location := locator.locate_field(path))}


def inspect_prompts_and_resources(server: object, *, has_shim: bool) -> Iterator[Diagnostic]:
    for kind, handler in iter_prompts_and_resources(server):
        function = inspect.unwrap(handler.fn)  # the SDK wraps it to validate its arguments
        diagnostics = list(check_handler_context(function, getattr(handler, "context_kwarg", None), has_shim=has_shim))
        if kind == "resource":
            with suppress(Exception):  # the SDK does not need to evaluate a resource's return annotation
                diagnostics += check_table_subclasses(get_return_annotation(function), catalog.RESOURCE_TABLE_SUBCLASS)
        for diagnostic in diagnostics:
            yield diagnostic._replace(handler_name=handler.name, handler_kind=kind, location=locate_handler(function))
