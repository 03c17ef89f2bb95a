"""Adapting a result to the era of its session. In a legacy session, structured content must be an object."""

from typing import Any

from pydantic import RootModel

from _mcp_shim.analysis.output_schemas import OutputSchemas
from _mcp_shim.compat import features, symbols
from _mcp_shim.compat.protocols import ConvertedResult, Tool
from _mcp_shim.compat.results import convert_to_content, copy_result, is_error_result, split_result
from _mcp_shim.compat.sessions import get_caller
from _mcp_shim.introspection.containers import is_object
from _mcp_shim.schema.encoding import encode_json, round_trip_json
from _mcp_shim.schema.validation import is_valid_instance

NULL_CONTENT = RootModel[None](None)  # represents null structured content, which 2.x would omit


def adapt_result_to_caller(schemas: OutputSchemas, result: Any, tool: Tool, context: object) -> object:
    """Return `result` in the form for the client that called `tool`. Only 2.x has sessions of both eras."""
    if not isinstance(result, symbols.CALL_TOOL_RESULT):
        return result
    content, structured = split_result(result)
    is_error = is_error_result(result)
    if is_object(structured) and not (is_error or schemas.wraps_objects):
        return result
    caller = get_caller(tool, context)
    if caller is None:
        return result
    if not caller.is_modern:
        return adapt_result_to_legacy(schemas, result, validates_errors=not caller.is_python_client)
    if structured is None and not is_error:
        return copy_result(result, content, NULL_CONTENT)
    return result


def adapt_result_to_legacy(
    schemas: OutputSchemas, result: ConvertedResult, *, validates_errors: bool = True
) -> ConvertedResult:
    """Return `result` for a legacy session. `validates_errors` says whether its client may validate an error."""
    if is_error_result(result):
        return _adapt_error_to_legacy(schemas, result, validates_errors=validates_errors)
    content, structured = split_result(result)
    needs_wrapping = (
        not features.WRAPS_NON_OBJECT_ROOTS if schemas.wraps_objects else not _is_sent_as_object(structured)
    )
    return copy_result(result, content, {"result": structured}) if needs_wrapping else result


def _is_sent_as_object(structured: object) -> bool:
    """Return whether the JSON of `structured` is an object. An explicit result can have any value, such as a model."""
    return is_object(structured) or encode_json(structured).startswith(b"{")


def _adapt_error_to_legacy(
    schemas: OutputSchemas, result: ConvertedResult, *, validates_errors: bool
) -> ConvertedResult:
    """Move invalid structured content to a text block. The TypeScript 1.x client would discard the error's message."""
    content, structured = split_result(result)
    if structured is None:
        return result
    received = round_trip_json(structured)
    if is_object(received) and (not validates_errors or is_valid_instance(schemas.legacy, received)):
        return result
    return copy_result(result, [*content, *convert_to_content(encode_json(structured).decode())], None)
