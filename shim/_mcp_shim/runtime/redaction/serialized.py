"""Redaction of the structured content of an explicit `CallToolResult`.

That content may already be serialized, so the model must not process it again. Its keys are matched to the fields
directly, and serialization aliases and computed fields count as declared.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from _mcp_shim.introspection.containers import are_identical, is_any_dict, is_array, is_object
from _mcp_shim.introspection.core_schema import MASK
from _mcp_shim.introspection.positions import Position, Record
from _mcp_shim.runtime.redaction.undeclared_keys import ERROR_KEYS, REDACTED, is_error_key, is_orm_row, redact_rows
from _mcp_shim.schema.encoding import round_trip_json

_CORE_TYPES: dict[type, set[str]] = {str: {"str"}, int: {"int", "float"}, float: {"float"}, bool: {"bool"}}
_JSON_SCALARS = (str, int, float, type(None))


def redact_serialized(position: Position, value: Any, *, in_row: bool = False) -> Any:
    """Return `value` with its hidden values removed or masked. If it has none, the result is `value` itself."""
    if position.is_transparent or value is None:
        return value
    if is_any_dict(value):
        if position.allows_any_dict:
            return value
        if records := _match_records(position, value):
            for record in records:
                value = _redact_record(record, value, in_row=in_row)
            return value
        if position.allows_mapping:
            return _redact_mapping(position, value, in_row=in_row)
    elif is_array(value) and position.allows_array:
        positions = position.get_item_positions(len(value))
        items = [redact_serialized(*pair, in_row=in_row) for pair in zip(positions, value, strict=True)]
        return value if are_identical(items, value) else items
    elif not (isinstance(value, _JSON_SCALARS) or is_array(value)):
        return _redact_object(position, value, in_row=in_row)
    for record in position.records:
        if record.root:
            value = redact_serialized(record.root, value, in_row=in_row)
    return MASK if _is_unmasked_secret(position, value) else value


def _is_unmasked_secret(position: Position, value: object) -> bool:
    """Return False for a value that another union member takes. pydantic serializes an empty secret as ""."""
    if not position.is_secret or value in (MASK, ""):
        return False
    return position.member_types.isdisjoint(_CORE_TYPES.get(value.__class__, ()))


def _redact_object(position: Position, value: object, *, in_row: bool) -> object:
    """Redact a value that is not of a JSON type, such as a model, in the form that the transport gives it."""
    is_declared = type(value) in position.records_by_class
    if is_declared and isinstance(value, BaseModel):
        return value
    try:
        serialized = round_trip_json(value)
    except ValueError:
        return REDACTED if is_orm_row(value) else value
    redacted = redact_serialized(position, serialized, in_row=in_row or is_orm_row(value))
    return value if redacted is serialized else redacted


def _redact_mapping(position: Position, value: Mapping[Any, Any], *, in_row: bool) -> object:
    redacted = {
        redact_serialized(position.keys, key): redact_serialized(position.values, item, in_row=in_row)
        for key, item in value.items()
    }
    return _keep_if_unchanged(value, redacted)


def _keep_if_unchanged(value: Mapping[Any, Any], redacted: dict[Any, Any]) -> Any:
    is_unchanged = redacted.keys() == value.keys() and are_identical(redacted.values(), value.values())
    return value if is_unchanged else redacted


def _match_records(position: Position, value: Mapping[Any, Any]) -> list[Record]:
    """Return the union members that describe `value` best. If several do, the redaction of each is applied."""
    records = [record for record in position.records if not record.root]
    if len(records) == 1 and not position.allows_mapping:
        return records
    scores = [(_is_complete(record, value), len(record.get_named_fields(value))) for record in records]
    best_score = is_complete, field_count = max(scores, default=(False, 0))
    if position.allows_mapping and not (is_complete and field_count):
        return []
    return [record for record, score in zip(records, scores, strict=True) if score == best_score]


def _is_complete(record: Record, value: Mapping[Any, Any]) -> bool:
    """Return whether `value` has each required field that is serialized, and contradicts no `Literal` field."""
    named_fields = record.get_named_fields(value)
    for field in record.fields:
        if field.is_required and not field.may_be_excluded and field.name not in named_fields:
            return False
        key, literal_values = field.serialization_key, field.literal_values
        if literal_values and key in value and value[key] not in literal_values:
            return False
    return True


def _redact_record(record: Record, value: Mapping[Any, Any], *, in_row: bool) -> Any:
    if value.keys() <= record.transparent_keys:
        return value
    redacted: dict[Any, Any] = {}
    for key, item in value.items():
        field = record.fields_by_key.get(key)
        if key in record.computed_keys:
            redacted[key] = item
        elif field is None:
            redacted[key] = _redact_undeclared(record, value, key, in_row=in_row)
        elif not field.excludes(item):
            is_field_value = key == field.serialization_key or key not in record.ambiguous_keys
            redacted[key] = redact_serialized(field.position, item, in_row=in_row) if is_field_value else REDACTED
    return _keep_if_unchanged(value, redacted)


def _redact_undeclared(record: Record, value: Mapping[Any, Any], key: object, *, in_row: bool) -> object:
    if record.allows_extra:
        return redact_serialized(record.extra_values, value[key], in_row=in_row)
    may_be_renamed = record.has_preprocessor and key not in ERROR_KEYS
    if in_row or may_be_renamed or not is_error_key(record, value, key):
        return REDACTED
    return redact_rows(record, value[key])


def restore_serializer_output(original: Any, redacted: Any, reserialized: Any) -> Any:
    """Undo the redaction of each part of `original` that the model's own serializers write unchanged.

    A user-defined serializer can reveal a secret on purpose, or add keys, and no schema shows that. `reserialized` is
    what the model makes of `original`. It is only compared, and never sent.
    """
    if redacted is original or original == reserialized:
        return original
    if is_object(original) and is_object(redacted) and is_object(reserialized):
        restored: dict[Any, Any] = {}
        for key, item in original.items():
            if key in reserialized and (key in redacted or item == reserialized[key]):
                restored[key] = restore_serializer_output(item, redacted.get(key), reserialized[key])
            elif key in redacted:
                restored[key] = redacted[key]
        return restored if restored.keys() >= redacted.keys() else redacted
    if all(map(is_array, (original, redacted, reserialized))) and len(original) == len(redacted) == len(reserialized):
        return list(map(restore_serializer_output, original, redacted, reserialized, strict=True))
    return redacted
