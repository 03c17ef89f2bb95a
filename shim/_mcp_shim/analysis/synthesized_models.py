"""The defects of the model that the SDK synthesizes for a dataclass, a plain class or, up to 2.0, a `TypedDict`.

pydantic's own schema of the class cannot replace that model. It would apply the constraints and aliases that the
model ignores, and omit the nulls that it sends, so calls that work would change.
"""

from collections.abc import Callable, Sequence
from types import NoneType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    Never,
    NoExtraItems,
    NoReturn,
    NotRequired,
    ReadOnly,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from pydantic import PydanticUserError, TypeAdapter
from typing_extensions import is_typeddict  # unlike the one in `typing`, it recognizes the classes of both modules

from _mcp_shim.compat.protocols import Metadata
from _mcp_shim.compat.schemas import get_return_annotation, is_synthesized_model
from _mcp_shim.introspection.annotations import iter_union_members
from _mcp_shim.schema.portable import accepts_value
from _mcp_shim.schema.traversal import Schema


class ModelDefects(NamedTuple):
    """What the synthesized model gets wrong about its source class."""

    excluded_keys: frozenset[str] = frozenset()  # sent in spite of `exclude=True`
    underscore_keys: frozenset[str] = frozenset()  # omitted, because a field's name cannot begin with `_`
    non_nullable_keys: frozenset[str] = frozenset()  # sent as null when absent, which their type forbids
    wrongly_required_keys: frozenset[str] = frozenset()  # required, because their `NotRequired` is in a string
    extra_items: Any = None  # the type of the undeclared keys, which are omitted


def find_source_class(function: Callable[..., object], metadata: Metadata) -> Any:
    """Return the class that the output model was synthesized from, or None. It may be `Annotated` metadata."""
    if metadata.wrap_output or not is_synthesized_model(metadata.output_model):
        return None
    for member in iter_union_members(get_return_annotation(function)):
        for candidate in (member.type, *member.metadata):
            if getattr(candidate, "__name__", "") == metadata.output_model.__name__:
                return candidate
    return None


def is_closed_source_class(cls: Any) -> bool:
    forbids_extra = getattr(cls, "__pydantic_config__", {}).get("extra") == "forbid"
    return forbids_extra or (is_typeddict(cls) and _get_extra_items(cls) is Never)


def _get_extra_items(typed_dict: Any) -> Any:
    """Return the own or inherited type of the undeclared keys: `Never` if it is closed, and None if unspecified."""
    declared = getattr(typed_dict, "__extra_items__", NoExtraItems)
    if getattr(typed_dict, "__closed__", False) or declared is NoReturn:
        return Never
    if declared is not NoExtraItems:
        return _remove_read_only(declared)
    for base in getattr(typed_dict, "__orig_bases__", ()):
        if inherited := _get_extra_items(get_origin(base) or base):
            return inherited
    return None


def _remove_read_only(annotation: Any) -> Any:
    """Return the type of `extra_items=annotation` in a form that pydantic accepts for a field."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is ReadOnly:
        return _remove_read_only(arguments[0])
    if origin is Annotated:
        return cast(Any, Annotated)[_remove_read_only(arguments[0]), *arguments[1:]]
    return NoneType if annotation is None else annotation


def find_model_defects(cls: Any, original_schema: Schema) -> ModelDefects:
    """Return the defects of the model that was synthesized from `cls`. There are none if `cls` is None."""
    if cls is None:
        return ModelDefects()
    metadata = {key: _collect_metadata(hint) for key, hint in get_type_hints(cls, include_extras=True).items()}
    excluded_keys = _find_excluded_keys(cls, metadata)
    if not is_typeddict(cls):
        return ModelDefects(excluded_keys)
    hints = {key: hint for key, hint in get_type_hints(cls).items() if key not in excluded_keys}
    public_keys = {key for key in hints if not key.startswith("_")}
    return ModelDefects(
        excluded_keys=excluded_keys,
        underscore_keys=frozenset(key for key in hints.keys() - public_keys if _has_json_schema(hints[key])),
        non_nullable_keys=frozenset(key for key in public_keys if _has_invalid_null_default(key, original_schema)),
        wrongly_required_keys=frozenset(
            key for key in public_keys & cls.__required_keys__ if NotRequired in metadata[key]
        ),
        extra_items=None if is_closed_source_class(cls) else _get_extra_items(cls),
    )


def _has_json_schema(annotation: Any) -> bool:
    """Return False for a type such as a database driver's own ID class, whose key stays omitted."""
    try:
        TypeAdapter[Any](annotation).json_schema()
    except PydanticUserError:
        return False
    return True


def _collect_metadata(hint: object) -> list[Any]:
    members = iter_union_members(hint, containers=(list, tuple, dict, Sequence))
    return [item for member in members for item in member.metadata]


def _find_excluded_keys(cls: Any, metadata: dict[str, list[Any]]) -> frozenset[str]:
    keys = {key for key, items in metadata.items() if any(getattr(item, "exclude", None) is True for item in items)}
    keys.update(name for name, field in getattr(cls, "__pydantic_fields__", {}).items() if field.exclude is True)
    keys.update(
        name for name, field in getattr(cls, "__dataclass_fields__", {}).items() if field.metadata.get("exclude")
    )
    return frozenset(keys)


def _has_invalid_null_default(key: str, schema: Schema) -> bool:
    subschema = schema.get("properties", {}).get(key, {})
    return "default" in subschema and not accepts_value(subschema, None, schema)
