"""The rules by which a host or a client rejects a tool's input schema."""

import json
import re
from collections.abc import Collection, Iterator

from _mcp_shim.cli.check.models import SHIM_FIXES, Diagnostic
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.introspection.containers import is_array, is_object, iter_members
from _mcp_shim.schema.rejections import POST_DRAFT_7_KEYWORDS
from _mcp_shim.schema.traversal import KeyPath, Schema, format_path, resolve_reference, walk_schema
from _mcp_shim.schema.validation import DRAFT_2020, find_meta_schema_violations, find_violation, get_dialect

_CLAUDE_CODE_ARGUMENT_NAME = re.compile(r"[a-zA-Z0-9_.-]{1,64}")
_HEADER_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")  # a token of RFC 9110
_HEADER_KEYWORD = "x-mcp-header"
_HEADER_TYPES = ("string", "integer", "boolean")
# VS Code validates against the draft 7 meta-schema, and its search for arrays skips two more keywords.
_UNSEEN_IN_DRAFT_7 = (*POST_DRAFT_7_KEYWORDS, "$ref")
_UNSEEN_BY_ARRAY_SEARCH = (*_UNSEEN_IN_DRAFT_7, "additionalItems", "propertyNames")


def check_input_schema(schema: Schema, *, is_corrected: bool) -> Iterator[Diagnostic]:
    """Yield what VS Code and Claude Code reject. `is_corrected` says whether the shim adds `items` to `schema`."""
    for node, path in walk_schema(schema, _UNSEEN_BY_ARRAY_SEARCH):
        if node.get("type") == "array" and node.get("items") in (None, False):
            actual = json.dumps(node["items"]) if "items" in node else "missing"
            diagnostic = catalog.INPUT_ARRAY_ITEMS.create(format_path(path), actual=actual)
            yield diagnostic._replace(shim_action=SHIM_FIXES) if is_corrected else diagnostic
    for node, path in _walk_with_definitions(schema, ["definitions"], _UNSEEN_IN_DRAFT_7):
        if is_array(node.get("enum")) and find_violation({"minItems": 1, "uniqueItems": True}, node["enum"]):
            yield catalog.INPUT_ENUM.create(format_path(path))
    yield from _check_claude_code_rules(schema)


def _walk_with_definitions(
    schema: Schema, definition_keywords: Collection[str], skipped_keywords: Collection[str]
) -> Iterator[tuple[Schema, KeyPath]]:
    """Yield the nodes of `schema`, and of the definitions under `definition_keywords`, even of unused ones."""
    for node, path in walk_schema(schema, skipped_keywords):
        yield node, path
        for keyword in definition_keywords:
            for _, definition in iter_members(node.get(keyword)):
                yield from _walk_with_definitions(definition, definition_keywords, skipped_keywords)


def _check_claude_code_rules(schema: Schema) -> Iterator[Diagnostic]:
    """Apply the two rules of its manual. It does not apply the second to a schema that declares another dialect."""
    for name in _collect_argument_names(schema):
        if not _CLAUDE_CODE_ARGUMENT_NAME.fullmatch(name):
            yield catalog.ARGUMENT_NAME.create(name, name=repr(name))
    for path in find_meta_schema_violations(schema, DRAFT_2020) if get_dialect(schema) == DRAFT_2020 else ():
        field = format_path(path[1:2]) if path[:1] == ("properties",) else ""
        yield catalog.INVALID_INPUT_SCHEMA.create(field, path=format_path(path))


def _collect_argument_names(schema: Schema) -> list[str]:
    """Return the root's property names, and those of its union branches, which Claude Code merges into the root."""
    nodes = [schema]
    for keyword in ("anyOf", "oneOf", "allOf"):
        branches = filter(is_object, (branch for _, branch in iter_members(schema.get(keyword))))
        nodes += [(resolve_reference(branch, schema) or {}) if "$ref" in branch else branch for branch in branches]
    all_properties = filter(is_object, (node.get("properties") for node in nodes))
    return list(dict.fromkeys(name for properties in all_properties for name in properties))


def check_header_annotations(schema: Schema) -> Iterator[Diagnostic]:
    """Yield each `x-mcp-header` for which protocol 2026-07-28 requires a client to drop the tool."""
    property_ids = set(map(id, _iter_nested_properties(schema)))
    header_names: set[str] = set()
    for node, path in _walk_with_definitions(schema, ["$defs", "definitions"], ["$ref"]):
        if _HEADER_KEYWORD not in node:
            continue
        if reason := _find_header_defect(node, header_names, is_property=id(node) in property_ids):
            yield catalog.INVALID_HEADER.create(format_path(path), reason=reason)
        header_names.add(str(node[_HEADER_KEYWORD]).lower())


def _iter_nested_properties(node: Schema) -> Iterator[Schema]:
    """Yield each node that `node` reaches through `properties` alone."""
    for _, child in iter_members(node.get("properties")):
        if is_object(child):
            yield child
            yield from _iter_nested_properties(child)


def _find_header_defect(node: Schema, previous_names: set[str], *, is_property: bool) -> str | None:
    name = node[_HEADER_KEYWORD]
    if not is_property:
        return "is not directly on a property"
    if not (isinstance(name, str) and _HEADER_NAME.fullmatch(name)):
        return "is not a valid header name"
    if node.get("type") not in _HEADER_TYPES:
        return "is on a property whose `type` is not string, integer or boolean"
    return "repeats a header name" if name.lower() in previous_names else None
