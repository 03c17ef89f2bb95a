"""An explicit `CallToolResult`, which the tool builds itself. Its content blocks are always sent unchanged."""

from contextlib import suppress

from pydantic import ValidationError

from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.compat.protocols import ConvertedResult, ConvertResult
from _mcp_shim.compat.results import convert_to_content, copy_result, is_error_result, split_result
from _mcp_shim.runtime.iterators import contains_iterator, materialize_iterators
from _mcp_shim.runtime.redaction.serialized import redact_serialized, restore_serializer_output
from _mcp_shim.runtime.results.encodability import convert_to_json_types, require_encodable, require_encodable_text
from _mcp_shim.runtime.results.errors import USER_VALIDATOR_ERRORS, ResultSerializationError, create_conversion_error
from _mcp_shim.runtime.results.structured_content import create_structured_content, validate_structured_content
from _mcp_shim.schema.traversal import Schema
from _mcp_shim.schema.validation import find_violation, is_valid_instance


def convert_explicit_result(
    analysis: ToolAnalysis, result: ConvertedResult, original: ConvertResult
) -> ConvertedResult:
    content, structured = split_result(result)
    require_encodable_text(content)
    if analysis.drops_schema:
        return result
    if analysis.schemas is None or not analysis.load_return_type():
        return original(analysis.metadata, result)
    if contains_iterator(structured):  # it is read more than once below
        structured = materialize_iterators(structured)
        result = copy_result(result, content, structured)
    if is_error_result(result):
        return _convert_error_result(analysis, result)
    if not _is_valid_content(analysis, analysis.schemas.modern, structured):
        structured = create_structured_content(analysis, structured)
        require_encodable(analysis, structured)
        return copy_result(result, content, validate_structured_content(analysis, structured))
    _run_sdk_validation(analysis, analysis.schemas.original, result, original)
    return _redact_result(analysis, result)


def _is_valid_content(analysis: ToolAnalysis, schema: Schema, structured: object) -> bool:
    try:
        require_encodable(analysis, structured)
    except ResultSerializationError:
        if analysis.return_type.has_hidden_values:  # the model may be able to validate it, as it can an ORM row
            return False
        raise
    if analysis.is_known_valid(structured):
        return True
    structured = convert_to_json_types(analysis, structured)
    return analysis.is_known_valid(structured) or find_violation(schema, structured) is None


def _run_sdk_validation(
    analysis: ToolAnalysis, original_schema: Schema, result: ConvertedResult, original: ConvertResult
) -> None:
    """Raise where the unpatched SDK does, except for serialized content that is not also valid as input."""
    structured = split_result(result)[1]
    try:
        original(analysis.corrected_metadata, result)
    except ValidationError as error:
        is_user_error = any(details["type"] in USER_VALIDATOR_ERRORS for details in error.errors())
        if is_user_error or _is_valid_input(original_schema, convert_to_json_types(analysis, structured)):
            raise create_conversion_error(analysis, error, structured) from error


def _is_valid_input(original_schema: Schema, structured: object) -> bool:
    try:
        return is_valid_instance(original_schema, structured)
    except Exception:  # noqa: BLE001  # the original schema may not compile
        return True


def _redact_result(analysis: ToolAnalysis, result: ConvertedResult) -> ConvertedResult:
    """Return `result` without the secrets and excluded fields of its structured content."""
    if not analysis.return_type.has_hidden_values:
        return result
    content, structured = split_result(result)
    redacted = redact_serialized(analysis.return_type.position, structured)
    if redacted is structured:
        return result
    if analysis.return_type.has_serializer:
        with suppress(ResultSerializationError):  # content that does not validate stays redacted
            reserialized = create_structured_content(analysis, structured)
            original_json, redacted_json = convert_to_json_types(analysis, [structured, redacted])
            redacted = restore_serializer_output(original_json, redacted_json, reserialized)
    return copy_result(result, content, redacted)


def _convert_error_result(analysis: ToolAnalysis, result: ConvertedResult) -> ConvertedResult:
    """Return an error whose message reaches the client, even if its structured content cannot."""
    result = _redact_result(analysis, result)
    content, structured = split_result(result)
    try:
        require_encodable(analysis, structured)
    except ResultSerializationError as error:
        return copy_result(result, [*content, *convert_to_content(str(error))], None)
    return result
