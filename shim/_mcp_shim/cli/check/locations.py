"""The source locations of handlers and of the fields of their return types."""

import ast
import inspect
import os
import sys
from collections.abc import Collection, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, cast, get_origin

from typing_extensions import is_typeddict

from _mcp_shim.cli.check.models import Location
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.introspection.positions import Position, Record, create_root_position
from _mcp_shim.schema.traversal import KeyPath, Schema


def locate_handler(function: Any) -> Location | None:
    """Return the `def` line of `function`, which may be decorated, a `partial` or a callable object."""
    function = inspect.unwrap(function)
    if isinstance(function, partial):
        return locate_handler(cast(Any, function).func)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    if code is None or not os.path.isfile(code.co_filename):
        return None
    definition = _index_definitions(code.co_filename).get(code.co_firstlineno)
    return Location(os.path.abspath(code.co_filename), definition.lineno if definition else code.co_firstlineno)


class FieldLocator:
    """Finds the definition of the field at a path in an output schema."""

    def __init__(self, core_schema: CoreNode, source_class: object = None) -> None:
        """`source_class` is the class that the root model was synthesized from, if it was."""
        self._root = create_root_position(core_schema)
        self._source_class = source_class

    def locate_field(self, path: KeyPath, owner_schema: Schema | None = None) -> Location | None:
        """Return the field's location. `owner_schema`, that of its object, selects among the members of a union."""
        positions = [self._root]
        owners: list[tuple[Record, str]] = []
        for key in map(str, path):
            records = [record for position in positions for record in _iter_records(position, set())]
            owners = [(record, key) for record in records if key in record.fields_by_key or key in record.computed_keys]
            fields = [record.fields_by_key[key] for record, _ in owners if key in record.fields_by_key]
            positions = [field.position for field in fields] or positions  # fastmcp's wrapper is not in the type
        if not owners:
            return None
        record, key = max(owners, key=lambda owner: _rank_record(owner[0], owner_schema or {}))
        is_synthesized = self._source_class is not None and record in self._root.records
        field = record.fields_by_key.get(key)
        return locate_attribute(
            self._source_class if is_synthesized else record.cls, [field.name if field else key, key]
        )


def _iter_records(position: Position, seen: set[object]) -> Iterator[Record]:
    """Yield the records at `position` and inside its containers. `seen` ends the search in a recursive alias."""
    if position.is_transparent or position.identity in seen:
        return
    seen.add(position.identity)
    yield from position.records
    children = [record.root for record in position.records if record.root]
    children += [position.keys, position.values] if position.allows_mapping else []
    for child in children + position.item_positions:
        yield from _iter_records(child, seen)


def _rank_record(record: Record, schema: Schema) -> tuple[bool, bool]:
    has_all_keys = schema.get("properties", {}).keys() <= record.fields_by_key.keys()
    return schema.get("title") == record.cls.__name__, has_all_keys


def locate_attribute(cls: Any, names: Collection[str]) -> Location | None:
    """Return where `cls` or one of its bases declares a field or a property with one of `names`."""
    for base in _iter_bases(cls):
        file = getattr(sys.modules.get(base.__module__), "__file__", None) or ""
        definition = (
            _index_definitions(file).get(base.__dict__.get("__firstlineno__", 0)) if os.path.isfile(file) else None
        )
        for statement in definition.body if definition else ():
            name = (
                ast.unparse(statement.target)
                if isinstance(statement, ast.AnnAssign)
                else getattr(statement, "name", "")
            )
            if name in names:
                return Location(os.path.abspath(file), statement.lineno, f"{base.__name__}.{name}")
    return None


def _iter_bases(cls: Any) -> Iterator[Any]:
    """Yield `cls` and its ancestors. Those of a `TypedDict` are not in its MRO."""
    if not is_typeddict(cls):
        yield from getattr(cls, "__mro__", ())
        return
    yield cls
    for base in getattr(cls, "__orig_bases__", ()):
        yield from _iter_bases(get_origin(base) or base)


@cache
def _index_definitions(file: str) -> dict[int, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef]:
    """Return the classes and functions of `file` by their first line, which is that of their first decorator."""
    try:
        nodes = ast.walk(ast.parse(Path(file).read_bytes()))
    except OSError, SyntaxError, ValueError:  # it is unreadable, or compiled
        return {}
    definitions = [node for node in nodes if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)]
    return {min(part.lineno for part in (node, *node.decorator_list)): node for node in definitions}
