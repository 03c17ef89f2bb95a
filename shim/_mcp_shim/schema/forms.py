"""The fields of an elicitation form, in the subset of JSON Schema that the MCP specification allows there."""

from pydantic.json_schema import GenerateJsonSchema

from _mcp_shim.introspection.containers import is_object
from _mcp_shim.schema.traversal import Schema, resolve_reference

_STRING_FORMATS = (None, "date", "date-time", "email", "uri")


def render_form_fields(schema: Schema, *, allows_arrays: bool) -> dict[str, Schema]:
    """Return each property of the model schema `schema` that has a valid form field, in that form.

    `allows_arrays` says whether the SDK can read the answer to a multi-select field.
    """
    fields = {key: _render_field(key, field, schema) for key, field in schema["properties"].items()}
    return {key: field for key, field in fields.items() if _is_valid_field(field, allows_arrays=allows_arrays)}


def _render_field(key: str, original: Schema, root: Schema) -> Schema:
    """Return the field without null and with its choices inlined. In a form, an optional field is not required."""
    field = {keyword: value for keyword, value in original.items() if (keyword, value) != ("default", None)}
    members = [member for member in field.get("anyOf", ()) if member != {"type": "null"}]
    if len(members) == 1:
        del field["anyOf"]
        field = members[0] | field
    rendered = (
        field | {"items": _inline_choices(field["items"], root)} if "items" in field else _inline_choices(field, root)
    )
    if rendered != field:
        rendered.setdefault("title", GenerateJsonSchema().get_title_from_name(key))
    return rendered


def _inline_choices(node: Schema, root: Schema) -> Schema:
    """Return `node` with the strings of its enum or its single `Literal` under `enum`."""
    target = (resolve_reference(node, root) if is_object(node) and "$ref" in node else node) or {}
    if target.get("type") != "string" or target.keys().isdisjoint(("enum", "const")):
        return node
    choices = target.get("enum") or [target["const"]]
    inlined = {keyword: value for keyword, value in node.items() if keyword != "$ref"} | {"type": "string"}
    return inlined if "oneOf" in node else {"enum": list(dict.fromkeys(choices))} | inlined


def _is_valid_field(field: Schema, *, allows_arrays: bool) -> bool:
    match field:
        case {"type": "string"}:
            return field.get("format") in _STRING_FORMATS
        case {"type": "array", "items": {"type": "string", "enum": _} | {"anyOf": [{"const": str(), "title": _}, *_]}}:
            return allows_arrays
        case _:
            return field.get("type") in ("number", "integer", "boolean")


def replace_form_fields(schema: Schema, fields: dict[str, Schema]) -> Schema:
    """Return `schema` with `fields` as those properties, or `schema` itself if they are the same."""
    properties = schema["properties"] | fields
    if properties == schema["properties"]:
        return schema
    corrected = schema | {"properties": properties}
    if "$ref" not in str(properties):
        corrected.pop("$defs", None)
    return corrected
