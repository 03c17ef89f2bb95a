"""Converts each tool result by one of three paths: explicit, guarded or unguarded."""

from typing import Any

from _mcp_shim.compat import features, symbols
from _mcp_shim.compat.protocols import ConvertedResult, ConvertResult, Metadata, Tool
from _mcp_shim.runtime.cache import analyses_by_schema, find_current_analysis, get_tool_analysis
from _mcp_shim.runtime.monkeypatch import Function, Patch, create_wrapper_patch
from _mcp_shim.runtime.results.explicit import convert_explicit_result
from _mcp_shim.runtime.results.guarded import convert_guarded_result
from _mcp_shim.runtime.results.protocol import adapt_result_to_caller, adapt_result_to_legacy
from _mcp_shim.runtime.results.unguarded import convert_unguarded_result


def create_patch() -> Patch:
    return Patch(
        [
            create_wrapper_patch(symbols.tools_module.Tool, "run", _run_tool),
            create_wrapper_patch(symbols.FuncMetadata, "convert_result", _convert_result),
        ]
    )


def create_root_wrapping_patch() -> Patch:
    """Return a patch that only reports a state. The patches of results and of the listing do the wrapping."""
    return Patch([], is_needed=not features.WRAPS_NON_OBJECT_ROOTS)


async def _run_tool(
    original: Function, tool: Tool, arguments: Any, context: Any = None, convert_result: bool = False
) -> Any:
    analysis = get_tool_analysis(tool)  # created here, because `convert_result` is not given the tool
    if features.VALIDATES_WITH_JSONSCHEMA and analysis.encoded_schema:
        analyses_by_schema[analysis.encoded_schema] = analysis
    result = await original(tool, arguments, context, convert_result)
    if convert_result and features.HAS_MODERN_SESSIONS and analysis.sent_schemas:
        return adapt_result_to_caller(analysis.sent_schemas, result, tool, context)
    return result


def _convert_result(original: ConvertResult, metadata: Metadata, result: Any) -> ConvertedResult:
    analysis = find_current_analysis(metadata)
    if analysis is None or isinstance(result, symbols.INPUT_REQUIRED_RESULT):
        return original(metadata, result)
    if isinstance(result, symbols.CALL_TOOL_RESULT):
        converted = convert_explicit_result(analysis, result, original)
    elif analysis.load_return_type() and analysis.return_type.is_guarded:
        converted = convert_guarded_result(analysis, result)
    else:
        converted = convert_unguarded_result(analysis, result, original)
    if not features.HAS_MODERN_SESSIONS and analysis.sent_schemas:
        return adapt_result_to_legacy(analysis.sent_schemas, converted)
    return converted
