"""Checks that the transport can encode a result. A response that it cannot encode ends the server."""

import json
from typing import Any

from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.compat.protocols import Content
from _mcp_shim.runtime.results.errors import NOT_UTF_8, ResultSerializationError, create_conversion_error
from _mcp_shim.schema.encoding import encode_json


def require_encodable(analysis: ToolAnalysis, structured: object) -> bytes:
    """Return the JSON of `[[structured]]`, which nests it as deeply as the response does, or raise."""
    try:
        return encode_json([[structured]])
    except ValueError as error:
        raise create_conversion_error(analysis, error, structured) from error


def convert_to_json_types(analysis: ToolAnalysis, structured: object) -> Any:
    return json.loads(require_encodable(analysis, structured))[0][0]


def require_encodable_text(content: Content) -> None:
    if (index := find_unencodable_block(content)) is not None:
        raise ResultSerializationError(("content", index, "text"), NOT_UTF_8)


def find_unencodable_block(content: Content) -> int | None:
    """Return the index of the first block of `content` whose text has a lone surrogate."""
    for index, block in enumerate(content):
        text_owner: object = vars(block).get("resource", block)
        text = vars(text_owner).get("text")
        if isinstance(text, str) and not text.isascii() and not _is_encodable(text):
            return index
    return None


def _is_encodable(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
