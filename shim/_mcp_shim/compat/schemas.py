"""How the installed SDK release derives a tool's schemas from its signature."""

import inspect
from collections.abc import Callable
from typing import Any

from pydantic import PydanticUserError, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from _mcp_shim.compat import features, symbols
from _mcp_shim.compat.protocols import Metadata, Tool
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.schema.editing import wrap_schema
from _mcp_shim.schema.traversal import Schema

OutputSchemaGenerator: type = symbols.conversion_module.StrictJsonSchema
InputSchemaGenerator: type[GenerateJsonSchema] = (
    symbols.conversion_module.UntitledJsonSchema if features.OMITS_TITLES else GenerateJsonSchema
)


def get_signature(function: Callable[..., object]) -> inspect.Signature:
    """Return the signature of `function` as the SDK reads it, with string annotations evaluated."""
    return inspect.signature(function, eval_str=True)


def get_return_annotation(function: Callable[..., object]) -> object:
    return get_signature(function).return_annotation


def get_output_type(metadata: Metadata) -> object:
    """Return the type that the SDK validates a returned value against."""
    model = metadata.output_model
    return model.model_fields["result"].annotation if metadata.wrap_output else model


def get_original_output_schema(tool: Tool) -> Schema | None:
    """Return the output schema that the unpatched SDK lists. One that was assigned to `tool` has priority."""
    schema: Schema | None = tool.__dict__.get("output_schema", tool.fn_metadata.output_schema)
    return schema


def get_original_input_schema(tool: Tool) -> Schema:
    schema: Schema = tool.__dict__["parameters"]
    return schema


def adapt_to_legacy_session(schema: Schema) -> Schema:
    """Return the output schema `schema` as the unpatched SDK lists it in a legacy session."""
    return wrap_schema(schema) if features.WRAPS_NON_OBJECT_ROOTS and schema.get("type") != "object" else schema


def is_synthesized_model(model: object) -> bool:
    """Return whether the SDK created the output model `model` for a return type that is not a model."""
    return getattr(model, "__module__", None) == symbols.conversion_module.__name__


def get_output_adapter(metadata: Any) -> TypeAdapter[Any]:
    """Return the SDK's adapter of the output model. There is one from 2.1."""
    adapter: TypeAdapter[Any] = metadata._output_adapter(metadata.output_model)
    return adapter


def get_output_core_schema(metadata: Metadata) -> CoreNode:
    if features.USES_TYPE_ADAPTERS:
        return get_output_adapter(metadata).core_schema
    core_schema: CoreNode = metadata.output_model.__pydantic_core_schema__
    return core_schema


def derive_output_schema(metadata: Metadata, generator: type[GenerateJsonSchema]) -> Schema:
    """Return the output schema that the SDK would derive with `generator`."""
    if features.USES_TYPE_ADAPTERS:
        schema = get_output_adapter(metadata).json_schema(schema_generator=generator)
    else:
        schema = metadata.output_model.model_json_schema(schema_generator=generator)
    if metadata.wrap_output and features.OMITS_TITLES:
        schema.pop("title", None)
    if features.INLINES_ROOT_REFERENCE:
        schema = symbols.conversion_module._inline_root_ref(schema)
    return schema


def derive_input_schema(metadata: Metadata) -> Schema:
    schema = metadata.arg_model.model_json_schema(by_alias=True, schema_generator=InputSchemaGenerator)
    if features.OMITS_TITLES:
        schema.pop("title", None)
    return schema


def can_derive_output_schema(annotation: object) -> bool:
    """Return whether the unpatched SDK derives an output schema for a tool that returns `annotation`."""

    def tool() -> None: ...

    tool.__annotations__["return"] = annotation
    try:
        return symbols.conversion_module.func_metadata(tool).output_schema is not None
    except PydanticUserError:
        return False
