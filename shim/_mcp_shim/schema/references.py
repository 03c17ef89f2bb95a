"""The references and identifiers of a schema that clients cannot resolve."""

from collections.abc import Iterator
from typing import Any

lazy import referencing.jsonschema

from _mcp_shim.introspection.containers import is_object, iter_members
from _mcp_shim.schema.traversal import KeyPath, Schema, iter_subschemas, resolve_json_pointer, walk_schema
from _mcp_shim.schema.validation import DRAFT_2020, get_dialect

# The only meta-schema that the TypeScript 1.x client can resolve.
_DRAFT_7 = "http://json-schema.org/draft-07/schema"
# Ajv searches for identifiers under every keyword but these, even under one that it does not know.
_INSTANCE_KEYWORDS = {"default", "examples", "enum", "const"}
_COLLECTION_KEYWORDS = set("properties patternProperties dependencies $defs definitions anyOf oneOf allOf".split())


def iter_unresolved_references(schema: Schema) -> Iterator[tuple[Schema, KeyPath]]:
    """Yield each node of `schema` whose `$ref` has no target, with its path."""
    nodes = [node for node, _ in walk_schema(schema)]
    has_other_base_uri = any("$id" in node for node in nodes[1:])
    if has_other_base_uri or any(
        "$ref" in node and resolve_json_pointer(node["$ref"], schema) is None for node in nodes
    ):
        yield from _iter_unresolved_by_resolver(schema, get_dialect(schema) or DRAFT_2020)


def _iter_unresolved_by_resolver(schema: Schema, dialect: str) -> Iterator[tuple[Schema, KeyPath]]:
    """Yield the unresolved references according to a full resolver, which anchors and base URIs need."""
    specification = referencing.jsonschema.specification_with(dialect)
    root_resource = specification.create_resource(_replace_malformed_ids(schema))
    pending: list[tuple[Any, KeyPath, Any]] = [
        (schema, (), referencing.Registry[Any]().resolver_with_root(root_resource))
    ]
    seen: set[int] = set()
    for node, path, resolver in pending:
        if not is_object(node) or id(node) in seen:
            continue
        seen.add(id(node))
        if "$ref" in node and not str(node["$ref"]).startswith(_DRAFT_7):
            try:
                target = resolver.lookup(node["$ref"])
                pending.append((target.contents, path, target.resolver))
            except Exception:  # noqa: BLE001  # a malformed schema raises many kinds of error
                yield node, path
        for child, name in iter_subschemas(node):
            if is_object(child):
                child_resolver = resolver.in_subresource(specification.create_resource(_replace_malformed_ids(child)))
                pending.append((child, path + name, child_resolver))


def _replace_malformed_ids(node: Schema) -> Schema:
    """Return `node` with "" for an identifier that is not a string, which the resolver cannot handle."""
    malformed_keys = [key for key in ("$id", "id") if not isinstance(node.get(key, ""), str)]
    return node | dict.fromkeys(malformed_keys, "") if malformed_keys else node


def has_duplicate_identifier(schema: Schema) -> bool:
    seen: set[tuple[str, str]] = set()
    pending: list[tuple[Any, str]] = [(schema, "")]
    for node, outer_base_uri in pending:
        base_uri = node["$id"] if isinstance(node.get("$id"), str) else outer_base_uri
        for keyword in ("$id", "$anchor"):
            if isinstance(name := node.get(keyword), str):
                if (base_uri, name) in seen:
                    return True
                seen.add((base_uri, name))
        pending += [(child, base_uri) for child in _iter_values_searched_by_ajv(node) if is_object(child)]
    return False


def _iter_values_searched_by_ajv(node: Schema) -> Iterator[object]:
    for keyword, value in node.items():
        if keyword in _COLLECTION_KEYWORDS:
            yield from (child for _, child in iter_members(value))
        elif keyword not in _INSTANCE_KEYWORDS:
            yield value
