"""What redaction does with each key of a `dict` that pydantic converted to a record."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from _mcp_shim.introspection.containers import is_object
from _mcp_shim.introspection.core_schema import MASK
from _mcp_shim.introspection.positions import Position, Record, RecordField
from _mcp_shim.runtime.redaction.undeclared_keys import REDACTED, is_error_key, redact_rows
from _mcp_shim.schema.encoding import has_json


class ReadKey(NamedTuple):
    """A key that pydantic read, with the names of its value in the validated and in the serialized record."""

    key: str
    name: str
    serialization_key: str
    position: Position


class KeyGroups:
    """The keys of a `dict`, other than those whose value never needs redaction."""

    def __init__(self) -> None:
        self.read: list[ReadKey] = []
        self.has_unread = False  # whether any of the following groups has a key
        self.removed: list[str] = []
        self.replaced: dict[Any, object] = {}  # each key with its replacement
        self.kept: list[Any] = []  # these keep their value, apart from any row in it
        self.computed: list[str] = []  # these keep their value if it is the computed field's


def group_keys(record: Record, returned: Mapping[Any, object], validated: object, *, in_row: bool) -> KeyGroups:
    """Group the keys of `returned`. `in_row` is true inside an object that pydantic converted."""
    groups = KeyGroups()
    for key in returned.keys() - record.transparent_keys:
        field = record.fields_by_key.get(key)
        if field and field.is_excluded:
            groups.removed.append(key)
        elif field and _was_read_from(key, field, returned, validated):
            groups.read.append(ReadKey(key, field.name, field.serialization_key, field.position))
        elif field and not any(other in returned for other in field.validation_keys if other != key):
            # The key names the field, but not by the alias that pydantic reads.
            if field.position.is_transparent and not field.may_be_excluded:
                groups.kept.append(key)
            else:
                groups.replaced[key] = MASK if field.position.is_secret else REDACTED
        elif key in record.computed_keys:
            groups.computed.append(key)
        elif record.allows_extra and not field:
            groups.read.append(ReadKey(key, key, key, record.extra_values))
        elif not in_row and is_error_key(record, returned, key):
            groups.kept.append(key)
        else:
            groups.replaced[key] = REDACTED
    groups.has_unread = bool(groups.removed or groups.replaced or groups.kept or groups.computed)
    return groups


def redact_unread_keys(groups: KeyGroups, record: Record, entries: Mapping[Any, object], structured: object) -> Any:
    """Return `entries` with the keys that pydantic did not read redacted, or `entries` itself if none needs that."""
    changes = groups.replaced.copy()
    for key in groups.kept:
        if (redacted := redact_rows(record, entries[key])) is not entries[key]:
            changes[key] = redacted
    for key in groups.computed:
        if not (is_object(structured) and has_json(entries[key], structured.get(key))):
            changes[key] = REDACTED
    if not (changes or groups.removed):
        return entries
    result = {**entries, **changes}
    for key in groups.removed:
        del result[key]
    return result


def _was_read_from(key: str, field: RecordField, returned: Mapping[Any, object], validated: object) -> bool:
    if len(field.validation_keys) == 1:
        return key == field.name
    is_set = not isinstance(validated, BaseModel) or field.name in validated.__pydantic_fields_set__
    return is_set and key == next(filter(returned.__contains__, field.validation_keys), None)
