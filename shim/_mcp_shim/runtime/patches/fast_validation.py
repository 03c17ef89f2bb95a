"""Speeds up the 1.x low-level server, whose `jsonschema.validate` checks the schema itself on every call."""

from functools import partial
from types import ModuleType
from typing import Any

from _mcp_shim.compat import features, symbols
from _mcp_shim.runtime.cache import analyses_by_schema
from _mcp_shim.runtime.listing_cache import is_cached_output_schema
from _mcp_shim.runtime.monkeypatch import NOT_NEEDED, AttributePatch, Patch
from _mcp_shim.schema.encoding import encode_json
from _mcp_shim.schema.traversal import Schema

_checked_schema_hashes: set[int] = set()


def create_patch() -> Patch:
    if not features.VALIDATES_WITH_JSONSCHEMA:
        return NOT_NEEDED
    return Patch([AttributePatch(symbols.lowlevel_module, "jsonschema", _create_jsonschema_proxy())])


def _create_jsonschema_proxy() -> ModuleType:
    """Return a replacement for the `jsonschema` module, for the server's module alone."""
    jsonschema = symbols.lowlevel_module.jsonschema
    proxy = ModuleType("jsonschema")  # with this name, cloudpickle pickles it as the real module
    vars(proxy).update(validate=partial(_validate, jsonschema), __getattr__=partial(getattr, jsonschema))
    return proxy


def _validate(jsonschema: Any, instance: object, schema: Schema, **options: object) -> None:
    encoded_schema = _encode_schema(schema)
    analysis = analyses_by_schema.get(encoded_schema)
    if analysis and analysis.is_known_valid_as_published(instance):
        return
    is_monkeypatched = jsonschema.validate is not jsonschema.validators.validate
    try:
        if options or is_monkeypatched or not encoded_schema:
            jsonschema.validate(instance=instance, schema=schema, **options)
        else:
            _validate_with_checked_schema(jsonschema, instance, schema, hash(encoded_schema))
    except jsonschema.ValidationError:
        raise
    except Exception:
        # An output schema that jsonschema cannot use has been withheld, so no result is validated against it.
        if analysis or not is_cached_output_schema(schema):
            raise


def _encode_schema(schema: Schema) -> bytes:
    """Return the JSON of `schema`, or b"" if it is not serializable."""
    try:
        return encode_json(schema)
    except ValueError:
        return b""


def _validate_with_checked_schema(jsonschema: Any, instance: object, schema: Schema, schema_hash: int) -> None:
    """Do as `jsonschema.validate`, but check each schema against its meta-schema only once."""
    validator_class = jsonschema.validators.validator_for(schema)
    if schema_hash not in _checked_schema_hashes:
        validator_class.check_schema(schema)
        _checked_schema_hashes.add(schema_hash)
    if error := jsonschema.exceptions.best_match(validator_class(schema).iter_errors(instance)):
        raise error
