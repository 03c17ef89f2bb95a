"""Iterators in a validated value. pydantic validates an `Iterable` lazily, and redaction needs its items again."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from itertools import islice
from typing import Any

from pydantic import BaseModel

from _mcp_shim.runtime.iterators import get_container_members, is_container_class, is_iterator


class ReplayIterator:
    """An iterator that keeps the items of another, and starts again after its last one."""

    def __init__(self, source: Iterator[object]) -> None:
        self.items: list[object] = []
        self._source = source
        self._index = 0

    def __iter__(self) -> Iterator[object]:
        return self

    def __next__(self) -> object:
        if self._index == len(self.items):
            self.items += islice(self._source, 1)
            if self._index == len(self.items):
                self._index = 0
                raise StopIteration
            make_iterators_replayable(self.items[-1])
        self._index += 1
        return self.items[self._index - 1]


def make_iterators_replayable(validated: object) -> None:
    """Replace each iterator in `validated` with a `ReplayIterator`, in place."""
    pending: list[Any] = [validated]
    seen: set[int] = set()
    for value in pending:
        cls: Any = value.__class__
        if id(value) in seen or not (issubclass(cls, BaseModel) or is_container_class(cls)):
            continue
        seen.add(id(value))
        container: Any = getattr(value, "__dict__", {}) if issubclass(cls, BaseModel) or is_dataclass(cls) else value
        for key, member in get_container_members(container).items():
            if not is_iterator(member):
                pending.append(member)
            elif hasattr(container, "__setitem__") and not isinstance(member, ReplayIterator):
                container[key] = ReplayIterator(member)
