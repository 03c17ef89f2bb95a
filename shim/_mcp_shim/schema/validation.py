"""Validation with jsonschema, which the Python client uses. No remote `$ref` is fetched.

jsonschema is imported on first use, because a 2.x server does not load it and most servers never need it.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, cast

lazy import referencing
lazy from jsonschema import validators

from _mcp_shim.schema.fast_validator import FastValidator, create_fast_validator
from _mcp_shim.schema.traversal import KeyPath, Schema

DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema"
_DIALECT = re.compile(r"https?://json-schema\.org/draft(-0[467]|/2019-09|/2020-12)/schema#?")
_DISCRIMINATING_KEYWORDS = ("type", "const", "enum")  # an error in one suggests that another branch was meant


class Violation(NamedTuple):
    """Where an instance violates its schema. It has no value of the instance."""

    path: KeyPath
    keyword: str
    expected: Any  # the keyword's value
    is_null: bool


def is_valid_instance(schema: Schema, instance: object) -> bool:
    return create_fast_validator(schema)(instance) or find_violation(schema, instance) is None


def find_violation(schema: Schema, instance: object) -> Violation | None:
    """Return the first violation of `schema` in `instance`, or None if it is valid."""
    base_class = validators.validator_for(schema, default=validators.Draft202012Validator)
    validator_class = cast(Any, validators).extend(base_class, {"$ref": _MemoizedRef(base_class.VALIDATORS["$ref"])})
    error = _get_first_error(_create_offline_validator(validator_class, schema).iter_errors(instance))
    if error is None:
        return None
    return Violation(_get_error_path(error), error.validator, error.validator_value, error.instance is None)


class _MemoizedRef:
    """Validates each `$ref` once for each value. Otherwise a recursive union takes exponential time."""

    def __init__(self, validate_reference: Any) -> None:
        self._validate_reference = validate_reference
        self._errors: dict[tuple[str, int], Any] = {}

    def __call__(self, validator: Any, reference: str, value: object, node: Schema) -> Iterator[Any]:
        key = reference, id(value)
        if key not in self._errors:
            self._errors[key] = _get_first_error(self._validate_reference(validator, reference, value, node))
        if error := self._errors[key]:
            yield _copy_error(error)


def _copy_error(error: Any) -> Any:
    """Return a copy of `error`, because jsonschema extends the path of each error that it propagates."""
    return type(error)(
        "",
        path=error.absolute_path,
        validator=error.validator,
        validator_value=error.validator_value,
        instance=error.instance,
        schema=error.schema,
    )


def _get_first_error(errors: Iterator[Any]) -> Any:
    error = next(errors, None)
    return error and _get_deepest_error(error)


def _get_deepest_error(error: Any) -> Any:
    """Return the error of the union branch that matched deepest, which is the branch that was most likely meant."""
    return max(map(_get_deepest_error, error.context), key=_rank_error, default=error)


def _rank_error(error: Any) -> tuple[int, bool]:
    return len(_get_error_path(error)), error.validator not in _DISCRIMINATING_KEYWORDS


def _get_error_path(error: Any) -> KeyPath:
    """Return the path of `error`, which ends with the missing or forbidden key if there is one."""
    keys: list[str] = []
    if error.validator == "required":
        keys = [key for key in error.validator_value if key not in error.instance]
    elif error.validator == "additionalProperties":
        keys = [key for key in error.instance if not _is_declared_property(key, error.schema)]
    return (*error.absolute_path, *keys[:1])


def _is_declared_property(key: str, node: Schema) -> bool:
    patterns = node.get("patternProperties", ())
    return key in node.get("properties", ()) or any(re.search(pattern, key) for pattern in patterns)


def get_dialect(root: Schema) -> str | None:
    """Return the canonical URI of the dialect of `root`, or None if no client knows it."""
    match = _DIALECT.fullmatch(str(root.get("$schema", DRAFT_2020)))
    if match is None:
        return None
    scheme = "https" if match[1].startswith("/") else "http"
    return f"{scheme}://json-schema.org/draft{match[1]}/schema"


def find_meta_schema_violations(schema: object, dialect: str) -> list[KeyPath]:
    """Return the paths at which `schema` violates the meta-schema of `dialect`."""
    if _get_fast_meta_validator(dialect)(schema):
        return []
    errors = _get_meta_validator(dialect).iter_errors(schema)
    return list(dict.fromkeys(tuple(_get_deepest_error(error).absolute_path) for error in errors))


@cache
def _get_fast_meta_validator(dialect: str) -> FastValidator:
    return create_fast_validator({"$schema": dialect, "$ref": dialect})


@cache
def _get_meta_validator(dialect: str) -> Any:
    validator_class = validators.validator_for({"$schema": dialect})
    return _create_offline_validator(validator_class, validator_class.META_SCHEMA)


def _create_offline_validator(validator_class: Any, schema: Schema) -> Any:
    return validator_class(schema, registry=referencing.Registry[Any]())
