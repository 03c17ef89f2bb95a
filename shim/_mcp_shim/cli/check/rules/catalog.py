"""Every rule of `check`. The ids are public, and `python tasks.py generate` writes the manual's table from them."""

from typing import NamedTuple

from _mcp_shim.cli.check.models import SHIM_CANNOT_FIX, SHIM_FIXES, Diagnostic, Effect, Severity, ShimAction


class Rule(NamedTuple):
    id: str
    severity: Severity
    effect: Effect
    shim_action: ShimAction
    message: str  # this and the fix are templates for `str.format`
    suggested_fix: str

    def create(self, field: str = "", **details: object) -> Diagnostic:
        message, suggested_fix = self.message.format(**details), self.suggested_fix.format(**details)
        return Diagnostic(self.id, self.severity, self.effect, message, suggested_fix, self.shim_action, field)


RULES: dict[str, Rule] = {}


def _define(
    rule_id: str,
    message: str,
    suggested_fix: str,
    effect: Effect = "fails some calls",
    shim_action: ShimAction = SHIM_FIXES,
    severity: Severity = "error",
) -> Rule:
    rule = RULES[rule_id] = Rule(rule_id, severity, effect, shim_action, message, suggested_fix)
    return rule


def _define_protocol_rule(rule_id: str, message: str, suggested_fix: str, effect: Effect = "loses the listing") -> Rule:
    return _define(rule_id, message, suggested_fix, effect, SHIM_CANNOT_FIX)


_REMOVE_FORMAT = 'annotate the type with `WithJsonSchema({{"type": "string"}})`, which keeps its validation'
_USE_VALIDATOR = "remove the constraint, and check the value in a validator"
_USE_ASSIGNMENT = "define the alias with a plain assignment, `Name = ...`, without `type`"
_USE_PUBLIC_MODEL = "annotate it with a model that the table does not derive from, and return its `model_validate(row)`"
_USE_STANDARD_FORM = "give it the form that JSON Schema 2020-12 defines"

# A keyword of the output schema rejects a value of the return type.

NAIVE_DATETIME = _define(
    "naive-datetime",
    "JSON Schema format `date-time` requires a UTC offset, which a `datetime` can lack",
    "use `AwareDatetime`, and give each value a time zone",
)
FORMAT_RULES = {
    "date-time": NAIVE_DATETIME,
    "time": _define("naive-time", "format `time` requires a UTC offset, which a `time` can lack", _REMOVE_FORMAT),
    "duration": _define(
        "duration-format", "format `duration` rejects a negative or fractional `timedelta`", _REMOVE_FORMAT
    ),
    "uri": _define("url-format", "format `uri` rejects a URL with a character such as `[`", _REMOVE_FORMAT),
    "email": _define("email-format", "format `email` rejects an address with a non-ASCII letter", _REMOVE_FORMAT),
    "ipv6": _define("ipv6-format", "format `ipv6` rejects an address with a scope, such as `%eth0`", _REMOVE_FORMAT),
    "regex": _define("regex-format", "format `regex` rejects a pattern that JavaScript cannot compile", _REMOVE_FORMAT),
}
DECLARED_FORMAT = _define(
    "declared-format", "clients enforce the declared format `{name}`, and pydantic does not", "remove the format"
)
NON_PORTABLE_PATTERN = _define(
    "non-portable-pattern", r"in JavaScript, `\w`, `\s` and `.` match fewer characters than in pydantic", _USE_VALIDATOR
)
FLOAT_MULTIPLE_OF = _define(
    "float-multiple-of", "clients divide exactly, so 0.3 is not a multiple of 0.1", _USE_VALIDATOR
)
SERIALIZED_CONSTRAINT = _define(
    "serialized-constraint",
    "`{keyword}` is validated on the Python value, and {serialized} can violate it",
    _USE_VALIDATOR,
)
UNSAFE_INTEGER_BOUND = _define(
    "unsafe-integer-bound",
    "JavaScript rounds integers above 2**53, so a value can equal the exclusive bound",
    "use `ge=` or `le=`",
)
FLAG_ENUM = _define(
    "flag-enum",
    "the schema lists single members of a `Flag`, and they can be combined",
    "declare the field as `int`, and give it the flag's value",
)
SECRET_SET = _define("secret-set", "secrets are all serialized as one mask, which violates `uniqueItems`", "use a list")
NON_STRING_KEYS = _define(
    "non-string-keys",
    "JSON keys are strings, and the schema requires another type",
    "declare the keys as `str`, and convert each one",
)
NONE_DEFAULT = _define(
    "none-default", "the default is None, which the schema does not allow", "declare it as `X | None`"
)
INVALID_DEFAULT = _define(
    "invalid-default", "the default is not valid for the field's type", "change the default to a valid value"
)
SERIALIZED_TYPE = _define(
    "serialized-type",
    "the value can be serialized as another type than the schema's",
    "declare the field with the serialized type, and convert the value before you return it",
)
EXCLUDED_REQUIRED_FIELD = _define(
    "excluded-required-field", "the field is excluded from the result, and the schema requires it", "give it a default"
)
ALIAS_MISMATCH = _define(
    "alias-mismatch",
    "the schema requires the field under its validation alias, and it is sent under another name",
    "remove its aliases, or use `alias=` alone",
)
FORBIDDEN_FIELD = _define(
    "forbidden-field",
    'the field is computed or renamed, so the schema of a model with `extra="forbid"` rejects it',
    "make it an ordinary field with one name",
)

# The SDK converts the return type wrongly.

EXHAUSTED_ITERATOR = _define(
    "exhausted-iterator",
    "the text content exhausts the iterator, so the structured content is empty",
    "use a list",
    "loses data",
)
TYPED_DICT_NULL = _define(
    "typed-dict-null", "an absent key is sent as null, which its type does not allow", "declare it as `X | None`"
)
QUOTED_NOT_REQUIRED = _define(
    "quoted-not-required",
    "the SDK ignores `NotRequired` in a string annotation, and requires the key",
    "declare it as `NotRequired[X | None]`, without quotes or `from __future__ import annotations`",
)
UNDERSCORE_KEY = _define(
    "underscore-key",
    "the SDK omits a key that begins with an underscore",
    "return a `BaseModel` whose field has this key as its alias",
    "loses data",
)
EXTRA_ITEMS = _define(
    "extra-items",
    "the SDK omits the keys under `extra_items`",
    "put those keys under one key that is declared as a `dict`",
    "loses data",
)
IGNORED_EXCLUDE = _define(
    "ignored-exclude",
    "the SDK ignores `exclude=True` in this kind of class",
    "return a `BaseModel` instance whose field has `exclude=True` and a default",
    "gets excluded data",
)
DUPLICATE_MEDIA = _define(
    "duplicate-media",
    "each image or audio block is sent again as structured content, which Codex shows as base64 text",
    "return it from a tool that has `structured_output=False` and returns no model with hidden fields",
    "gets an image twice",
)
TABLE_SUBCLASS = _define(
    "table-subclass",
    "the table `{table}` derives from `{model}`, so a returned row is sent with {fields}",
    _USE_PUBLIC_MODEL,
    "gets undeclared fields",
    SHIM_CANNOT_FIX,
)
RESOURCE_TABLE_SUBCLASS = _define(
    "resource-table-subclass",
    TABLE_SUBCLASS.message,
    _USE_PUBLIC_MODEL,
    "gets undeclared fields",
    SHIM_CANNOT_FIX,
    "warning",
)
REPR_RESULT = _define(
    "repr-result",
    "pydantic cannot serialize `{name}`, so the text content is its `repr`",
    "return a `BaseModel`, a dataclass or a `dict`",
    "loses data",
    SHIM_CANNOT_FIX,
    "warning",
)
MISSING_OUTPUT_SCHEMA = _define(
    "missing-output-schema",
    "the SDK cannot derive a schema from `{name}`, so the tool has no structured content",
    "remove `slots=True`, or return a `BaseModel` whose fields all have a JSON Schema",
    "loses data",
    SHIM_CANNOT_FIX,
    "warning",
)

# The SDK reads a handler's signature wrongly.

ALIASED_CONTEXT = _define(
    "aliased-context",
    "the SDK does not expand a `type` alias, so it takes the `Context` for an argument",
    _USE_ASSIGNMENT,
)
ALIASED_RESOLVE = _define(
    "aliased-resolve",
    "the SDK does not expand a `type` alias, so the resolver never runs and the client sets the value",
    _USE_ASSIGNMENT,
    "can set a resolved parameter",
)
ALIASED_RETURN_TYPE = _define(
    "aliased-return-type",
    "the SDK does not expand a `type` alias, so it validates `{name}` as structured content",
    _USE_ASSIGNMENT,
)
ALIASED_RESULT_UNION = _define(
    "aliased-result-union",
    "the SDK does not support `CallToolResult` in a union, and a `type` alias hides this until a call returns one",
    "annotate the tool with `CallToolResult` alone, and always return one",
    shim_action=SHIM_CANNOT_FIX,
)
MEDIA_RETURN_TYPE = _define(
    "media-return-type",
    "the SDK cannot derive a schema from a type that contains `Image` or `Audio`, so the server does not start",
    "register the tool with `structured_output=False`",
    "loses the listing",
)
PARAMETER_ALIAS = _define(
    "parameter-alias",
    "the SDK passes the argument as `{alias}`, so every call fails",
    "remove the alias, or use SDK 2.4 or later",
)
CONTEXT_TYPE_ARGUMENTS = _define(
    "context-type-arguments",
    "`Context` has too few type arguments for SDK 1.x, so the server does not start",
    "write `Context` without type arguments",
    "loses the listing",
)
GENERIC_CONTEXT = _define(
    "generic-context",
    "a prompt or template gets a copy of `Context[...]` without the request, and fails if it uses the request",
    "write `Context` without type arguments",
    severity="warning",
)
DECODED_STRING = _define(
    "decoded-string",
    'the SDK decodes a string argument such as "[1]" as JSON, which then fails validation',
    'declare the parameter as `str`, with "" as its default if it is optional',
    severity="warning",
)

# A client rejects a schema in the listing. The shim's action depends on who built the schema.

NON_OBJECT_ROOT = _define_protocol_rule(
    "non-object-root",
    '`outputSchema.type` is {actual}, and clients before protocol 2026-07-28 require "object"',
    "put the value in a field of a model that is not recursive",
)
INVALID_PATTERN = _define_protocol_rule(
    "invalid-pattern",
    "{client} cannot compile `{keyword}` in `outputSchema`",
    "use only syntax that Python and JavaScript share",
)
INVALID_KEYWORD = _define_protocol_rule(
    "invalid-keyword", "a client cannot compile `{keyword}` in `outputSchema`", _USE_STANDARD_FORM
)
UNSUPPORTED_KEYWORD = _define_protocol_rule(
    "unsupported-keyword", "a client does not support this `{keyword}` in `outputSchema`", "remove it"
)
INVALID_REQUIRED = _define_protocol_rule(
    "invalid-required",
    "a client cannot compile `required` in `outputSchema`",
    "make it a list of unique names, on the object that has them",
)
INVALID_IDENTIFIER = _define_protocol_rule(
    "invalid-identifier",
    "`outputSchema` has an invalid or duplicate `$id` or `$anchor`",
    "give each subschema a valid identifier of its own, or none",
)
UNRESOLVED_REFERENCE = _define_protocol_rule(
    "unresolved-reference",
    "a client cannot resolve `$ref` in `outputSchema`",
    "point it at a definition inside the schema",
)
TUPLE_ITEMS = _define_protocol_rule(
    "tuple-items",
    "the TypeScript 1.x client ignores `prefixItems`, and validates those elements against `items`",
    "remove `items`, and limit the length with `maxItems`",
    "fails some calls",
)
INPUT_ARRAY_ITEMS = _define_protocol_rule(
    "input-array-items",
    "VS Code rejects an input array whose `items` is {actual}",
    'use a list in place of a tuple, or set `"items": {{}}`',
)
INPUT_ENUM = _define_protocol_rule(
    "input-enum",
    "VS Code rejects an input `enum` that is empty or repeats a value",
    "list at least one value, and each only once",
)
INVALID_INPUT_SCHEMA = _define_protocol_rule(
    "invalid-input-schema",
    "Claude Code drops the tool, because `inputSchema.{path}` is not valid in JSON Schema 2020-12",
    _USE_STANDARD_FORM,
    "loses the tool",
)
ARGUMENT_NAME = _define_protocol_rule(
    "argument-name",
    "Claude Code drops a tool that has an argument named {name}",
    "name it with 1 to 64 ASCII letters, digits, `_`, `.` and `-`",
    "loses the tool",
)
INVALID_HEADER = _define_protocol_rule(
    "invalid-header",
    "a client of protocol 2026-07-28 drops the tool, because `x-mcp-header` {reason}",
    "give a unique header name only to a property of type string, integer or boolean, without null",
    "loses the tool",
)

# A client rejects a message.

INVALID_MESSAGE = _define_protocol_rule("invalid-message", "`{key}` is {actual}", "make it {expected}")
MISSING_CAPABILITY = _define_protocol_rule(
    "missing-capability",
    "`capabilities.tools` is missing, so a client does not list the tools",
    'add `"tools": {{}}` to the capabilities',
)
NON_FINITE_NUMBER = _define_protocol_rule(
    "non-finite-number", "`{key}` is {actual}, which is not JSON", "send a finite number"
)
LONE_SURROGATE = _define_protocol_rule(
    "lone-surrogate", "`{key}` has a lone surrogate, which the Python client cannot parse", "send complete characters"
)
TOO_MANY_PAGES = _define_protocol_rule(
    "too-many-pages",
    "the listing has {count} pages, and the TypeScript 2.x client reads at most 64",
    "put more tools on a page",
)
LINE_TOO_LONG = _define_protocol_rule(
    "line-too-long",
    "a message is longer than 10 MiB, so the TypeScript clients close the stdio connection",
    "shorten the descriptions and schemas, or put fewer tools on a page",
)
LISTING_ERROR = _define_protocol_rule(
    "listing-error",
    "the server {error}",
    "answer `tools/list` without an error; the server's stderr may have the cause",
)
STRAY_STDOUT = _define_protocol_rule(
    "stray-stdout",
    "the server wrote something other than JSON-RPC to stdout: {line}",
    "write logs to stderr",
    "gets a stray line",
)
