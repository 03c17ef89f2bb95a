"""The `format` keyword, which the TypeScript clients enforce and pydantic does not."""

import re

from _mcp_shim.schema.editing import disable_keywords
from _mcp_shim.schema.traversal import Schema

_DATE = "[0-9]{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01])"
_OFFSET = "(?:[Zz]|[+-][0-9]{2}:[0-9]{2})"
_TIME = r"(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?"
# For each format, the other strings that pydantic serializes under it.
_FALLBACK_PATTERNS = {
    "date-time": f"^{_DATE}T{_TIME}$",
    "time": f"^{_TIME}$",
    "duration": "^-?P[0-9.YMWDTHS]+$",
    "uri": "^[A-Za-z][A-Za-z0-9+.-]*:",
    "email": "@",
    "ipv6": "^[0-9a-fA-F.]*:",
}
# The formats of ajv-formats.
ENFORCED_FORMATS = """date uuid ipv4 date-time time duration uri email ipv6 iso-time iso-date-time uri-reference url
    uri-template hostname regex byte int32 json-pointer json-pointer-uri-fragment relative-json-pointer""".split()
# For each format that stays enabled, a pattern that is precise enough to distinguish a value from a placeholder.
_APPROXIMATE_PATTERNS = {
    "date": _DATE,
    "date-time": f"{_DATE}[Tt ]{_TIME}{_OFFSET}",
    "time": _TIME + _OFFSET,
    "uuid": "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    "ipv4": r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}",
    **{name: f".*{_FALLBACK_PATTERNS[name]}.*" for name in ("duration", "uri", "email", "ipv6")},
}
_ALWAYS_SATISFIED_FORMATS = ("date", "uuid", "ipv4")


class ExactFormat(str):
    """The name of a format that every value of the type satisfies, such as `date-time` for `AwareDatetime`."""


def relax_format(node: Schema) -> None:
    """Make the `format` of `node` accept every string that pydantic serializes under it."""
    name = str(node["format"])
    if isinstance(node["format"], ExactFormat):
        node["format"] = name
        return
    if name not in ENFORCED_FORMATS or name in _ALWAYS_SATISFIED_FORMATS:
        return
    if name in _FALLBACK_PATTERNS and node.get("type") == "string" and "anyOf" not in node:
        strict = {"type": "string", "format": node.pop("format")}
        # `properties` does not constrain a string. It makes fastmcp's client still parse the value by its format.
        fallback: Schema = {"pattern": _FALLBACK_PATTERNS[name], "properties": {}}
        node["anyOf"] = [strict, fallback]
    disable_keywords(node, "format")
    if name == "uri":
        disable_keywords(node, "maxLength")  # percent-encoding makes a URL longer


def matches_format(name: object, text: str) -> bool:
    """Return whether `text` is plausibly of the format `name`. It is False for a placeholder such as ""."""
    pattern = _APPROXIMATE_PATTERNS.get(str(name))
    return pattern is None or bool(re.fullmatch(pattern, text))
