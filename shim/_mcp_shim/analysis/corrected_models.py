"""A subclass of the SDK's synthesized model, without that model's defects.

The SDK omits a `TypedDict`'s extra items and its keys that begin with `_`. Such a call works, so those keys must not
fail it now. One that is invalid or not serializable is still omitted.
"""

import json
from types import NoneType
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, Field, ValidationError, WithJsonSchema, create_model
from typing_extensions import is_typeddict

from _mcp_shim.analysis.synthesized_models import ModelDefects
from _mcp_shim.compat.protocols import Metadata


def correct_metadata(metadata: Metadata, source_class: Any, defects: ModelDefects) -> Metadata:
    """Return a copy of `metadata` with the corrected output model, or `metadata` itself if there are no `defects`."""
    if not any(defects):
        return metadata
    model: type[BaseModel] = metadata.output_model
    fields = _create_corrected_fields(model, source_class, defects)
    if defects.extra_items:
        values: Any = Annotated[defects.extra_items, WithJsonSchema({})]  # the original schema does not constrain them
        fields |= {"__pydantic_extra__": dict[str, values], "__cls_kwargs__": {"extra": "allow"}}
    corrected: Any = create_model(model.__name__, __base__=model, __module__=source_class.__module__, **fields)
    if is_typeddict(source_class):
        corrected.model_validate = _create_validate_method(set(model.model_fields))
        corrected.model_dump = _create_dump_method(defects)
    return metadata.model_copy(update={"output_model": corrected})


def _create_corrected_fields(model: type[BaseModel], source_class: Any, defects: ModelDefects) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, annotation in get_type_hints(source_class).items():
        if key in defects.excluded_keys and key in model.model_fields:
            fields[key] = Any, Field(None, exclude=True)
        elif key in defects.underscore_keys:
            fields[_get_field_name(key)] = annotation, Field(default_factory=NoneType, alias=key)
        elif key not in model.model_fields and defects.extra_items:  # or it would be sent as an extra item
            fields[_get_field_name(key)] = Any, Field(None, alias=key, exclude=True)
        elif key in defects.wrongly_required_keys:
            fields[key] = annotation, None
    return fields


def _get_field_name(key: str) -> str:
    """Return a field name for a `key` that begins with `_`. The space prevents a collision with another key."""
    return f"key {key}"


def _create_validate_method(original_keys: set[str]) -> object:
    """Return a `model_validate` that omits each invalid key other than `original_keys`."""

    def model_validate(cls: type[BaseModel], value: Any) -> object:
        validate = cls.__pydantic_validator__.validate_python
        try:
            return validate(value)
        except ValidationError as error:
            invalid_keys = {key for details in error.errors() for key in details["loc"][:1]} - original_keys
            if not invalid_keys:
                raise
            return validate({key: item for key, item in value.items() if key not in invalid_keys})

    return classmethod(model_validate)


def _create_dump_method(defects: ModelDefects) -> object:
    """Return a `model_dump` that omits absent keys, and each added key that is not serializable."""
    added_names = set(map(_get_field_name, defects.underscore_keys))
    invalid_when_absent = defects.non_nullable_keys | defects.wrongly_required_keys

    def model_dump(self: BaseModel, **options: Any) -> dict[str, Any]:
        omitted = type(self).model_fields.keys() - self.model_fields_set
        if omitted.isdisjoint(invalid_when_absent):
            omitted &= added_names  # the SDK's nulls are valid here, so they stay
        omitted |= {name for name in added_names - omitted if not _is_serializable(self, name, allow_nan=False)}
        omitted |= {key for key in self.model_extra or () if not _is_serializable(self, key, allow_nan=True)}
        return BaseModel.model_dump(self, exclude=omitted, **options)

    return model_dump


def _is_serializable(instance: BaseModel, name: str, *, allow_nan: bool) -> bool:
    """Return whether JSON can represent a field. NaN is sent as null, which only an unconstrained schema accepts."""
    try:
        value = BaseModel.model_dump(instance, mode="json", include={name})
        json.dumps(value, allow_nan=allow_nan, ensure_ascii=False).encode()
    except ValueError, TypeError:
        return False
    return True
