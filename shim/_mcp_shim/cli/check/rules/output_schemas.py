"""The rules by which a client rejects or misreads a listed output schema."""

from collections.abc import Iterator

from _mcp_shim.cli.check.models import Diagnostic
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.introspection.containers import is_object, iter_members
from _mcp_shim.schema.patterns import compiles_in_javascript, requires_recent_node
from _mcp_shim.schema.portable import accepts_value
from _mcp_shim.schema.rejections import POST_DRAFT_7_KEYWORDS, Rejection, iter_rejections
from _mcp_shim.schema.traversal import Schema, format_path, get_allowed_types, get_declared_types, walk_schema

_RULES_BY_KEYWORD = {
    "pattern": catalog.INVALID_PATTERN,
    "patternProperties": catalog.INVALID_PATTERN,
    "nullable": catalog.UNSUPPORTED_KEYWORD,
    "id": catalog.UNSUPPORTED_KEYWORD,
    "$schema": catalog.UNSUPPORTED_KEYWORD,
    "$id": catalog.INVALID_IDENTIFIER,
    "$anchor": catalog.INVALID_IDENTIFIER,
    "$ref": catalog.UNRESOLVED_REFERENCE,
    "required": catalog.INVALID_REQUIRED,
}


def check_output_schema(schema: Schema, *, is_modern: bool) -> Iterator[Diagnostic]:
    """Yield the diagnostics, the worst first. Only a legacy client compiles a schema before the tool is called."""
    for rejection in iter_rejections(schema):
        client = "a client on Node 22 and older" if _fails_only_on_old_node(rejection) else "a client"
        rule = _RULES_BY_KEYWORD.get(rejection.keyword, catalog.INVALID_KEYWORD)
        diagnostic = rule.create(format_path(rejection.path), client=client, keyword=rejection.keyword)
        yield (
            diagnostic if rejection.fails_listing and not is_modern else diagnostic._replace(effect="fails some calls")
        )


def _fails_only_on_old_node(rejection: Rejection) -> bool:
    if rejection.keyword not in ("pattern", "patternProperties"):
        return False
    value = rejection.node[rejection.keyword]
    patterns = [value] if rejection.keyword == "pattern" else [key for key, _ in iter_members(value)]
    rejected = [pattern for pattern in patterns if not compiles_in_javascript(pattern)]
    return bool(rejected) and all(map(requires_recent_node, rejected))


def check_output_tuples(schema: Schema) -> Iterator[Diagnostic]:
    """Yield each tuple whose `items` contradicts its `prefixItems`, as zod 4 writes one. `schema` must be valid."""
    for node, path in walk_schema(schema, POST_DRAFT_7_KEYWORDS):
        prefix_schemas = (subschema for _, subschema in iter_members(node.get("prefixItems")))
        if any(_can_reject_element(node.get("items"), prefix_schema, schema) for prefix_schema in prefix_schemas):
            yield catalog.TUPLE_ITEMS.create(format_path(path))


def _can_reject_element(items_schema: object, prefix_schema: object, root: Schema) -> bool:
    """Return whether `items_schema` rejects the type or the value of some element that `prefix_schema` accepts."""
    if not (is_object(items_schema) and is_object(prefix_schema)):
        return items_schema is False and prefix_schema is not False
    if "const" in prefix_schema or "enum" in prefix_schema:
        values = prefix_schema.get("enum") or [prefix_schema.get("const")]
        return not all(accepts_value(items_schema, value, root) for value in values)
    return not get_declared_types(prefix_schema, root) <= get_allowed_types(items_schema, root)
