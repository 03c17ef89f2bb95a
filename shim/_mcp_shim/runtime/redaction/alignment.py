"""Whether, and how, the parts of a returned value correspond to those of the validated value."""

from collections import deque
from collections.abc import Iterable, Mapping, MappingView, Sequence, Set as AbstractSet
from typing import Any

from pydantic import BaseModel

from _mcp_shim.introspection.containers import is_any_dict, is_object
from _mcp_shim.introspection.positions import Position, Record, RecordField
from _mcp_shim.runtime.redaction.replay import ReplayIterator
from _mcp_shim.runtime.redaction.undeclared_keys import is_orm_row

# Replaces a returned value that cannot be aligned with the validated one. Its text comes from the structured content.
UNALIGNED: Any = object()

_ORDERED_COLLECTIONS: tuple[Any, ...] = list, tuple, deque
_COLLECTIONS: tuple[Any, ...] = *_ORDERED_COLLECTIONS, AbstractSet, MappingView


def find_record(position: Position, returned: object, validated: object) -> Record | None:
    """Return the record that `validated` is a subclass instance of, or the only `TypedDict` that it can be."""
    if not position.records:
        return None
    if not is_object(validated):
        return next(filter(None, map(position.records_by_class.get, type(validated).__mro__)), None)
    candidates = _find_typed_dicts(position, validated)
    has_lost_keys = is_any_dict(returned) and len(validated) < len(returned)
    if position.allows_mapping and not has_lost_keys:
        return None
    return candidates[0] if len(candidates) == 1 or (candidates and not validated) else None


def _find_typed_dicts(position: Position, validated: Mapping[Any, Any]) -> list[Record]:
    records = [record for record in position.records if record.is_typed_dict]
    if len(records) == 1 and not position.allows_mapping:
        return records
    return [
        record
        for record in records
        if all(field.name in validated for field in record.fields if field.is_required)
        and (record.allows_extra or validated.keys() <= record.fields_by_key.keys())
    ]


def find_common_record(position: Position, returned: Any, validated: Any) -> Record | None:
    """Return the model of several `dict`s that have the same keys, if it treats the values of a key alike."""
    if position.is_opaque or position.allows_any_dict or set(map(type, returned)) != {dict}:
        return None
    cls, *other_classes = set(map(type, validated))
    record = position.records_by_class.get(cls)
    if other_classes or record is None or not record.is_uniform:
        return None
    key_lists: set[object] = {(*row,) for row in returned}
    return record if len(key_lists) == 1 else None


def is_mapping_result(position: Position, validated: Any, structured: dict[Any, Any]) -> bool:
    """Return whether a mapping member, and no `TypedDict`, made `validated`, and each entry was serialized."""
    if not is_any_dict(validated) or len(validated) != len(structured):
        return False
    return not _find_typed_dicts(position, validated)


def get_items(validated: Any, structured: Sequence[Any]) -> Iterable[Any] | None:
    """Return the collection whose items were serialized as `structured`, or None if there is none."""
    items = validated.items if isinstance(validated, ReplayIterator) else validated
    return items if isinstance(items, _COLLECTIONS) and len(items) == len(structured) else None


def is_aligned_array(returned: Any, validated: Any) -> bool:
    """Return whether the items correspond by index. A set has an order of its own."""
    if not (isinstance(returned, _COLLECTIONS) and isinstance(validated, _ORDERED_COLLECTIONS)):
        return False
    return len(returned) == len(validated)


def is_aligned_dict(record: Record, returned: Any, validated: object, *, has_serializer: bool) -> bool:
    """Return whether each field's value came from that field's own key, and is serialized under its own key."""
    if record.ambiguous_keys and not record.ambiguous_keys.isdisjoint(returned):
        return False
    if not (has_serializer or record.has_preprocessor):
        return True
    named_fields = record.get_named_fields(returned)
    if has_serializer and (named_fields or record.allows_extra):
        return False
    unset_fields = {field.name for field in record.iter_unset_fields(validated)}
    return not record.has_preprocessor or len(named_fields | unset_fields) == len(record.fields)


def is_error_object(record: Record, returned: object, validated: object) -> bool:
    """Return whether `returned` is an exception, or an object other than an ORM row from which no field was read."""
    if isinstance(returned, BaseException):
        return True
    if not isinstance(validated, BaseModel):
        return False
    if validated.__pydantic_fields_set__:
        # The set also has the fields that a validator assigned. The class is asked first, so no property runs again.
        if record.has_preprocessor or not record.has_validator:
            return False
        if any(hasattr(type(returned), key) or hasattr(returned, key) for key in record.fields_by_key):
            return False
    return not is_orm_row(returned)


def has_read_every_field(record: Record, validated: object) -> bool:
    """Return True if that is quick to tell, as it is for most rows."""
    fields_set = getattr(validated, "__pydantic_fields_set__", ())
    return len(fields_set) == len(record.fields) and not record.allows_extra


def get_attribute(returned: object, field: RecordField) -> object:
    """Return the attribute that `field` was read from, or `UNALIGNED` if reading it would run a property again."""
    name = field.validation_keys[0]
    if field.path_keys or isinstance(getattr(type(returned), name, None), property):
        return UNALIGNED
    return getattr(returned, name, UNALIGNED)
