"""The results of an unguarded tool. The SDK creates both contents, and the shim validates neither."""

from pydantic import BaseModel

from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.compat.protocols import ConvertedResult, ConvertResult
from _mcp_shim.compat.results import convert_to_content, create_result, create_unstructured_result, split_result
from _mcp_shim.runtime.iterators import (
    can_materialize,
    contains_iterator,
    materialize_iterators,
    restore_top_level_iterators,
)
from _mcp_shim.runtime.results.encodability import find_unencodable_block, require_encodable, require_encodable_text
from _mcp_shim.runtime.results.errors import create_conversion_error


def convert_unguarded_result(analysis: ToolAnalysis, result: object, original: ConvertResult) -> ConvertedResult:
    if analysis.drops_schema or not analysis.load_return_type():
        return _convert_unstructured_result(analysis, result, original)
    is_model = isinstance(result, BaseModel)
    try:
        # The SDK creates the text content first, which exhausts any iterator.
        if not is_model and can_materialize(analysis, result) and contains_iterator(result):
            result = materialize_iterators(result)
            converted = _convert_materialized_result(analysis, result)
        else:
            converted = original(analysis.corrected_metadata, result)
    except ValueError as error:
        raise create_conversion_error(analysis, error, analysis.to_model_input(result)) from error
    _require_encodable_result(analysis, result, converted, is_model=is_model)
    return converted


def _convert_unstructured_result(analysis: ToolAnalysis, result: object, original: ConvertResult) -> ConvertedResult:
    if analysis.drops_schema:
        converted = create_unstructured_result(convert_to_content(result))
    else:
        converted = original(analysis.metadata, result)
    require_encodable_text(split_result(converted)[0])
    return converted


def _convert_materialized_result(analysis: ToolAnalysis, materialized: object) -> ConvertedResult:
    content = convert_to_content(restore_top_level_iterators(materialized))
    validated = analysis.codec.validate(analysis.to_model_input(materialized))
    return create_result(content, analysis.codec.serialize(validated))


def _require_encodable_result(
    analysis: ToolAnalysis, result: object, converted: ConvertedResult, *, is_model: bool
) -> None:
    """Raise for a lone surrogate or for too deep nesting. Only a part that can have either is encoded."""
    content, structured = split_result(converted)
    has_unencodable_text = find_unencodable_block(content) is not None
    # A subclass of these can have attributes, and a user-defined function can add strings.
    has_only_text_strings = type(result) in (str, dict, list, tuple) and not analysis.return_type.has_user_function
    if has_unencodable_text or analysis.return_type.is_recursive or not (is_model or has_only_text_strings):
        require_encodable(analysis, structured)  # first, because its error can name the field
    if has_unencodable_text:
        require_encodable_text(content)
