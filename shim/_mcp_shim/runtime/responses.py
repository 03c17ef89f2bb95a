"""Serialization of large 2.x responses. The SDK dumps a response, validates that copy, and then dumps it again."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic_core import to_jsonable_python

from _mcp_shim.compat import symbols
from _mcp_shim.compat.protocols import Content
from _mcp_shim.compat.results import copy_result, split_result
from _mcp_shim.compat.sessions import filter_listing
from _mcp_shim.runtime.results.protocol import NULL_CONTENT

type Serializer = Callable[[object], dict[str, Any]]

# From these sizes, the SDK's copies of a response take longer than bypassing them.
_LARGE_BLOCK_COUNT = 10
_LARGE_TEXT_LENGTH = 2000
_LARGE_TOOL_COUNT = 5
_SCHEMA_FIELDS: Any = {"tools": {"__all__": {"input_schema", "output_schema"}}}


def serialize_result(result: Any, serialize: Serializer) -> dict[str, Any]:
    """Return `serialize(result)`, without copying large content twice and without omitting a null."""
    content, structured = split_result(result)
    if structured is not NULL_CONTENT and not (type(structured) is dict and _is_large(content)):
        return serialize(result)
    blocks = _dump_text_blocks(content)
    envelope = serialize(copy_result(result, [] if blocks else content, {}))
    structured = to_jsonable_python(structured, exclude_none=True, inf_nan_mode="null")
    return envelope | {"content": blocks or envelope["content"], "structuredContent": structured}


def serialize_listing(listing: Any, serialize: Serializer, protocol_version: str) -> dict[str, Any]:
    """Return `serialize(listing)`, with one copy of each schema in place of two."""
    if len(listing.tools) > _LARGE_TOOL_COUNT and _is_core_listing(listing):
        envelope = serialize(listing.model_copy(update={"tools": []}))
        # A hand-built schema may be valid only once it is dumped, as with an `int` key. The SDK reports any defect.
        with suppress(Exception):
            filtered = filter_listing(envelope | {"tools": _dump_definitions(listing)}, protocol_version)
            return envelope | {"tools": filtered["tools"]}
    return serialize(listing)


def _is_core_listing(listing: Any) -> bool:
    """Return whether the SDK filters `listing`. It does not if an extension defines the result type."""
    return type(listing) is symbols.types.ListToolsResult and listing.result_type == "complete"


def _dump_definitions(listing: Any) -> list[dict[str, Any]]:
    """Return the JSON of each tool of `listing`, with references to its schemas."""
    dumped = listing.model_dump(by_alias=True, mode="json", exclude_none=True, exclude=_SCHEMA_FIELDS)
    definitions: list[dict[str, Any]] = dumped["tools"]
    for definition, tool in zip(definitions, listing.tools, strict=True):
        definition["inputSchema"], definition["outputSchema"] = tool.input_schema, tool.output_schema
    return definitions


def _is_large(content: Content) -> bool:
    """Return whether the result is large. A model or a `dict` has one block, and a list has one for each item."""
    if len(content) == 1:
        return len(vars(content[0]).get("text", "")) > _LARGE_TEXT_LENGTH
    return len(content) > _LARGE_BLOCK_COUNT


def _dump_text_blocks(content: Content) -> list[dict[str, str]] | None:
    """Return the JSON of `content` if each block has only text, which is the same in every protocol version."""
    blocks = [vars(block) for block in content if type(block) is symbols.types.TextContent]
    texts = [block["text"] for block in blocks if block["annotations"] is None and block["meta"] is None]
    return [{"text": text, "type": "text"} for text in texts] if len(texts) == len(content) else None
