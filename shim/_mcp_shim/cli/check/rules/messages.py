"""The rules by which a client rejects a whole result: a handshake, or a page of a listing."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator

from _mcp_shim.cli.check import limits
from _mcp_shim.cli.check.models import CheckError, Diagnostic, NonFiniteNumber
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.introspection.containers import is_array, is_object, iter_members
from _mcp_shim.schema.traversal import KeyPath, Schema, format_path

_SURROGATE = re.compile("[\ud800-\udfff]")
_TYPE_DESCRIPTIONS = {
    "object": "an object",
    "array": "an array",
    "string": "a string",
    "boolean": "true or false",
    "integer": "an integer",
}


def check_message(result: object, schema: Schema) -> Iterator[tuple[KeyPath, Diagnostic]]:
    """Yield each diagnostic of `result` under the message schema `schema`, with the path of its key."""
    yield from _check_json_values(result)
    validator: Any = Draft202012Validator(schema)
    yield from dict(item for error in validator.iter_errors(result) for item in _convert_error(error)).items()


def _check_json_values(result: object) -> Iterator[tuple[KeyPath, Diagnostic]]:
    pending: list[tuple[KeyPath, object]] = [((), result)]
    while pending:
        path, value = pending.pop()
        if len(path) > limits.MAX_DEPTH:
            raise CheckError(
                f"the listing is nested more than {limits.MAX_DEPTH} levels deep, at {format_path(path[:5])}"
            )
        if isinstance(value, NonFiniteNumber):
            yield path, catalog.NON_FINITE_NUMBER.create(key=_format_key(path), actual=json.dumps(value))
        if any(isinstance(text, str) and _SURROGATE.search(text) for text in (value, *path[-1:])):
            yield path, catalog.LONE_SURROGATE.create(key=_format_key(path))
        pending += [((*path, key), item) for key, item in iter_members(value)]


def _convert_error(error: Any) -> Iterator[tuple[KeyPath, Diagnostic]]:
    """Yield a diagnostic for each key that the jsonschema `error` is about."""
    path: KeyPath = tuple(error.absolute_path)
    if error.validator != "required":
        yield (
            path,
            _create_diagnostic(path, _describe_value(error.instance), error.schema, is_null=error.instance is None),
        )
        return
    for key in error.validator_value:
        if key not in error.instance:
            yield (
                (*path, key),
                _create_diagnostic((*path, key), "missing", error.schema["properties"][key], is_null=False),
            )


def _create_diagnostic(path: KeyPath, actual: str, schema: Schema, *, is_null: bool) -> Diagnostic:
    if path[2:] == ("outputSchema", "type"):
        return catalog.NON_OBJECT_ROOT.create(actual=actual)
    expected = _describe_schema(schema) + (", or omit it if it is optional" if is_null else "")
    field = format_path(path[4:]) if path[2:4] == ("outputSchema", "properties") else ""
    return catalog.INVALID_MESSAGE.create(field, key=_format_key(path), actual=actual, expected=expected)


def _format_key(path: KeyPath) -> str:
    """Return `path` relative to its tool definition if it is inside one."""
    tool_path = path[2:] if path[:1] == ("tools",) else ()
    return format_path(tool_path or path) or "result"


def _describe_value(value: object) -> str:
    if is_object(value):
        return "an object"
    if is_array(value):
        return "an array"
    return f"{json.dumps(value):.60}"


def _describe_schema(schema: Schema) -> str:
    if "type" not in schema:
        return " or ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    types = schema["type"] if is_array(schema["type"]) else [schema["type"]]
    description = " or ".join(_TYPE_DESCRIPTIONS[name] for name in types if name != "null")
    return f"{description} of at least {schema['minimum']}" if "minimum" in schema else description
