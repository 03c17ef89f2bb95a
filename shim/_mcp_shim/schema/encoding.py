"""Conversion of Python values to JSON."""

import json
from typing import Any

from pydantic_core import to_json, to_jsonable_python


def encode_json(value: object) -> bytes:
    """Return the JSON that the SDK sends for `value`."""
    return to_json(value, inf_nan_mode="null", exclude_none=True)


def round_trip_json(value: object) -> Any:
    """Return what a client receives for `value`."""
    return json.loads(encode_json(value))


def has_json(value: object, expected: object) -> bool:
    """Return whether the SDK's text content for `value` has exactly the JSON values of `expected`."""
    if type(value) is str:
        return value == expected
    try:
        return bool(to_jsonable_python(value, fallback=str) == expected)
    except ValueError, TypeError:
        return False
