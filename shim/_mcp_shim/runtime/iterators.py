"""Iterators in a returned value, which can be read only once.

They are searched for in dictionaries, lists, tuples, deques and dataclasses, but not in models.
"""

import copy
import dataclasses
import gc
from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import compress, islice
from typing import Any

from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.introspection.containers import is_array
from _mcp_shim.schema.traversal import get_declared_types

_COLLECTION_CLASSES: tuple[Any, ...] = dict, frozendict, list, tuple, deque


class _MaterializedIterator(list[Any]):
    """The items of an iterator."""


def is_iterator(value: object) -> bool:
    cls: Any = type(value)
    return _is_iterator_class(cls)


@lru_cache(maxsize=1024)
def _is_iterator_class(cls: Any) -> bool:
    if not hasattr(cls, "__next__"):
        return False
    return not (hasattr(cls, "__pydantic_serializer__") or is_container_class(cls))


@lru_cache(maxsize=1024)
def is_container_class(cls: Any) -> bool:
    return issubclass(cls, _COLLECTION_CLASSES) or hasattr(cls, "__dataclass_fields__")


def contains_iterator(value: object) -> bool:
    """Return whether `value` is or contains an iterator. Most do not, so no Python loop runs over the items."""
    level = [value]
    seen: dict[int, object] = {}  # a value may contain itself
    while True:
        classes = set(map(type, level))
        if any(map(_is_iterator_class, classes)):
            return True
        container_classes = set(filter(is_container_class, classes))
        if not container_classes:
            return False
        if container_classes != classes:
            level = list(compress(level, map(container_classes.__contains__, map(type, level))))
        level = gc.get_referents(*_filter_unseen(level, seen))  # all of their items, in one call


def _filter_unseen(containers: list[object], seen: dict[int, object]) -> Iterator[object]:
    """Add `containers` to `seen`, and return the new ones, which are then its last entries."""
    previous_count = len(seen)
    seen.update(zip(map(id, containers), containers, strict=True))
    return islice(reversed(seen.values()), len(seen) - previous_count)


def can_materialize(analysis: ToolAnalysis, result: object) -> bool:
    """Return whether the iterators in `result` may be replaced by lists. A user-defined function may need one."""
    if not is_iterator(result):
        return not analysis.return_type.has_user_function
    if not (analysis.sent_schemas and analysis.metadata.wrap_output):
        return False
    schema = analysis.sent_schemas.original
    return "array" in get_declared_types(schema["properties"]["result"], schema)


def materialize_iterators(value: Any) -> Any:
    """Return a copy of `value` with a list in place of each iterator. Parts that contain none are shared."""
    if is_iterator(value):
        return _MaterializedIterator(map(materialize_iterators, value))
    if not is_container_class(value.__class__):
        return value
    members = get_container_members(value)
    changes = {key: new for key, old in members.items() if (new := materialize_iterators(old)) is not old}
    return _rebuild_container(value, members | changes) if changes else value


def get_container_members(container: Any) -> dict[Any, Any]:
    """Return the items of `container` by key, index or field name."""
    cls: Any = container.__class__
    if issubclass(cls, Mapping):
        return dict(container)
    if not dataclasses.is_dataclass(cls):
        return dict(enumerate[object](container))
    return {field.name: getattr(container, field.name, None) for field in dataclasses.fields(container)}


def _rebuild_container(container: Any, members: dict[Any, Any]) -> Any:
    cls: Any = container.__class__
    if issubclass(cls, Mapping):
        return members
    if hasattr(cls, "_make"):  # a named tuple
        return cls._make(members.values())
    if not dataclasses.is_dataclass(cls):
        return tuple(members.values()) if issubclass(cls, tuple) else list(members.values())
    duplicate = copy.copy(container)
    for name, member in members.items():
        object.__setattr__(duplicate, name, member)  # it may be frozen
    return duplicate


def restore_top_level_iterators(value: object) -> object:
    """Prepare a materialized `value` for the SDK, which makes a block of each list item but one of an iterator."""
    if isinstance(value, _MaterializedIterator):
        return iter(value)
    if is_array(value):
        return list(map(restore_top_level_iterators, value))
    return value
