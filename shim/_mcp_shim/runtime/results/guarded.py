"""The results of a guarded tool. The structured content is the SDK's, and the text content is redacted."""

from collections import deque
from itertools import repeat
from types import NoneType
from typing import Any

from pydantic import BaseModel

from _mcp_shim.analysis.return_types import ReturnTypeInfo
from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.compat import features
from _mcp_shim.compat.protocols import Content, ConvertedResult
from _mcp_shim.compat.results import convert_to_content, create_result, create_unstructured_result
from _mcp_shim.introspection.containers import is_array
from _mcp_shim.runtime.iterators import can_materialize, contains_iterator, is_iterator
from _mcp_shim.runtime.log import warn_once
from _mcp_shim.runtime.redaction.alignment import UNALIGNED
from _mcp_shim.runtime.redaction.redactor import Redactor
from _mcp_shim.runtime.redaction.replay import make_iterators_replayable
from _mcp_shim.runtime.redaction.text_content import create_content
from _mcp_shim.runtime.results.encodability import require_encodable, require_encodable_text
from _mcp_shim.runtime.results.errors import create_conversion_error
from _mcp_shim.runtime.results.structured_content import (
    raise_conversion_error,
    serialize_validated,
    validate_structured_content,
)

# A model hides its own values when it is serialized, and a scalar has none to hide.
_SELF_SERIALIZING_CLASSES = (BaseModel, str, int, float, NoneType)


def convert_guarded_result(analysis: ToolAnalysis, result: Any) -> ConvertedResult:
    try:
        if is_iterator(result) and can_materialize(analysis, result):
            result = deque[object](result)  # the SDK makes one block of it, as of an iterator and unlike a list
        validated, content = _validate_result(analysis, result)
    except Exception as error:  # noqa: BLE001
        raise_conversion_error(analysis, error, analysis.to_model_input(result))
    structured = validate_structured_content(analysis, serialize_validated(analysis, validated))
    if analysis.return_type.is_recursive:
        require_encodable(analysis, structured)
    if content is None:
        try:
            content = _create_redacted_content(analysis, result, validated, structured)
        except ValueError as error:
            raise create_conversion_error(analysis, error, structured) from error
    if features.SENDS_TEXT_FOR_EMPTY_LISTS and not content and result in ([], ()):
        content = convert_to_content("[]")
    require_encodable_text(content)
    return create_unstructured_result(content) if analysis.drops_schema else create_result(content, structured)


def _validate_result(analysis: ToolAnalysis, result: object) -> tuple[Any, Content | None]:
    """Return the validated output model, and the SDK's text content if that needs no redaction."""
    return_type = analysis.return_type
    # The SDK creates the text first, so the text does not show what a validator then does to a returned model.
    is_serialized_first = return_type.has_user_function and _is_declared_instance(return_type, result)
    content = convert_to_content(result) if is_serialized_first else None
    validated = analysis.codec.validate(analysis.to_model_input(result))
    if return_type.has_iterable:
        make_iterators_replayable(validated)
    if not _is_unconverted(return_type, result, validated.result if analysis.metadata.wrap_output else validated):
        return validated, None
    return validated, content or convert_to_content(result)


def _is_declared_instance(return_type: ReturnTypeInfo, returned: object) -> bool:
    """Return whether `returned`, or each of its items, is a model that needs no redaction unless it is converted."""
    if is_array(returned):
        return all(_is_declared_instance(return_type, item) for item in returned)
    if return_type.redacts_instances:
        return type(returned) in return_type.models and not (return_type.has_iterable or return_type.overrides_dump)
    return isinstance(returned, return_type.models)


def _is_unconverted(return_type: ReturnTypeInfo, returned: object, validated: object) -> bool:
    """Return whether `returned`, or each of its items, is a model or a scalar whose text needs no redaction."""
    if type(validated) is type(returned) and isinstance(returned, _SELF_SERIALIZING_CLASSES):
        return not return_type.redacts_instances or _is_declared_instance(return_type, returned)
    if not (is_array(returned) and is_array(validated)) or len(validated) != len(returned):
        return False
    return all(map(_is_unconverted, repeat(return_type), returned, validated))


def _create_redacted_content(analysis: ToolAnalysis, result: object, validated: Any, structured: Any) -> Content:
    content = create_content(result, _redact_result(analysis, result, validated, structured))
    # Validation exhausts an iterator, whose text is then `[]`. Only such a text is worth the search for one.
    if any("[]" in vars(block).get("text", "") for block in content) and contains_iterator(result):
        return create_content(result, _redact_result(analysis, UNALIGNED, validated, structured))
    return content


def _redact_result(analysis: ToolAnalysis, result: object, validated: Any, structured: Any) -> object:
    return_type = analysis.return_type
    redactor = Redactor(analysis.source_class, analysis.metadata.output_model if return_type.overrides_dump else None)
    position = return_type.position
    if analysis.metadata.wrap_output:
        position, validated, structured = position.records[0].fields[0].position, validated.result, structured["result"]
    redacted = redactor.redact(position, result, validated, structured)
    if redactor.redacted_classes and not analysis.has_logged_redaction:
        analysis.has_logged_redaction = True
        pairs = (f"{returned.__name__} for {declared.__name__}" for returned, declared in redactor.redacted_classes)
        warn_once("The text content of tool %r is redacted: it returned %s", analysis.tool_name, ", ".join(pairs))
    return redacted
