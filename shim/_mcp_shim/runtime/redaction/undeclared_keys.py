"""The rule for a key of a `dict` that its model does not declare."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from _mcp_shim.introspection.containers import is_array, is_mapping
from _mcp_shim.introspection.positions import Record

REDACTED = "<redacted>"
ERROR_KEYS = frozenset(("error", "errors", "message", "detail", "warning", "warnings"))

# The class attributes of a SQLAlchemy or SQLModel table, of a SQLAlchemy result row, and of a Django or peewee model.
_ORM_ATTRIBUTES = ("_sa_class_manager", "_mapping", "_meta")


def is_orm_row(value: object) -> bool:
    return any(hasattr(type(value), name) for name in _ORM_ATTRIBUTES)


def is_error_key(record: Record, container: Mapping[Any, object], key: object) -> bool:
    """Return whether the undeclared `key` keeps its value, because `container` is an error and not a row."""
    if key in ERROR_KEYS:
        return len(record.get_named_fields(container)) < len(record.fields) or not record.fields
    return record.fields_by_key.keys().isdisjoint(container)


def redact_rows(record: Record, value: Any) -> object:
    """Return `value` with each row in it replaced. If it contains none, the result is `value` itself."""
    if _is_row(record, value):
        return REDACTED
    if is_mapping(value):
        changes = {key: new for key, old in value.items() if (new := redact_rows(record, old)) is not old}
        return {**value, **changes} if changes else value
    if is_array(value):
        redacted = [redact_rows(record, item) for item in value]
        return value if all(new is old for new, old in zip(redacted, value, strict=True)) else redacted
    if _has_declared_fields(value):
        attributes = getattr(value, "__dict__", {})
        return value if redact_rows(record, attributes) is attributes else REDACTED
    return value


def _is_row(record: Record, value: object) -> bool:
    """Return whether `value` is an ORM row, or another object with the record's fields whose `repr` would be sent."""
    if is_orm_row(value):
        return True
    if _has_declared_fields(value) or isinstance(value, BaseException):
        return False
    return not record.fields_by_key.keys().isdisjoint(getattr(value, "__dict__", ()))


def _has_declared_fields(value: object) -> bool:
    return isinstance(value, BaseModel) or dataclasses.is_dataclass(value)
