from typing import Any, TypeAlias

from mcp.types import CallToolResult, ContentBlock

from ..notation import Was

__modules__ = ["mcp.server.fastmcp.utilities.func_metadata"]

# `list`, not `Sequence`: a tuple is a `Sequence`, so `isinstance` could not tell the shapes apart.
ConvertedResult: TypeAlias = CallToolResult | list[ContentBlock] | tuple[list[ContentBlock], dict[str, Any]]

class FuncMetadata:
    def convert_result(self) -> Was[Any, ConvertedResult]:
        """Returns content blocks, the blocks paired with structured data, or a `CallToolResult`."""
