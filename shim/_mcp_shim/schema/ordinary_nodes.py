"""A fast test for the schemas that every client accepts. It spares most servers the meta-schema validation.

A keyword or a value that this module does not know makes a node not ordinary, and it then gets the full rules.
"""

import math
import re
from collections.abc import Collection
from typing import Any

from _mcp_shim.introspection.containers import is_array, is_object
from _mcp_shim.schema.patterns import compiles_in_all_clients
from _mcp_shim.schema.traversal import JSON_TYPES, Schema

_REFERENCE_PREFIX = "#/$defs/"
_UNESCAPED_REFERENCE = re.compile(re.escape(_REFERENCE_PREFIX) + "[^/~%]+")


def is_ordinary_schema(root: Schema) -> bool:
    """Return whether no client rejects a node of the decoded JSON `root`."""
    pending: list[Any] = [root]
    for node in pending:
        if not is_object(node) or (subschemas := _get_ordinary_subschemas(node)) is None:
            return False
        if "$ref" in node and node["$ref"].removeprefix(_REFERENCE_PREFIX) not in root.get("$defs", ()):
            return False
        pending += subschemas
    return True


def is_ordinary_node(node: Schema, node_ids: Collection[int]) -> bool:
    """Return whether no client rejects a keyword of `node`. `node_ids` has the nodes that are tested separately."""
    subschemas = _get_ordinary_subschemas(node)
    return subschemas is not None and all(id(subschema) in node_ids for subschema in subschemas)


def _get_ordinary_subschemas(node: Schema) -> list[object] | None:
    """Return the subschemas of `node`, or None if one of its own keywords is not ordinary."""
    subschemas: list[object] = []
    for keyword, value in node.items():
        match keyword:
            case "properties" | "$defs" if is_object(value):
                subschemas += value.values()
            case "anyOf" | "oneOf" | "allOf" if is_array(value) and value:
                subschemas += value
            case "items" | "additionalProperties":
                subschemas += () if type(value) is bool else (value,)
            case _:
                if not _is_ordinary_value(keyword, value):
                    return None
    return subschemas


def _is_ordinary_value(keyword: str, value: Any) -> bool:
    match keyword:
        case "type":
            return type(value) is str and value in JSON_TYPES
        case "title" | "description" | "format":
            return isinstance(value, str)
        case "default" | "const":
            return True
        case "required":
            return is_array(value) and set(map(type, value)) <= {str} and len(set(value)) == len(value)
        case "$ref":
            return type(value) is str and bool(_UNESCAPED_REFERENCE.fullmatch(value))
        case "enum":
            return is_array(value) and bool(value)
        case "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum":
            return type(value) is int or (type(value) is float and math.isfinite(value))
        case "minLength" | "maxLength" | "minItems" | "maxItems":
            return type(value) is int and value >= 0
        case "examples":
            return is_array(value)
        case "deprecated" | "readOnly" | "writeOnly" | "uniqueItems":
            return type(value) is bool
        case "pattern":
            return compiles_in_all_clients(value)
        case _:
            return str(keyword).startswith("x-") and type(value) in (str, int, float)  # as of a disabled keyword
