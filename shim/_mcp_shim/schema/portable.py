"""Conversion of a generated schema to a form that every client compiles, and interprets in the same way."""

import json
import math
from collections.abc import Collection
from types import NoneType
from typing import Any

from pydantic_core import to_jsonable_python

from _mcp_shim.introspection.containers import is_array, is_object
from _mcp_shim.schema.editing import add_alternative, disable_keywords
from _mcp_shim.schema.formats import ExactFormat, matches_format, relax_format
from _mcp_shim.schema.ordinary_nodes import is_ordinary_node
from _mcp_shim.schema.patterns import is_portable_pattern
from _mcp_shim.schema.rejections import find_rejected_keywords
from _mcp_shim.schema.traversal import CONSTRAINT_KEYWORDS, Schema, flatten_alternatives, walk_schema
from _mcp_shim.schema.validation import get_dialect, is_valid_instance

_JSON_TYPES_BY_CLASS: dict[type, str] = {
    NoneType: "null",
    bool: "boolean",
    int: "integer",
    str: "string",
    list: "array",
    dict: "object",
}
MAX_SAFE_INTEGER = 2**53  # in JavaScript


def make_portable(generated: Schema, omitted_defaults: Collection[str] = ()) -> Schema:
    """Return a JSON copy of `generated` without the keywords that clients reject, or that reject the type's values.

    `omitted_defaults` has the root's properties whose default is never sent.
    """
    schema: Schema = copy_as_json(generated)
    if "draft-04" in str(schema.get("$schema")):
        disable_keywords(schema, "$schema")
    nodes = walk_schema(schema)
    node_ids = {id(node) for node, _ in nodes}
    for node, _ in reversed(nodes):
        _relax_node(node, schema, node_ids)
    _replace_boolean_properties(schema)
    for node, path in nodes:
        is_omitted = len(path) == 1 and path[0] in omitted_defaults
        if "default" in node and not is_omitted:
            _allow_default(node, schema)
    return schema


def copy_as_json(value: Any) -> Any:
    """Return a copy of `value` in JSON types. Unlike encoding and decoding it, this keeps each `ExactFormat`."""
    if type(value) in (str, ExactFormat, int, float, bool, NoneType):
        return value
    if is_object(value):
        return {key: copy_as_json(item) for key, item in value.items()}
    if is_array(value):
        return list(map(copy_as_json, value))
    return to_jsonable_python(value)


def _relax_node(node: Schema, root: Schema, node_ids: set[int]) -> None:
    """Relax `node`, whose subschemas among `node_ids` have been relaxed already."""
    if "pattern" in node and not is_portable_pattern(node["pattern"]):
        disable_keywords(node, "pattern")
    _relax_number(node)
    is_ordinary = is_ordinary_node(node, node_ids)  # the following edits add nothing that a client rejects
    if "format" in node:
        relax_format(node)
    if "patternProperties" in node:
        _relax_key_patterns(node)
    if is_object(node.get("propertyNames")):
        _relax_key_types(node, root)
    if not is_ordinary:
        disable_keywords(node, *find_rejected_keywords(node, get_dialect(root), is_root=node is root))
    if node is not root:
        disable_keywords(node, "$id")


def _relax_number(node: Schema) -> None:
    if node.get("type") != "integer" or type(node.get("multipleOf")) is not int:
        disable_keywords(node, "multipleOf")  # pydantic tolerates rounding errors, and clients do not
    for exclusive, inclusive in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        bound = node.get(exclusive)
        if type(bound) is int and abs(bound) > MAX_SAFE_INTEGER:
            node[inclusive] = node.pop(exclusive)


def _relax_key_patterns(node: Schema) -> None:
    subschemas_by_pattern = node["patternProperties"]
    if all(map(is_portable_pattern, subschemas_by_pattern)):
        return
    value_schema = True if "properties" in node else list(subschemas_by_pattern.values())[-1]
    node.setdefault("additionalProperties", value_schema)
    disable_keywords(node, "patternProperties")


def _relax_key_types(node: Schema, root: Schema) -> None:
    """Make `propertyNames` describe strings, because JSON keys are strings whatever their Python type."""
    alternatives = flatten_alternatives(node["propertyNames"], root)
    choices = [choice for alternative in alternatives for choice in alternative.get("enum", ())]
    choice_types = set(map(type, choices))
    if choice_types <= {str} and all(alternative.get("type", "string") == "string" for alternative in alternatives):
        return
    del node["propertyNames"]
    if choice_types <= {str, int, bool} and all("enum" in alternative for alternative in alternatives):
        node["propertyNames"] = {
            "enum": [choice if isinstance(choice, str) else json.dumps(choice) for choice in choices]
        }


def _replace_boolean_properties(schema: Schema) -> None:
    """Replace boolean subschemas under the root's `properties`, where the TypeScript 1.x client requires objects."""
    properties = schema.get("properties", {})
    for name, subschema in properties.items():
        if isinstance(subschema, bool):
            properties[name] = {} if subschema else {"not": {}}


def _allow_default(node: Schema, root: Schema) -> None:
    """Make `node` accept its default. pydantic does not validate defaults, so `size: int = None` sends null."""
    default = node["default"]
    if isinstance(default, float) and not math.isfinite(default):
        return  # JSON Schema cannot express it
    if not accepts_value(node, default, root):
        add_alternative(node, {"type": "null"} if default is None else {"const": default})


def accepts_value(node: Schema, value: object, root: Schema) -> bool:
    """Return whether `node` accepts `value`, without validating the items of a container."""
    alternatives = list(map(_get_scalar_keywords, flatten_alternatives(node, root)))
    if {"type": _JSON_TYPES_BY_CLASS.get(type(value), "")} in alternatives:
        return True  # the usual case, which needs no validator
    if isinstance(value, str):
        alternatives = [alternative for alternative in alternatives if _satisfies_format(alternative, value)]
    return bool(alternatives) and is_valid_instance({"anyOf": alternatives}, value)


def _get_scalar_keywords(node: Schema) -> Schema:
    return {key: node[key] for key in ("type", "enum", "const", "format", "anyOf", *CONSTRAINT_KEYWORDS) if key in node}


def _satisfies_format(node: Schema, text: str) -> bool:
    """Return whether `text` satisfies the `format` of `node`, which the Python validators ignore."""
    if "anyOf" in node:
        return any(accepts_value(branch, text, {}) for branch in node["anyOf"] if is_object(branch))
    return matches_format(node.get("format"), text)
