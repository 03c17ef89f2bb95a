"""The corrected output schema of one tool, in the form for each era of the protocol."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic_core import to_json

from _mcp_shim.analysis.corrected_models import correct_metadata
from _mcp_shim.analysis.shared_corrections import Correction, get_shared_correction
from _mcp_shim.analysis.synthesized_models import ModelDefects, find_model_defects, find_source_class
from _mcp_shim.compat import features
from _mcp_shim.compat.protocols import Metadata
from _mcp_shim.compat.schemas import OutputSchemaGenerator, derive_output_schema
from _mcp_shim.introspection import core_schema as core
from _mcp_shim.schema.editing import wrap_schema
from _mcp_shim.schema.portable import make_portable
from _mcp_shim.schema.relaxed_generator import combine_generators
from _mcp_shim.schema.traversal import Schema, flatten_alternatives, get_assertions, get_declared_types


class OutputSchemas(NamedTuple):
    original: Schema
    modern: Schema  # for sessions from 2026-07-28
    legacy: Schema  # for older sessions, where structured content must be an object
    wraps_objects: bool  # whether a legacy session gets even an object inside {"result": ...}
    metadata: Metadata  # the tool's own, or a copy with the corrected model that these schemas describe
    source_class: object  # the returned class, if the SDK synthesized the output model from it
    defects: ModelDefects
    correction: Correction  # this reference keeps it available to other tools

    @property
    def published(self) -> Schema:
        """The value of `Tool.output_schema`, which is read before the session is known."""
        return self.modern if self.wraps_objects and features.HAS_MODERN_SESSIONS else self.legacy


def build_output_schemas(function: Callable[..., object], metadata: Metadata, generator: type) -> OutputSchemas | None:
    """Return the corrected schemas of a tool, or None if it has no output schema or the user built or edited it."""
    original = metadata.output_schema
    if original is None or metadata.output_model is None:
        return None
    source_class = find_source_class(function, metadata)
    defects = find_model_defects(source_class, original)
    corrected_metadata = correct_metadata(metadata, source_class, defects)
    is_dump_overridden = core.overrides_dump(metadata.output_model)
    generator = combine_generators(generator, OutputSchemaGenerator, is_dump_overridden=is_dump_overridden)

    def correct_schema() -> Schema | None:
        generated = derive_output_schema(corrected_metadata, generator)
        portable = make_portable(generated, defects.non_nullable_keys | defects.wrongly_required_keys)
        return portable if _is_derived(original, [portable, generated], metadata) else None

    correction, schema = get_shared_correction(metadata, original, generator, correct_schema)
    if schema is None:
        return None
    if to_json(schema) == to_json(original):
        schema = original
    wraps_objects = schema.get("type") != "object" and not _is_sent_unwrapped(original)
    legacy = wrap_schema(schema) if wraps_objects else _ensure_object_root(schema)
    is_always_object = not wraps_objects and get_declared_types(schema, schema) == {"object"}
    modern = legacy if is_always_object else schema
    return OutputSchemas(original, modern, legacy, wraps_objects, corrected_metadata, source_class, defects, correction)


def _is_derived(original: Schema, candidates: list[Schema], metadata: Metadata) -> bool:
    """Return whether `original` is unedited. It often equals one of `candidates`, which saves generating it again."""
    encoded = to_json(original)
    if encoded in map(to_json, candidates):
        return True
    return encoded == to_json(derive_output_schema(metadata, OutputSchemaGenerator))


def _is_sent_unwrapped(original: Schema) -> bool:
    """Return whether the unpatched SDK sends an object of this schema unwrapped. The shim must do the same."""
    roots = [original] if features.WRAPS_NON_OBJECT_ROOTS else flatten_alternatives(original, original)
    return [root.get("type") for root in roots] == ["object"]


def _ensure_object_root(schema: Schema) -> Schema:
    if schema.get("type") == "object":
        return schema
    root: Schema = {"type": "object", **schema}
    if "$ref" in schema:
        root["allOf"] = [{"$ref": root.pop("$ref")}]
    if "anyOf" in schema and get_declared_types(schema, schema) != {"object"}:
        # A serializer may return a value that is not an object, and only such a value is wrapped.
        root["anyOf"] = [*schema["anyOf"], wrap_schema(get_assertions(schema))]
    return root
