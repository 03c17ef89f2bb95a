"""Redaction of a guarded tool's returned value, from which the SDK then writes the text content.

The returned value is traversed together with the validated value and the structured content. A part that needs no
redaction is passed on as the same object, so its text is exactly the SDK's.
"""

import dataclasses
from itertools import repeat
from operator import attrgetter, itemgetter
from typing import Any

from pydantic import Secret, SecretBytes, SecretStr
from pydantic_core import to_jsonable_python

from _mcp_shim.introspection.containers import are_identical, is_any_dict, is_array, is_mapping, is_object
from _mcp_shim.introspection.positions import Position, Record
from _mcp_shim.runtime.redaction.alignment import (
    UNALIGNED,
    find_common_record,
    find_record,
    get_attribute,
    get_items,
    has_read_every_field,
    is_aligned_array,
    is_aligned_dict,
    is_error_object,
    is_mapping_result,
)
from _mcp_shim.runtime.redaction.key_groups import KeyGroups, group_keys, redact_unread_keys
from _mcp_shim.runtime.redaction.undeclared_keys import is_orm_row, redact_rows
from _mcp_shim.schema.encoding import has_json

_SECRET_CLASSES: tuple[Any, ...] = SecretStr, SecretBytes, Secret


class Redactor:
    """Redacts one result.

    Each method takes the three forms of the value at one position: `returned` by the tool, `validated` by pydantic,
    and `structured`, as it is in the structured content. `in_row` is true inside an object that pydantic converted.
    """

    def __init__(self, source_class: object, dump_class: object) -> None:
        self._source_class = source_class  # the declared class, if the SDK synthesized a model from it
        self._dump_class = dump_class  # the output model, if it overrides `model_dump`
        self._key_groups: dict[tuple[object, ...], KeyGroups] = {}  # rows of a result usually have the same keys
        self.redacted_classes: dict[tuple[type, type], None] = {}  # each returned class, with the declared one

    def redact(self, position: Position, returned: Any, validated: Any, structured: Any, in_row: bool = False) -> Any:
        """Return `returned` with its hidden values removed or masked."""
        if position.is_transparent:
            return structured if returned is UNALIGNED else returned
        if position.is_secret and isinstance(returned, str) and isinstance(structured, str) and returned != structured:
            self.redacted_classes[str, type(validated)] = None
            return structured
        if position.is_opaque and returned is not UNALIGNED:
            return self._take_structured(position, returned, validated, structured)
        if position.allows_any_dict and is_any_dict(returned):
            return returned
        if record := position.records_by_class.get(validated.__class__) or find_record(position, returned, validated):
            if is_object(returned) and not record.root:  # first, because a result can have many
                return self._redact_dict(record, returned, validated, structured, in_row)
            return self._redact_record(record, position, returned, validated, structured, in_row)
        if is_object(structured):
            if position.allows_mapping and is_mapping_result(position, validated, structured):
                return self._redact_mapping(position, returned, validated, structured, in_row)
        elif is_array(structured):
            if position.allows_array and (items := get_items(validated, structured)) is not None:
                return self._redact_array(position, returned, items, structured, in_row)
        elif not position.is_secret and returned is not UNALIGNED:
            return returned
        return structured if returned is UNALIGNED else self._take_structured(position, returned, validated, structured)

    def _take_structured(self, position: Position, returned: Any, validated: Any, structured: Any) -> Any:
        """Return the structured content without its unset defaults, or `returned` if that has the same JSON."""
        if isinstance(returned, _SECRET_CLASSES) or has_json(returned, structured):
            return returned
        self.redacted_classes[type(returned), type(validated)] = None
        return structured if returned is validated else self.redact(position, UNALIGNED, validated, structured)

    # Containers.

    def _redact_array(self, position: Position, returned: Any, validated: Any, structured: Any, in_row: bool) -> Any:
        item_count = len(structured)
        if returned is UNALIGNED:
            items = [UNALIGNED] * item_count
        elif is_aligned_array(returned, validated):
            items = list(returned)
        else:
            return self._take_structured(position, returned, validated, structured)
        positions = position.get_item_positions(item_count)
        if item_count > 1 and positions[0] is positions[1]:
            redacted = self._redact_column(positions[0], items, validated, structured, in_row)
        else:
            redacted = list(map(self.redact, positions, items, validated, structured, repeat(in_row), strict=False))
        # The SDK writes another collection as its `repr`, which shows excluded fields.
        return returned if is_array(returned) and are_identical(redacted, returned) else list(redacted)

    def _redact_mapping(self, position: Position, returned: Any, validated: Any, structured: Any, in_row: bool) -> Any:
        """Align the entries by their order, because pydantic may have converted the keys."""
        item_count = len(structured)
        if returned is UNALIGNED:
            keys, values = structured, [UNALIGNED] * item_count
        elif is_mapping(returned) and len(returned) == item_count:
            keys, values = returned if position.keys.is_transparent else structured, list(returned.values())
        else:
            return self._take_structured(position, returned, validated, structured)
        redacted = self._redact_column(position.values, values, validated.values(), structured.values(), in_row)
        if is_object(returned) and list(keys) == list(returned) and are_identical(redacted, values):
            return returned
        return dict(zip(keys, redacted, strict=True))

    def _redact_column(self, position: Position, returned: Any, validated: Any, structured: Any, in_row: bool) -> Any:
        """Redact each of several values at one position.

        `dict`s with the same keys are redacted a key at a time, which takes half as long as a `dict` at a time.
        """
        record = find_common_record(position, returned, validated)
        groups = group_keys(record, returned[0], next(iter(validated)), in_row=in_row) if record else None
        if record is None or groups is None or groups.kept or groups.computed or self._has_serializer(record):
            return list(
                map(self.redact, repeat(position), returned, validated, structured, repeat(in_row), strict=False)
            )
        changes: dict[str, list[Any]] = {}
        for key, name, serialization_key, field_position in groups.read:
            values = list(map(itemgetter(key), returned))
            validated_values = list(map(attrgetter(name), validated))
            structured_values = list(map(itemgetter(serialization_key), structured))
            column = self._redact_column(field_position, values, validated_values, structured_values, in_row)
            if not are_identical(column, values):
                changes[key] = column
        if not (changes or groups.has_unread):
            return returned
        self.redacted_classes[dict, record.cls] = None
        rows = [row | groups.replaced for row in returned]
        for key in groups.removed:
            for row in rows:
                del row[key]
        for key, column in changes.items():
            for row, value in zip(rows, column, strict=True):
                row[key] = value
        return rows

    # Models, dataclasses and `TypedDict`s.

    def _redact_record(
        self, record: Record, position: Position, returned: Any, validated: Any, structured: Any, in_row: bool
    ) -> Any:
        if type(returned) is type(validated) and not record.is_typed_dict:  # SQLModel validates into a copy
            redacted = self._redact_instance(record, returned, structured, in_row)
        elif record.root:
            if (record.has_validator or self._has_serializer(record)) and returned is not UNALIGNED:
                return self._take_structured(position, returned, validated, structured)
            return self.redact(record.root, returned, validated.root, structured, in_row)
        elif is_mapping(returned):
            return self._redact_dict(record, returned, validated, structured, in_row)
        elif returned is UNALIGNED:
            return self._redact_object(record, returned, validated, structured)
        elif not in_row and is_error_object(record, returned, validated):
            redacted = redact_rows(record, returned)
        else:
            redacted = self._redact_object(record, returned, validated, structured)
            if self._is_declared_class(record, returned) and not any(field.is_excluded for field in record.fields):
                return redacted
        if redacted is not returned:
            self.redacted_classes[type(returned), record.cls] = None
        return redacted

    def _has_serializer(self, record: Record) -> bool:
        return record.has_serializer or record.cls is self._dump_class

    def _is_declared_class(self, record: Record, returned: object) -> bool:
        """Return whether a converted object has the declared class, or that class without its type arguments."""
        return type(returned) in (self._source_class, record.generic_origin)

    def _redact_instance(self, record: Record, returned: Any, structured: Any, in_row: bool) -> Any:
        """Redact an instance that pydantic did not convert. Only a standard dataclass cannot hide its own values."""
        is_subclass = type(returned) is not record.cls
        hides_own_fields = is_subclass and (in_row or record.is_closed or is_orm_row(returned))
        if hides_own_fields or record.cls is self._dump_class:
            return returned if has_json(returned, structured) else structured
        if not hasattr(returned, "__pydantic_serializer__"):
            return self._redact_dataclass(record, returned, structured, in_row)
        if is_subclass and _reveals_hidden_field(record, returned, structured):
            return structured
        return returned

    def _redact_dataclass(self, record: Record, returned: Any, structured: Any, in_row: bool) -> Any:
        if record.has_serializer or not is_object(structured):
            return structured
        values = {field.name: getattr(returned, field.name, None) for field in dataclasses.fields(returned)}
        redacted = values.copy()
        for field in record.fields:
            if field.name not in values:
                continue
            if field.is_excluded or field.serialization_key not in structured:
                del redacted[field.name]
            else:
                value, part = values[field.name], structured[field.serialization_key]
                redacted[field.name] = self.redact(field.position, value, value, part, in_row)
        return returned if _has_same_values(redacted, values) else redacted

    def _redact_object(self, record: Record, returned: Any, validated: Any, structured: Any) -> Any:
        """Return the fields of the structured content that pydantic read from `returned`."""
        if not is_object(structured):
            return structured
        redacted = structured.copy()
        if not (has_read_every_field(record, validated) or self._is_declared_class(record, returned)):
            unset_keys = [field.serialization_key for field in record.iter_unset_fields(validated)]
            for key in (*unset_keys, *record.computed_keys) if unset_keys else ():
                redacted.pop(key, None)
        for field in record.redactable_fields:
            key = field.serialization_key
            if key in redacted:
                is_aligned = not (returned is UNALIGNED or record.has_validator or self._has_serializer(record))
                value = get_attribute(returned, field) if is_aligned else UNALIGNED
                validated_value = record.get_values(validated).get(field.name)
                redacted[key] = self.redact(field.position, value, validated_value, structured[key], in_row=True)
        return redacted

    def _take_record(self, record: Record, returned: Any, validated: Any, structured: Any) -> Any:
        """Do as `_take_structured`, for a `dict` whose keys cannot be aligned with the fields of `record`."""
        if has_json(returned, structured):
            return returned
        self.redacted_classes[type(returned), record.cls] = None
        return self._redact_object(record, UNALIGNED, validated, structured)

    def _redact_dict(self, record: Record, returned: Any, validated: Any, structured: Any, in_row: bool) -> Any:
        """Return the entries of `returned`, under their own keys."""
        cache_key = record, in_row, *returned
        groups = self._key_groups.get(cache_key)
        if groups is None or record.has_validator:
            if not is_aligned_dict(record, returned, validated, has_serializer=self._has_serializer(record)):
                return self._take_record(record, returned, validated, structured)
            groups = self._key_groups[cache_key] = group_keys(record, returned, validated, in_row=in_row)
        redacted = returned
        for key, name, serialization_key, position in groups.read:
            value = returned[key]
            if serialization_key not in structured:  # by `exclude_if`, or as an invalid key of a `TypedDict`
                redacted = {other: item for other, item in redacted.items() if other != key}
                continue
            parts = value, record.get_values(validated).get(name), structured[serialization_key]
            # A model validator can have replaced any value.
            new = (
                self._take_structured(position, *parts)
                if record.has_validator
                else self.redact(position, *parts, in_row)
            )
            if new is not value:
                redacted = {**redacted, key: new}
        if groups.has_unread:
            redacted = redact_unread_keys(groups, record, redacted, structured)
        if redacted is returned and is_any_dict(returned):
            return returned
        self.redacted_classes[type(returned), record.cls] = None
        return redacted if is_object(redacted) else dict(redacted)


def _has_same_values(redacted: dict[str, Any], original: dict[str, Any]) -> bool:
    return len(redacted) == len(original) and are_identical(redacted.values(), original.values())


def _reveals_hidden_field(record: Record, returned: object, structured: Any) -> bool:
    """Return whether an instance of a subclass serializes a field that `record` excludes or masks."""
    if not (record.hidden_fields and is_object(structured)):
        return False
    serialized = to_jsonable_python(returned, fallback=str)
    keys = (field.serialization_key for field in record.hidden_fields)
    return not is_object(serialized) or any(serialized.get(key) != structured.get(key) for key in keys)
