"""Creating and validating structured content, with errors that quote no hidden value."""

from typing import Any, NoReturn

from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.compat import symbols
from _mcp_shim.runtime.results.encodability import convert_to_json_types
from _mcp_shim.runtime.results.errors import create_conversion_error, create_violation_error
from _mcp_shim.schema.validation import find_violation


def create_structured_content(analysis: ToolAnalysis, value: object) -> Any:
    """Return the structured content for `value`, which is input for the output model."""
    try:
        validated = analysis.codec.validate(value)
    except Exception as error:  # noqa: BLE001
        raise_conversion_error(analysis, error, value)
    return serialize_validated(analysis, validated)


def serialize_validated(analysis: ToolAnalysis, validated: object) -> Any:
    try:
        structured = analysis.codec.serialize(validated)
    except TypeError as error:  # pydantic raises this for a value such as `pandas.NaT`
        raise create_conversion_error(analysis, error, validated) from error
    except Exception as error:  # noqa: BLE001
        raise_conversion_error(analysis, error, validated)
    # An overridden `model_dump` may return any objects.
    return convert_to_json_types(analysis, structured) if analysis.return_type.overrides_dump else structured


def raise_conversion_error(analysis: ToolAnalysis, error: Exception, value: object) -> NoReturn:
    """Raise `error`, or a replacement if it is pydantic's or its message could quote a hidden part of `value`."""
    needs_replacement = isinstance(error, ValueError) or analysis.return_type.is_sensitive
    if isinstance(error, symbols.CLIENT_FACING_ERRORS) or not needs_replacement:
        raise error
    raise create_conversion_error(analysis, error, value) from error


def validate_structured_content(analysis: ToolAnalysis, structured: object) -> object:
    """Return `structured` if it is valid, or raise. This is what keeps a subclass's fields out of a closed model."""
    if not analysis.return_type.requires_valid_content or analysis.sent_schemas is None:
        return structured
    if analysis.is_known_valid(structured):
        return structured
    structured = convert_to_json_types(analysis, structured)
    if not analysis.is_known_valid(structured) and (
        violation := find_violation(analysis.sent_schemas.modern, structured)
    ):
        raise create_violation_error(analysis, violation)
    return structured
