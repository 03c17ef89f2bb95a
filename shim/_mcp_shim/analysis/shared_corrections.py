"""Corrected schemas that tools with the same return type share, so that each is generated once.

An entry is found by the original schema, and used only if the core schemas are equal too. Those two are all that a
correction depends on, so no entry can be stale. An entry is freed with the last tool that has it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from pydantic_core import to_json

from _mcp_shim.compat.protocols import Metadata
from _mcp_shim.compat.schemas import get_output_core_schema, is_synthesized_model
from _mcp_shim.schema.portable import copy_as_json
from _mcp_shim.schema.traversal import Schema


@dataclass(frozen=True)
class Correction:
    core_parts: object  # the parts of the core schema that do not have the tool's name
    schema: Schema | None  # None if the original was edited. Each tool gets a copy, because users can edit theirs.


_corrections = WeakValueDictionary[tuple[type, bytes], Correction]()


def get_shared_correction(
    metadata: Metadata, original: Schema, generator: type, correct: Callable[[], Schema | None]
) -> tuple[Correction, Schema | None]:
    """Return an entry that the caller must keep, and the result of `correct`, which is called only for a new type."""
    core_schema = get_output_core_schema(metadata)
    core_parts: object = core_schema
    own_title: Schema = {}
    if metadata.wrap_output and is_synthesized_model(metadata.output_model):
        # The SDK names its wrapper model after the tool.
        wrapper = core_schema["schema"] if core_schema["type"] == "definitions" else core_schema
        core_parts = wrapper["schema"]["fields"], core_schema.get("definitions")
        if original.get("title") == metadata.output_model.__name__:
            own_title = {"title": original["title"]}
    key = generator, to_json(original | dict.fromkeys(own_title))
    correction = _corrections.get(key)
    if correction is None or not _are_equal(correction.core_parts, core_parts):
        correction = _corrections[key] = Correction(core_parts, correct())
    return correction, correction.schema and copy_as_json(correction.schema) | own_title


def _are_equal(first: object, second: object) -> bool:
    try:
        return first == second
    except Exception:  # noqa: BLE001  # a default can be any object, such as an array
        return False
