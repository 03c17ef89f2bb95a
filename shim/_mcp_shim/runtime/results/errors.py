"""The error for a result that cannot be sent. It names the field and the cause, and never quotes the value."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import core_schema, to_json

from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.compat import features
from _mcp_shim.compat.results import ToolError
from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.containers import iter_members
from _mcp_shim.schema.traversal import KeyPath, format_path
from _mcp_shim.schema.validation import Violation

USER_VALIDATOR_ERRORS = {"value_error", "assertion_error"}  # pydantic's error types for a user-defined validator
_QUOTING_ERRORS = {
    *USER_VALIDATOR_ERRORS,
    "union_tag_invalid",
    "get_attribute_error",
    "iteration_error",
    "mapping_type",
}
_NON_QUOTING_ERRORS = set(get_args(core_schema.ErrorType)) - _QUOTING_ERRORS

# The messages of pydantic's serialization errors.
_FAILED_FUNCTION = re.compile(r"Error calling function (`.*?`)")
_UNKNOWN_TYPE = re.compile(r"Unable to serialize unknown type: <class '(.*?)'>")

_MAX_PATH_LENGTH = 255  # ends the search in a value that contains itself
NOT_UTF_8 = "binary bytes and lone surrogates are not valid UTF-8; encode them, for example with base64"


class ResultSerializationError(ToolError, Exception):  # type: ignore[misc]
    def __init__(self, path: Iterable[str | int], cause: str) -> None:
        field = format_path(path)
        subject = f"field {field!r} of the result" if field else "the result"
        Exception.__init__(self, f"cannot send {subject}: {cause}")


def create_violation_error(analysis: ToolAnalysis, violation: Violation) -> ResultSerializationError:
    """Return the error for structured content that is not valid against the output schema."""
    expected = json.dumps(violation.expected, default=str)
    if violation.keyword == "required":
        cause = "it is required, and missing"
    elif violation.keyword == "additionalProperties":
        cause = "a field that the model does not declare is not allowed"
    elif violation.keyword == "type" and violation.is_null and "number" in expected:
        cause = "null, NaN and infinity are not JSON numbers"
    else:
        cause = f"it violates the output schema's {violation.keyword}, {expected:.200}"
    return ResultSerializationError(_mask_path(analysis, violation.path, is_json_path=True), cause)


def create_conversion_error(analysis: ToolAnalysis, error: Exception, value: object) -> ResultSerializationError:
    """Return the error for a `value` on which pydantic's validation or serialization raised `error`."""
    if isinstance(error, ValidationError):
        path, cause = _describe_validation_error(error, may_quote=_may_quote(analysis))
    else:
        path, cause = _describe_serialization_error(error, value, may_quote=_may_quote(analysis))
    return ResultSerializationError(_mask_path(analysis, path, is_json_path=False), cause)


def _may_quote(analysis: ToolAnalysis) -> bool:
    """Return whether an error may quote a dictionary key, or the message of a user-defined function."""
    return not (features.HIDES_ERROR_DETAILS or analysis.return_type.is_sensitive)


def _mask_path(analysis: ToolAnalysis, path: KeyPath, *, is_json_path: bool) -> KeyPath:
    """Replace each key of `path` that is not a field name with "*". Outside JSON, an integer may be such a key."""
    if _may_quote(analysis):
        return path
    nodes = analysis.return_type.nodes
    field_keys = core.collect_field_keys(nodes)
    are_integers_indices = is_json_path or not any("keys_schema" in node or node.get("type") == "any" for node in nodes)
    return tuple(key if key in field_keys or (are_integers_indices and type(key) is int) else "*" for key in path)


def _describe_validation_error(error: ValidationError, *, may_quote: bool) -> tuple[KeyPath, str]:
    deepest = max(error.errors(include_url=False), key=lambda details: len(details["loc"]))
    if may_quote or deepest["type"] in _NON_QUOTING_ERRORS:
        return deepest["loc"], deepest["msg"]
    return deepest["loc"], "a validator rejected it"


def _describe_serialization_error(error: Exception, value: object, *, may_quote: bool) -> tuple[KeyPath, str]:
    message = str(error)
    if "Circular reference" in message or "depth exceeded" in message:
        return (), "it contains itself or is nested too deeply"
    if function := _FAILED_FUNCTION.search(message):
        return (), message if may_quote else f"the serializer {function[1]} failed"
    path, part = _find_unserializable_part(value)
    if unknown_type := _UNKNOWN_TYPE.search(message):
        return path, f"this {unknown_type[1]} is not JSON serializable"
    if "utf-8" in message:
        return path, NOT_UTF_8
    cause = message if may_quote else f"{type(error).__name__} was raised"
    return path, f"this {type(part).__name__} is not serializable: {cause}" if path else cause


def _find_unserializable_part(value: object) -> tuple[KeyPath, object]:
    """Return the path of the innermost part that pydantic cannot serialize, and that part. Its error has no path."""
    path: KeyPath = ()
    while len(path) < _MAX_PATH_LENGTH and (member := next(_iter_unserializable_members(value), None)):
        key, value = member
        path += (key,)
    return path, value


def _iter_unserializable_members(value: object) -> Iterator[tuple[Any, object]]:
    if not isinstance(value, BaseModel):
        members = iter_members(getattr(value, "__dict__", {}) if is_dataclass(value) else value)
        yield from ((key, part) for key, part in members if not _is_serializable(part))
    elif value.__pydantic_root_model__:
        yield from _iter_unserializable_members(vars(value)["root"])
    else:
        aliases = {name: field.serialization_alias for name, field in type(value).model_fields.items()}
        for name, part in (vars(value) | (value.model_extra or {})).items():
            if not _is_serializable(value, include={name}):
                yield aliases.get(name) or name, part


def _is_serializable(value: object, include: set[str] | None = None) -> bool:
    try:
        to_json(value, include=include)
    except ValueError:
        return False
    return True
