"""Type tests for the Python values that represent JSON objects and arrays."""

from collections.abc import Iterable, Mapping
from operator import is_
from typing import Any, TypeGuard

_DICT_CLASSES: tuple[Any, ...] = dict, frozendict


def is_object(value: object) -> TypeGuard[dict[Any, Any]]:
    return isinstance(value, dict)


def is_any_dict(value: object) -> TypeGuard[Mapping[Any, Any]]:
    """Return whether `value` is a `dict` or a `frozendict`, which are the mappings that the SDK serializes."""
    return isinstance(value, _DICT_CLASSES)


def is_mapping(value: object) -> TypeGuard[Mapping[Any, Any]]:
    return isinstance(value, Mapping)


def is_array(value: object) -> TypeGuard[list[Any] | tuple[Any, ...]]:
    return isinstance(value, (list, tuple))


def iter_members(value: Any) -> Iterable[tuple[Any, Any]]:
    """Return each key or index of `value` with its item. A value that is not a container has none."""
    if is_any_dict(value):
        return value.items()
    if is_array(value):
        return enumerate(value)
    return ()


def are_identical(first: Iterable[object], second: Iterable[object]) -> bool:
    """Return whether two iterables of the same length have the same objects, and not only equal ones."""
    return all(map(is_, first, second, strict=True))
