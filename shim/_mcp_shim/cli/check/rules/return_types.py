"""The rules for a handler's return annotation as a whole."""

import enum
import inspect
from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any, is_protocol

from pydantic import BaseModel, PydanticSchemaGenerationError, TypeAdapter
from typing_extensions import is_typeddict

from _mcp_shim.analysis.media import can_return, get_block_types
from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.cli.check.models import SHIM_CANNOT_FIX, SHIM_FIXES, Diagnostic
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.cli.check.rules.catalog import Rule
from _mcp_shim.compat import symbols
from _mcp_shim.compat.schemas import can_derive_output_schema, get_output_type

# The SDK serializes instances of these and of their subclasses, or sends them as content blocks.
_SERIALIZABLE_CLASSES: tuple[Any, ...] = str, bytes, int, float, dict, list, tuple, set, frozenset, Iterator, enum.Enum


def check_return_annotation(analysis: ToolAnalysis, annotation: object) -> Iterator[Diagnostic]:
    """Yield the diagnostics of an SDK tool that do not concern one field."""
    has_media = analysis.schemas and can_return(get_output_type(analysis.corrected_metadata), symbols.MEDIA_BLOCKS)
    if has_media and not can_return(annotation, symbols.CALL_TOOL_RESULT):
        yield catalog.DUPLICATE_MEDIA.create()._replace(
            shim_action=SHIM_FIXES if analysis.drops_schema else SHIM_CANNOT_FIX
        )
    yield from check_table_subclasses(annotation, catalog.TABLE_SUBCLASS)
    classes = list(
        dict.fromkeys(member.type for member in get_block_types(annotation) if isinstance(member.type, type))
    )
    if repr_classes := list(filter(_is_sent_as_repr, classes)):
        yield from (catalog.REPR_RESULT.create(name=cls.__name__) for cls in repr_classes)
    elif analysis.original_schema is None and (cls := _find_class_without_schema(annotation, classes)):
        yield catalog.MISSING_OUTPUT_SCHEMA.create(name=cls.__name__)


def check_table_subclasses(annotation: object, rule: Rule) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each SQLModel table that adds fields to a model of `annotation`."""
    for model in dict.fromkeys(member.type for member in get_block_types(annotation) if member.is_subclass(BaseModel)):
        if model.model_config.get("extra") == "forbid":
            continue
        for table in _iter_derived_tables(model):
            names = [name for name, field in table.model_fields.items() if not field.exclude]
            if fields := ", ".join(repr(name) for name in names if name not in model.model_fields):
                yield rule.create(table=table.__name__, model=model.__name__, fields=fields)


def _iter_derived_tables(model: Any) -> Iterator[Any]:
    for subclass in model.__subclasses__():
        yield from [subclass] if subclass.model_config.get("table") else _iter_derived_tables(subclass)


def _is_sent_as_repr(cls: Any) -> bool:
    """Return whether the SDK falls back to `str()` for an instance, and the class does not define what that gives."""
    is_abstract = cls in (object, inspect.Signature.empty) or inspect.isabstract(cls) or is_protocol(cls)
    if is_abstract or _is_record_class(cls) or issubclass(cls, (*_SERIALIZABLE_CLASSES, *symbols.MEDIA_HELPERS)):
        return False
    try:
        TypeAdapter[Any](cls)
    except PydanticSchemaGenerationError:
        return cls.__str__ is object.__str__
    return False


def _is_record_class(cls: Any) -> bool:
    return issubclass(cls, BaseModel) or is_dataclass(cls) or is_typeddict(cls)


def _find_class_without_schema(annotation: object, classes: list[Any]) -> Any:
    """Return the record class of a tool that would have no output schema even with the default `structured_output`."""
    content_classes = (
        *symbols.CONTENT_BLOCKS,
        *symbols.MEDIA_HELPERS,
        symbols.CALL_TOOL_RESULT,
        symbols.INPUT_REQUIRED_RESULT,
    )
    records = list(filter(_is_record_class, classes))
    if not records or can_return(annotation, content_classes):
        return None
    return None if can_derive_output_schema(annotation) else records[0]
