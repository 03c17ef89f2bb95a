"""A fast test for the return types whose schema needs no correction, so that it is not generated a second time.

A type gets the full analysis if it has a node type, a key or a value that this module does not know.
"""

import operator
from collections.abc import Callable, Mapping
from typing import Any, get_origin

from pydantic import BaseModel

from _mcp_shim.analysis.synthesized_models import find_model_defects, find_source_class
from _mcp_shim.compat import symbols
from _mcp_shim.compat.protocols import Metadata
from _mcp_shim.compat.schemas import get_output_core_schema
from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.schema.portable import MAX_SAFE_INTEGER

_BOUNDS = {"ge": operator.ge, "gt": operator.gt, "le": operator.le, "lt": operator.lt}
_LENGTHS = {"min_length": operator.ge, "max_length": operator.le}
_FIELD_KEYS = ("schema", "validation_alias", "serialization_alias")
# For each node type, the keys that cannot make its schema wrong.
_SIMPLE_KEYS = {
    node_type: frozenset(("type", "ref", "metadata", "strict", *keys))
    for node_type, keys in {
        **dict.fromkeys(("any", "none", "bool", "date", "uuid"), ()),
        **dict.fromkeys(("int", "float"), _BOUNDS),
        "str": _LENGTHS,
        "literal": ("expected",),
        "enum": ("cls", "members", "sub_type"),
        "list": ("items_schema", *_LENGTHS),
        "dict": ("keys_schema", "values_schema"),
        "nullable": ("schema",),
        "union": ("choices",),
        "default": ("schema", "default", "default_factory", "default_factory_takes_data"),
        "definitions": ("schema", "definitions"),
        "definition-ref": ("schema_ref",),
        "model": ("cls", "schema", "config", "custom_init", "root_model", "generic_origin", "post_init"),
        "model-fields": ("fields", "model_name", "computed_fields"),
        "model-field": _FIELD_KEYS,
        "dataclass": ("cls", "schema", "config", "fields", "frozen", "slots", "generic_origin", "post_init"),
        "dataclass-args": ("fields", "dataclass_name", "computed_fields", "collect_init_only"),
        "dataclass-field": ("name", "kw_only", "init", *_FIELD_KEYS),
        "typed-dict": ("cls", "fields", "config", "computed_fields", "extra_behavior"),
        "typed-dict-field": ("required", *_FIELD_KEYS),
    }.items()
}
_SIMPLE_CONFIG_KEYS = frozenset(
    """title extra frozen from_attributes populate_by_name validate_by_alias validate_by_name serialize_by_alias
    alias_generator str_strip_whitespace validate_assignment arbitrary_types_allowed protected_namespaces""".split()
)
_UPDATE_CLASSES = {"title": str, "description": str, "examples": list, "deprecated": bool}
_DEFAULT_CLASSES: dict[str, tuple[type, ...]] = {
    **{cls.__name__: (cls,) for cls in (bool, int, str, list, dict)},
    "float": (int, float),
}


def has_simple_output(function: Callable[..., object], metadata: Metadata) -> bool:
    """Return whether the output schema that the SDK derived for `function` is known to need no correction."""
    schema, model = metadata.output_schema, metadata.output_model
    if schema is None or model is None or schema.get("type") != "object" or core.overrides_dump(model):
        return False
    if not _is_simple_node(get_output_core_schema(metadata)):
        return False
    return not any(find_model_defects(find_source_class(function, metadata), schema))


def _is_simple_node(node: CoreNode) -> bool:
    node_type = node["type"]
    if node_type not in _SIMPLE_KEYS or not _SIMPLE_KEYS[node_type].issuperset(node):
        return False
    if node.get("metadata") and not _is_simple_metadata(node["metadata"]):
        return False
    match node_type:
        case "model-field" | "dataclass-field" | "typed-dict-field":
            return node.get("validation_alias") == node.get("serialization_alias") and _is_simple_node(node["schema"])
        case "str" | "bool" | "any" | "none" | "date" | "uuid" | "definition-ref":
            return True
        case "int" | "float":
            return all(map(_is_safe_number, map(node.get, node.keys() & _BOUNDS)))
        case "nullable":
            return _is_simple_node(node["schema"])
        case "default":
            return _is_simple_node(node["schema"]) and (
                "default" not in node or _is_valid(node["default"], node["schema"])
            )
        case "model":
            return _is_simple_model(node["cls"]) and _is_simple_node(node["schema"])
        case "dataclass":
            return _has_simple_config(node["cls"]) and _is_simple_node(node["schema"])
        case "typed-dict":
            return "cls" in node and _has_simple_config(node["cls"]) and _has_simple_fields(node)
        case "model-fields" | "dataclass-args":
            return _has_simple_fields(node)
        case "literal":
            return bool(node["expected"]) and all(type(value) is str for value in node["expected"])
        case "enum":
            return bool(node["members"]) and all(type(member.value) is str for member in node["members"])
        case "dict" if node.get("keys_schema", {"type": "any"}) not in ({"type": "str"}, {"type": "any"}):
            return False
        case _:
            return all(map(_is_simple_node, core.iter_child_nodes(node)))


def _is_safe_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < MAX_SAFE_INTEGER


def _has_simple_fields(node: CoreNode) -> bool:
    fields = core.get_fields(node)
    has_unique_keys = len({core.get_serialization_key(*item) for item in fields.items()}) == len(fields)
    return has_unique_keys and not node.get("computed_fields") and all(map(_is_simple_node, fields.values()))


def _is_simple_model(model: type[BaseModel]) -> bool:
    is_special = issubclass(model, symbols.MEDIA_BLOCKS) or core.overrides_json_schema(model)
    return not is_special and _is_simple_config(model.model_config)


def _has_simple_config(cls: object) -> bool:
    """Test a dataclass or a `TypedDict`. pydantic lets the latter inherit a configuration, although Python does not."""
    bases = (get_origin(base) or base for base in getattr(cls, "__orig_bases__", ()))
    return _is_simple_config(getattr(cls, "__pydantic_config__", {})) and all(map(_has_simple_config, bases))


def _is_simple_config(config: Mapping[str, object]) -> bool:
    return _SIMPLE_CONFIG_KEYS.issuperset(config) and config.get("validate_by_alias") is not False


def _is_simple_metadata(metadata: Mapping[str, Any]) -> bool:
    for key, value in metadata.items():
        if key == "pydantic_js_functions":
            is_simple = not any(map(core.is_user_defined, value))
        else:
            is_simple = key == "pydantic_js_updates" and all(
                type(item) is _UPDATE_CLASSES.get(keyword) for keyword, item in value.items()
            )
        if not is_simple:
            return False
    return True


def _is_valid(default: Any, node: CoreNode) -> bool:
    """Return whether `default` is known to be valid for the simple `node`. pydantic does not validate defaults."""
    match node["type"]:
        case "nullable":
            return default is None or _is_valid(default, node["schema"])
        case "union":
            return any(_is_valid(default, choice) for choice in core.iter_child_nodes(node))
        case "any":
            return default is None
        case "literal":
            return type(default) is str and default in node["expected"]
        case "enum":
            return type(default) is node["cls"]
        case node_type:
            return type(default) in _DEFAULT_CLASSES.get(node_type, ()) and _satisfies_constraints(default, node)


def _satisfies_constraints(value: Any, node: CoreNode) -> bool:
    is_within_bounds = all(_BOUNDS[key](value, node[key]) for key in node.keys() & _BOUNDS)
    return is_within_bounds and all(_LENGTHS[key](len(value), node[key]) for key in node.keys() & _LENGTHS)
