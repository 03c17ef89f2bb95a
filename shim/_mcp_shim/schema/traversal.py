"""Traversal of a JSON Schema. A node is one subschema."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from _mcp_shim.introspection.containers import is_array, is_object, iter_members

type Schema = dict[str, Any]
type KeyPath = tuple[str | int, ...]

JSON_TYPES = {"object", "array", "string", "number", "integer", "boolean", "null"}
CONSTRAINT_KEYWORDS = """pattern minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength
    minItems maxItems minProperties maxProperties""".split()
_NAMED_SUBSCHEMA_KEYWORDS = {"properties", "patternProperties", "dependencies", "dependentSchemas"}
_SUBSCHEMA_KEYWORDS = _NAMED_SUBSCHEMA_KEYWORDS.union(
    """anyOf oneOf allOf not if then else items prefixItems additionalItems unevaluatedItems contains
    additionalProperties unevaluatedProperties propertyNames""".split()
)
_ASSERTION_KEYWORDS = _SUBSCHEMA_KEYWORDS.union(
    CONSTRAINT_KEYWORDS, "$ref type enum const format required uniqueItems".split()
)


def format_path(path: Iterable[object]) -> str:
    return ".".join(map(str, path))


def resolve_json_pointer(pointer: object, root: Schema) -> object:
    """Return the value at `pointer` in `root`, or None."""
    document, *tokens = unquote(str(pointer)).split("/")
    value: Any = root if document == "#" else None
    for token in tokens:
        key = token.replace("~1", "/").replace("~0", "~")
        if is_array(value):
            value = {str(index): item for index, item in enumerate(value)}
        value = value.get(key) if is_object(value) else None
    return value


def resolve_reference(node: Schema, root: Schema) -> Schema | None:
    """Return the node of `root` that the `$ref` of `node` points to, or None."""
    target = resolve_json_pointer(node["$ref"], root)
    return target if is_object(target) else None


def iter_subschemas(node: Schema, skipped_keywords: Collection[str] = ()) -> Iterator[tuple[Any, KeyPath]]:
    """Yield each value in a subschema position of `node`, with its property name if it has one."""
    for keyword in filter(_SUBSCHEMA_KEYWORDS.__contains__, node):
        value = () if keyword in skipped_keywords else node[keyword]
        if keyword in _NAMED_SUBSCHEMA_KEYWORDS:
            yield from ((child, (name,)) for name, child in iter_members(value))
        elif is_array(value):
            yield from ((child, ()) for child in value)
        else:
            yield value, ()


def walk_schema(root: Schema, skipped_keywords: Collection[str] = ()) -> list[tuple[Schema, KeyPath]]:
    """Return each node that `root` reaches, outermost first, with the path of the field that it describes."""
    visited: dict[int, tuple[Schema, KeyPath]] = {}
    pending: list[tuple[Any, KeyPath]] = [(root, ())]
    for node, path in pending:
        if not is_object(node) or id(node) in visited:
            continue
        visited[id(node)] = node, path
        if "$ref" in node and "$ref" not in skipped_keywords:
            pending.append((resolve_reference(node, root), path))
        for child, name in iter_subschemas(node, skipped_keywords):
            pending.append((child, path + name))
    return list(visited.values())


def flatten_alternatives(node: Schema, root: Schema, ancestor_ids: tuple[int, ...] = ()) -> list[Schema]:
    """Return the alternatives of `node`, with references resolved and nested unions flattened."""
    branches = _get_branches(node, root)
    if "type" in node or not branches or id(node) in ancestor_ids:
        return [node]
    alternatives: list[Schema] = []
    for branch in filter(is_object, branches):
        alternatives += flatten_alternatives(branch, root, (*ancestor_ids, id(node)))
    return alternatives + [{} for branch in branches if branch is True]


def _get_branches(node: Schema, root: Schema) -> list[object] | None:
    if "$ref" in node:
        return [resolve_reference(node, root) or {}]
    branches = node.get("anyOf") or node.get("oneOf") or node.get("allOf")
    return list(branches) if is_array(branches) else None


def get_declared_types(node: Schema, root: Schema) -> set[str]:
    """Return the JSON types that the alternatives of `node` declare. One without `type` has them all."""
    types: set[str] = set()
    for alternative in flatten_alternatives(node, root):
        declared = alternative.get("type", JSON_TYPES)
        types.update([declared] if isinstance(declared, str) else declared)
    return types


def get_allowed_types(node: Schema, root: Schema) -> set[str]:
    """Return the JSON types that `node` accepts. "number" implies "integer"."""
    types = get_declared_types(node, root)
    return types | {"integer"} if "number" in types else types


def get_assertions(node: Schema) -> Schema:
    """Return the keywords of `node` that affect validation."""
    return {keyword: value for keyword, value in node.items() if keyword in _ASSERTION_KEYWORDS}
