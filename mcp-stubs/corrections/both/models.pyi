from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import Field

from ..notation import Was, also

__modules__ = [
    "mcp.server.fastmcp.tools.base",
    "mcp.server.fastmcp.prompts.base",
    "mcp.server.fastmcp.resources.base",
    "mcp.server.fastmcp.resources.templates",
    "mcp.server.mcpserver.tools.base",
    "mcp.server.mcpserver.prompts.base",
    "mcp.server.mcpserver.resources.base",
    "mcp.server.mcpserver.resources.templates",
]

class Prompt:
    fn: Was[Callable[..., PromptResult | Awaitable[PromptResult]], Callable[..., PromptResult]]
    """`PromptResult` already allows an awaitable, and the result is awaited once."""

    def from_function(
        self, fn: Was[Callable[..., PromptResult | Awaitable[PromptResult]], Callable[..., PromptResult]]
    ):
        """`PromptResult` already allows an awaitable, and the result is awaited once."""

@also("Prompt", "PromptArgument", "ResourceTemplate")
class Tool:
    _: Any = Was[Field(None), Field(default=None)]
    """Fields written `Field(None)` are optional; checkers see a default only as a keyword."""

class Resource:
    uri: Any = Was[Field(default=...), Field()]
    """Is required; checkers take `default=...` for a default."""
