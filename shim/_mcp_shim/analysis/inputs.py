"""The defects of a tool's input schema, and of the way in which the SDK passes its arguments."""

import copy
import inspect
from collections.abc import Callable
from itertools import chain
from types import NoneType
from typing import Any

from pydantic import AfterValidator, BaseModel

from _mcp_shim.compat.protocols import Tool
from _mcp_shim.compat.schemas import derive_input_schema, get_original_input_schema
from _mcp_shim.introspection.annotations import get_parameters, iter_union_members
from _mcp_shim.introspection.containers import is_array, is_object
from _mcp_shim.schema.traversal import Schema, walk_schema

_SCALAR_TYPES: tuple[Any, ...] = str, int, float, bool, NoneType


def build_input_schema(tool: Tool) -> Schema | None:
    """Return the input schema with `items` on each array, which pydantic omits for a tuple.

    The result is None if the schema needs no correction, or if the user built or edited it.
    """
    original = get_original_input_schema(tool)
    if not _may_lack_items(original) or not _find_arrays_without_items(original):
        return None
    if original != derive_input_schema(tool.fn_metadata):
        return None
    schema = copy.deepcopy(original)
    for node in _find_arrays_without_items(schema):
        node["items"] = {}
    return schema


def _may_lack_items(value: object) -> bool:
    """Return False if no object in `value` is an array without `items`. This is faster than a traversal by keyword."""
    if is_object(value):
        return _lacks_items(value) or any(map(_may_lack_items, value.values()))
    return is_array(value) and any(map(_may_lack_items, value))


def _lacks_items(node: Schema) -> bool:
    return node.get("type") == "array" and "items" not in node


def _find_arrays_without_items(schema: Schema) -> list[Schema]:
    """Return such nodes at any depth, because a proxy may inline `$defs`."""
    return [node for node, _ in walk_schema(schema) if _lacks_items(node)]


def find_string_arguments(model: type[BaseModel]) -> dict[str, bool]:
    """Return the keys of `model` that accept a string and no container, each with whether it accepts None."""
    accepts_none_by_key: dict[str, bool] = {}
    for name, field in model.model_fields.items():
        members = list(iter_union_members(field.annotation))
        types = [NoneType if member.type is None else member.type for member in members]
        metadata = chain(field.metadata, *(member.metadata for member in members))
        is_scalar = all(member_type in _SCALAR_TYPES for member_type in types)
        if str in types and is_scalar and not any(map(_is_preprocessing_validator, metadata)):
            accepts_none_by_key[name] = accepts_none_by_key[field.alias or name] = NoneType in types
    return accepts_none_by_key


def _is_preprocessing_validator(metadata_item: object) -> bool:
    """Return whether `metadata_item` sees the argument before its type does, and so may expect decoded JSON."""
    return hasattr(metadata_item, "__get_pydantic_core_schema__") and not isinstance(metadata_item, AfterValidator)


def find_aliased_parameters(model: type[BaseModel], function: Callable[..., object]) -> dict[str, str]:
    """Return the parameter name for each alias of `model` that `function` does not accept as a keyword."""
    names_by_alias = {field.alias: name for name, field in model.model_fields.items() if field.alias}
    if not names_by_alias or _accepts_any_keyword(function):
        return {}
    parameters = get_parameters(function, follow_wrapped=False)
    return {alias: name for alias, name in names_by_alias.items() if name in parameters and alias not in parameters}


def _accepts_any_keyword(function: Callable[..., object]) -> bool:
    code = getattr(function, "__code__", None)
    if code and code.co_flags & inspect.CO_VARKEYWORDS:  # `__signature__` may hide it
        return True
    parameters = get_parameters(function, follow_wrapped=False).values()
    return any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
