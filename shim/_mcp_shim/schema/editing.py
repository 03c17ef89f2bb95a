"""Edits that make a JSON Schema accept more values."""

from _mcp_shim.schema.traversal import Schema, get_assertions

_DOCUMENT_KEYWORDS = ("$schema", "$id", "$defs")


def disable_keywords(node: Schema, *keywords: str) -> Schema:
    """Give `keywords` the prefix `x-` in `node`, so that validators ignore them and a model can still read them."""
    for keyword in keywords:
        if keyword in node:
            node["x-" + keyword.lstrip("$")] = node.pop(keyword)
    return node


def add_alternative(node: Schema, alternative: Schema) -> Schema:
    """Make `node` accept `alternative` too, in place. Its annotations stay outside the `anyOf`."""
    assertions = {keyword: node.pop(keyword) for keyword in get_assertions(node)}
    node["anyOf"] = [assertions, alternative]
    return disable_keywords(node, "nullable")  # Ajv rejects it without `type`


def wrap_schema(schema: Schema) -> Schema:
    """Return the schema of `{"result": value}`, in the form that SDK 2.4 uses."""
    result = dict(schema)
    document = {keyword: result.pop(keyword) for keyword in _DOCUMENT_KEYWORDS if keyword in result}
    return document | {"type": "object", "properties": {"result": result}, "required": ["result"]}
