"""Speeds up the SDK's schema generators, which run twice for each tool at start-up. They generate the same schemas.

pydantic's own generator is not patched, because other code of the server uses it too.
"""

from types import NoneType
from typing import Any, cast

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from _mcp_shim.compat import symbols
from _mcp_shim.compat.schemas import InputSchemaGenerator, OutputSchemaGenerator
from _mcp_shim.runtime.monkeypatch import AttributePatch, Function, Patch

_JSON_SCALARS = NoneType, bool, int, str  # not `float`, because the JSON of NaN depends on the configuration
_ArgumentsModel: Any = symbols.conversion_module.ArgModelBase


class _MethodTable(dict[Any, Function]):
    """The method of a generator for each type of core schema. pydantic binds all of them for every schema."""

    def __init__(self, generator: GenerateJsonSchema) -> None:
        self._generator = generator

    def __missing__(self, node_type: str) -> Any:
        return getattr(self._generator, f"{node_type.replace('-', '_')}_schema")


class _FastGenerator(GenerateJsonSchema):
    """Its methods are also copied to the SDK's generator, so they cannot use `super()`."""

    def build_schema_type_to_method(self) -> _MethodTable:
        return _MethodTable(self)

    def encode_default(self, dft: object) -> object:
        """Return the JSON value of the default `dft`. pydantic builds a `TypeAdapter` for each, even for None."""
        if type(dft) in _JSON_SCALARS and not self._config.json_encoders:
            return dft
        return GenerateJsonSchema.encode_default(self, dft)


def create_patch() -> Patch:
    _verify_pydantic()
    if InputSchemaGenerator is not GenerateJsonSchema:  # the output generator inherits from it
        return Patch(_create_method_patches(InputSchemaGenerator))
    arguments_patch = AttributePatch(_ArgumentsModel, "model_json_schema", classmethod(_generate_arguments_schema))
    return Patch([*_create_method_patches(OutputSchemaGenerator), arguments_patch])


def _verify_pydantic() -> None:
    """Raise if `_FastGenerator` does not work with this pydantic. A later failure would stop a tool's registration."""
    schema = core_schema.tuple_schema(
        [core_schema.with_default_schema(core_schema.any_schema(), default=default) for default in (None, 1.5)]
    )
    if _FastGenerator().generate(schema) != GenerateJsonSchema().generate(schema):
        raise TypeError("GenerateJsonSchema generates an unexpected schema")


def _create_method_patches(generator_class: type) -> list[AttributePatch]:
    names = "build_schema_type_to_method", "encode_default"
    if any(getattr(generator_class, name) is not getattr(GenerateJsonSchema, name) for name in names):
        raise TypeError(f"{generator_class.__name__} overrides {' or '.join(names)}")
    return [AttributePatch(generator_class, name, getattr(_FastGenerator, name)) for name in names]


def _generate_arguments_schema(model: Any, *args: Any, **kwargs: Any) -> object:
    defaults = {} if args else {"schema_generator": _FastGenerator}
    return cast(Any, super(_ArgumentsModel, model)).model_json_schema(*args, **defaults | kwargs)
