"""Compares a published schema with the serialization schema. A difference is a keyword that some value violates."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from _mcp_shim.introspection.containers import is_array, is_object
from _mcp_shim.schema.patterns import compiles_in_all_clients, is_portable_pattern
from _mcp_shim.schema.traversal import KeyPath, Schema, flatten_alternatives, get_allowed_types, get_assertions


class SchemaDifference(NamedTuple):
    path: KeyPath
    keyword: str
    published: Schema  # the node of the published schema
    serialized: Schema  # the node of the serialization schema
    owner: Schema  # the published node of the object that has the field


class _Field(NamedTuple):
    path: KeyPath
    owner: Schema

    def create_difference(self, keyword: str, published: Schema, serialized: Schema) -> SchemaDifference:
        return SchemaDifference(self.path, keyword, published, serialized, self.owner)


class SchemaComparison:
    def __init__(self, published_root: Schema, serialized_root: Schema) -> None:
        self._published_root = published_root
        self._serialized_root = serialized_root
        self._seen: set[tuple[int, int]] = set()

    def iter_differences(self) -> Iterator[SchemaDifference]:
        return self._compare_nodes(self._published_root, self._serialized_root, _Field((), {}))

    def _compare_nodes(self, published: Any, serialized: Any, field: _Field) -> Iterator[SchemaDifference]:
        if not (is_object(published) and is_object(serialized)):
            return
        published_alternatives = flatten_alternatives(published, self._published_root)
        serialized_alternatives = flatten_alternatives(serialized, self._serialized_root)
        if "type" in published and not any(map(get_assertions, serialized_alternatives)):
            return  # a user-defined function decides the value
        if self._has_other_type(published, serialized_alternatives):
            yield field.create_difference("type", published, serialized)
        elif "format" in published and "x-format" in serialized:  # it may be beside a union
            yield field.create_difference("format", published, serialized)
        elif len(published_alternatives) == len(serialized_alternatives):
            for pair in zip(published_alternatives, serialized_alternatives, strict=True):
                yield from self._compare_alternatives(*pair, field)
        elif "default" in serialized and {"const": serialized["default"]} in serialized_alternatives:
            yield field.create_difference("default", published, serialized)

    def _has_other_type(self, published: Schema, serialized_alternatives: list[Schema]) -> bool:
        allowed_types = get_allowed_types(published, self._published_root)
        declared_types = [alternative.get("type") for alternative in serialized_alternatives]
        return any(isinstance(name, str) and name not in allowed_types for name in declared_types)

    def _compare_alternatives(self, published: Schema, serialized: Schema, field: _Field) -> Iterator[SchemaDifference]:
        if (id(published), id(serialized)) in self._seen or _declares_only_type(serialized):
            return
        self._seen.add((id(published), id(serialized)))
        yield from self._compare_properties(published, serialized, field.path)
        for keyword in get_assertions(published):
            yield from self._compare_keyword(keyword, published, serialized, field)

    def _compare_properties(self, published: Schema, serialized: Schema, path: KeyPath) -> Iterator[SchemaDifference]:
        properties, additional = published.get("properties", {}), published.get("additionalProperties")
        for name, subschema in serialized.get("properties", {}).items():
            field = _Field((*path, name), published)
            if name not in properties and additional is False:
                yield field.create_difference("additionalProperties", published, serialized)
            yield from self._compare_nodes(properties.get(name, additional), subschema, field)

    def _compare_keyword(
        self, keyword: str, published: Schema, serialized: Schema, field: _Field
    ) -> Iterator[SchemaDifference]:
        value, counterpart = published[keyword], serialized.get(keyword)
        if keyword == "required" and is_array(value):
            for name in value:
                if name not in (counterpart or ()):
                    yield _Field((*field.path, name), published).create_difference(keyword, published, serialized)
        elif keyword == "prefixItems":
            for pair in zip(value, counterpart or (), strict=False):
                yield from self._compare_nodes(*pair, field)
        elif keyword in ("items", "additionalProperties") or (keyword == "propertyNames" and self._is_string(value)):
            yield from self._compare_nodes(value, counterpart, field)
        elif value != counterpart and _can_be_violated(keyword, value):
            yield field.create_difference(keyword, published, serialized)

    def _is_string(self, published: Schema) -> bool:
        alternatives = flatten_alternatives(published, self._published_root)
        return all(alternative.get("type", "string") == "string" for alternative in alternatives)


def _declares_only_type(node: Schema) -> bool:
    """Return whether `node` describes a part that a user-defined function decides."""
    has_disabled_keyword = any(keyword.startswith("x-") for keyword in node)
    return get_assertions(node).keys() <= {"type"} and not has_disabled_keyword


def _can_be_violated(keyword: str, value: Any) -> bool:
    """Return whether a value violates `keyword`, which the serialization schema has changed."""
    if keyword == "pattern":
        # A portable pattern was disabled because pydantic does not preserve it. Others are always disabled.
        return is_portable_pattern(value) or is_narrower_in_javascript(value)
    return keyword not in ("type", "properties", "patternProperties")


def is_narrower_in_javascript(pattern: str) -> bool:
    r"""Return whether `pattern` has a POSIX class, or `\w`, `\s` or `.`, which match fewer characters in JavaScript.

    `\d` does too, but only for the digits of other scripts, so it does not count.
    """
    if "[:" in pattern:
        return True
    without_negations = re.sub(r"\\[^wsS]|\[\^(?:\\.|[^\]])*\]", "", pattern)
    without_classes = re.sub(r"\[[^\]]*\]", "", without_negations)
    has_narrow_class = bool(re.search(r"\\[wsS]", without_negations)) or "." in without_classes
    return has_narrow_class and not _matches_every_string(pattern)


def _matches_every_string(pattern: str) -> bool:
    is_anchored = pattern.startswith("^") and pattern.endswith("$")
    return not is_anchored and compiles_in_all_clients(pattern) and re.search(pattern, "") is not None
