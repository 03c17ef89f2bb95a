"""What clients reject in an output schema. The TypeScript clients use Ajv, and the Python client jsonschema.

The shim withholds a schema by these rules, and `mcp-shim check` reports by them.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from _mcp_shim.introspection.containers import is_array, is_object
from _mcp_shim.schema.ordinary_nodes import is_ordinary_schema
from _mcp_shim.schema.patterns import compiles_in_all_clients, compiles_in_javascript
from _mcp_shim.schema.references import has_duplicate_identifier, iter_unresolved_references
from _mcp_shim.schema.traversal import JSON_TYPES, KeyPath, Schema, iter_subschemas, walk_schema
from _mcp_shim.schema.validation import DRAFT_2020, find_meta_schema_violations, get_dialect

# The TypeScript 1.x client compiles every output schema of a listing as draft 7, and so ignores these.
POST_DRAFT_7_KEYWORDS = ("prefixItems", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties")
_ANCHOR = re.compile("[A-Za-z_][-A-Za-z0-9._]*")
_NUMBER, _SUBSCHEMA = (int, float), (dict, bool)
_AJV_VALUE_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf".split(), _NUMBER),
    **dict.fromkeys("minLength maxLength minItems maxItems minProperties maxProperties".split(), _NUMBER),
    **dict.fromkeys("additionalProperties additionalItems propertyNames contains not if then else".split(), _SUBSCHEMA),
    **dict.fromkeys("anyOf oneOf allOf required enum".split(), (list,)),
    **dict.fromkeys("properties patternProperties dependencies".split(), (dict,)),
    **dict.fromkeys("format pattern $ref".split(), (str,)),
    "items": (*_SUBSCHEMA, list),
    "type": (str, list),
    "uniqueItems": (bool,),
}


class Rejection(NamedTuple):
    node: Schema
    path: KeyPath
    keyword: str
    fails_listing: bool = False  # whether `tools/list` fails in the TypeScript 1.x client, and not only a call


def iter_root_rejections(schema: Schema) -> Iterator[Rejection]:
    """Yield what clients reject only in a legacy session, where structured content must be an object."""
    if schema.get("type") != "object":
        yield Rejection(schema, (), "type", fails_listing=True)
    if is_object(properties := schema.get("properties")):
        for name, subschema in properties.items():
            if not is_object(subschema):
                yield Rejection(schema, (name,), "properties", fails_listing=True)


def iter_rejections(schema: Schema) -> Iterator[Rejection]:
    """Yield what some client rejects in any session, with those that fail the listing first."""
    if is_ordinary_schema(schema):
        return
    nodes = walk_schema(schema)
    node_ids = {id(node) for node, _ in nodes}
    reference_rejections = list(_iter_reference_rejections(schema))
    compiled_nodes = walk_schema(schema, POST_DRAFT_7_KEYWORDS)
    for node, path in compiled_nodes:
        for keyword in _iter_ajv_rejected_keywords(node):
            yield Rejection(node, path, keyword, fails_listing=True)
    compiled_ids = {id(node) for node, _ in compiled_nodes}
    for rejection in sorted(reference_rejections, key=lambda rejection: id(rejection.node) not in compiled_ids):
        yield rejection._replace(fails_listing=id(rejection.node) in compiled_ids)
    for node, path in reversed(nodes):
        shallow_node = {keyword: _remove_subschemas(value, node_ids) for keyword, value in node.items()}
        for keyword in find_rejected_keywords(shallow_node, get_dialect(schema), is_root=node is schema):
            yield Rejection(node, path, keyword)


def _remove_subschemas(value: object, node_ids: set[int]) -> object:
    """Return `value` with `{}` for each of the nodes `node_ids`, so that a defect is not reported for its parent."""
    if id(value) in node_ids:
        return {}
    if is_object(value):
        return {key: _remove_subschemas(item, node_ids) for key, item in value.items()}
    return [_remove_subschemas(item, node_ids) for item in value] if is_array(value) else value


def _iter_reference_rejections(schema: Schema) -> Iterator[Rejection]:
    if has_duplicate_identifier(schema):
        yield Rejection(schema, (), "$id")
    for node, path in iter_unresolved_references(schema):
        yield Rejection(node, path, "$ref")


def find_rejected_keywords(node: Schema, dialect: str | None, *, is_root: bool) -> list[str]:
    """Return the keywords of `node` that some client rejects, including those with a defect in a subschema."""
    keywords = ["$schema"] if is_root and dialect is None else []
    for path in find_meta_schema_violations(node, dialect or DRAFT_2020):
        keywords += map(str, path[:1])
    keywords += (bound for bound in ("exclusiveMinimum", "exclusiveMaximum") if isinstance(node.get(bound), bool))
    keywords += _iter_uncompilable_keywords(node, compiles_in_all_clients)
    return list(dict.fromkeys(keywords))


def _iter_ajv_rejected_keywords(node: Schema) -> Iterator[str]:
    """Yield the keywords that Ajv cannot compile when it does not check the meta-schema."""
    for keyword, value in node.items():
        has_wrong_type = keyword in _AJV_VALUE_TYPES and type(value) not in _AJV_VALUE_TYPES[keyword]
        if has_wrong_type or _has_null_subschema(keyword, value) or _has_ajv_rejected_value(keyword, value):
            yield keyword
    yield from _iter_uncompilable_keywords(node, compiles_in_javascript)


def _iter_uncompilable_keywords(node: Schema, is_valid_pattern: Callable[[object], bool]) -> Iterator[str]:
    """Yield the keywords that a meta-schema accepts and Ajv does not. Clients differ in the patterns they accept."""
    if "id" in node:
        yield "id"
    if "nullable" in node and not _is_valid_nullable(node):
        yield "nullable"
    if node.get("enum") == []:
        yield "enum"
    if "pattern" in node and not is_valid_pattern(node["pattern"]):
        yield "pattern"
    if is_object(patterns := node.get("patternProperties")) and not all(map(is_valid_pattern, patterns)):
        yield "patternProperties"


def _is_valid_nullable(node: Schema) -> bool:
    if "type" not in node or not isinstance(node["nullable"], bool):
        return False
    return node["nullable"] or "null" not in str(node["type"])


def _has_null_subschema(keyword: str, value: object) -> bool:
    return any(child is None for child, _ in iter_subschemas({keyword: value}, POST_DRAFT_7_KEYWORDS))


def _has_ajv_rejected_value(keyword: str, value: object) -> bool:
    match keyword:
        case "$id":
            return not isinstance(value, str) and value not in (None, 0)  # JavaScript treats these as absent
        case "$anchor":
            return isinstance(value, str) and not _ANCHOR.fullmatch(value)
        case "type":
            names = value if is_array(value) else [value]
            return bool(value) and not all(isinstance(name, str) and name in JSON_TYPES for name in names)
        case _:
            return False
