"""Fast validation with jsonschema-rs. Only a positive result counts: after a negative one, callers ask jsonschema."""

from collections.abc import Callable
from typing import Any, NoReturn, cast

lazy import jsonschema_rs

from _mcp_shim.schema.encoding import round_trip_json
from _mcp_shim.schema.traversal import Schema

type FastValidator = Callable[[object], bool]


def create_fast_validator(schema: Schema) -> FastValidator:
    """Return a predicate that is true only of valid instances. It is always false if jsonschema-rs cannot be used."""
    try:
        validator = jsonschema_rs.validator_for(round_trip_json(schema), validate_formats=False, retriever=_reject_uri)
    except Exception:  # noqa: BLE001  # the library is missing, or rejects the schema
        return lambda _instance: False

    def is_known_valid(instance: object) -> bool:
        try:
            return bool(validator.is_valid(cast(Any, instance)))
        except Exception:  # noqa: BLE001  # each release raises another error for a value that is not JSON
            return False

    return is_known_valid


def _reject_uri(uri: str) -> NoReturn:
    raise LookupError(uri)
