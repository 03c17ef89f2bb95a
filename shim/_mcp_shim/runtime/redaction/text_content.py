"""The content blocks of a redacted value."""

from typing import Any

from pydantic_core import to_json

from _mcp_shim.compat import symbols
from _mcp_shim.compat.protocols import Content
from _mcp_shim.compat.results import TEXT_INDENT, convert_to_content
from _mcp_shim.introspection.containers import is_array, is_object


def create_content(returned: object, redacted: object) -> Content:
    """Return the blocks that the SDK makes of `returned`, with the values of `redacted`.

    The SDK makes a block of each item of a list or tuple, and one block of any other value.
    """
    if is_object(redacted):
        return [_create_json_block(redacted)]
    if is_array(returned) and is_array(redacted):
        items = returned if len(returned) == len(redacted) else redacted  # a validator may have removed some
        return [block for blocks in map(create_content, items, redacted, strict=True) for block in blocks]
    if redacted is returned or (isinstance(returned, str) and isinstance(redacted, str)):
        return convert_to_content(redacted)
    return [_create_json_block(redacted)]


def _create_json_block(value: object) -> Any:
    text = to_json(value, indent=TEXT_INDENT, fallback=str).decode()
    # This is faster than the constructor, which matters for a list of many rows.
    return symbols.types.TextContent.__pydantic_validator__.validate_python({"type": "text", "text": text})
