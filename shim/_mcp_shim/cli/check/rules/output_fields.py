"""The rules for the fields of a return type: where the unpatched SDK is proven to mishandle some value."""

from collections.abc import Collection, Iterable, Iterator

from _mcp_shim.analysis.output_schemas import OutputSchemas
from _mcp_shim.analysis.synthesized_models import ModelDefects
from _mcp_shim.cli.check.locations import FieldLocator, locate_attribute
from _mcp_shim.cli.check.models import Diagnostic
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.cli.check.rules.catalog import Rule
from _mcp_shim.cli.check.rules.schema_differences import SchemaComparison, SchemaDifference, is_narrower_in_javascript
from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.schema.traversal import format_path

# An explicit result has content that pydantic validates, and not content that it serializes. Only these can reject it.
_INPUT_KEYWORDS = {"format", "pattern", "multipleOf", "enum", "propertyNames", "exclusiveMinimum", "exclusiveMaximum"}
_RULES_BY_KEYWORD = {
    "additionalProperties": catalog.FORBIDDEN_FIELD,
    "default": catalog.INVALID_DEFAULT,
    "enum": catalog.FLAG_ENUM,
    "multipleOf": catalog.FLOAT_MULTIPLE_OF,
    "uniqueItems": catalog.SECRET_SET,
    "propertyNames": catalog.NON_STRING_KEYS,
    "exclusiveMinimum": catalog.UNSAFE_INTEGER_BOUND,
    "exclusiveMaximum": catalog.UNSAFE_INTEGER_BOUND,
}


def check_output_fields(
    schemas: OutputSchemas, nodes: list[CoreNode], locator: FieldLocator, *, is_explicit: bool
) -> Iterator[Diagnostic]:
    """Yield the diagnostics of an SDK tool, whose return type has the core schema `nodes`."""
    differences = SchemaComparison(schemas.original, schemas.modern).iter_differences()
    if is_explicit:
        yield from convert_differences((item for item in differences if item.keyword in _INPUT_KEYWORDS), locator)
        return
    yield from _check_synthesized_model(schemas.defects, schemas.source_class)
    fields = [item for node in nodes if node.get("type") in core.FIELDS_TYPES for item in core.get_fields(node).items()]
    excluded_keys = {core.get_validation_key(name, field) for name, field in fields if core.is_excluded(field)}
    yield from convert_differences(differences, locator, excluded_keys)
    for node in nodes:
        fields_node = core.find_fields_node(node) if node.get("type") in core.CLASS_TYPES else None
        for name, field in core.get_fields(fields_node).items() if fields_node else ():
            if _has_own_iterable(field):
                location = locate_attribute(node.get("cls"), [name]) or locator.locate_field((name,))
                yield catalog.EXHAUSTED_ITERATOR.create(name)._replace(location=location)


def _check_synthesized_model(defects: ModelDefects, source_class: object) -> Iterator[Diagnostic]:
    if defects.extra_items:
        yield catalog.EXTRA_ITEMS.create()
    for rule, keys in (
        (catalog.QUOTED_NOT_REQUIRED, defects.wrongly_required_keys),
        (catalog.TYPED_DICT_NULL, defects.non_nullable_keys),
        (catalog.UNDERSCORE_KEY, defects.underscore_keys),
        (catalog.IGNORED_EXCLUDE, defects.excluded_keys),
    ):
        yield from (rule.create(key)._replace(location=locate_attribute(source_class, [key])) for key in sorted(keys))


def _has_own_iterable(node: CoreNode) -> bool:
    """Return whether a field has an `Iterable` that is not in a field of another class."""
    if node.get("type") in core.FIELDS_TYPES or node.get("serialization_exclude"):
        return False
    return node.get("type") == "generator" or any(map(_has_own_iterable, core.iter_child_nodes(node)))


def convert_differences(
    differences: Iterable[SchemaDifference], locator: FieldLocator, excluded_keys: Collection[str] = ()
) -> Iterator[Diagnostic]:
    """Yield the diagnostic of each difference. `excluded_keys` has those of the type's excluded fields."""
    for difference in differences:
        name = difference.published.get("format")
        serialized = "the mask of a secret" if name == "password" else "the serialized value"
        rule = _select_rule(difference, excluded_keys)
        diagnostic = rule.create(
            format_path(difference.path), name=name, keyword=difference.keyword, serialized=serialized
        )
        yield diagnostic._replace(location=locator.locate_field(difference.path, difference.owner))


def _select_rule(difference: SchemaDifference, excluded_keys: Collection[str]) -> Rule:
    match difference.keyword:
        case "format":
            name = str(difference.published["format"])
            is_native = "x-format" not in difference.serialized or name == "regex"
            return catalog.FORMAT_RULES.get(name, catalog.DECLARED_FORMAT) if is_native else catalog.DECLARED_FORMAT
        case "type":
            return (
                catalog.NONE_DEFAULT if difference.serialized.get("default", ...) is None else catalog.SERIALIZED_TYPE
            )
        case "required":
            return catalog.EXCLUDED_REQUIRED_FIELD if difference.path[-1] in excluded_keys else catalog.ALIAS_MISMATCH
        case "pattern" if is_narrower_in_javascript(difference.published["pattern"]):
            return catalog.NON_PORTABLE_PATTERN
        case keyword:
            return _RULES_BY_KEYWORD.get(keyword, catalog.SERIALIZED_CONSTRAINT)
