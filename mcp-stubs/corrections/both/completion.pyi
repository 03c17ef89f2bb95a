from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import mcp.types as types

from ..notation import Was, also, sdk

if sdk < (2,):
    __modules__ = ["mcp.server.fastmcp.server", "mcp.server.lowlevel.server"]
else:
    __modules__ = ["mcp.server.mcpserver.server"]

_Completed: TypeAlias = Awaitable[types.Completion | Mapping[str, Any] | None]
# A server with only prompts, or only templates, is asked about only that kind of reference.
_CompleterT = TypeVar(
    "_CompleterT",
    bound=Callable[[types.PromptReference, types.CompletionArgument, types.CompletionContext | None], _Completed]
    | Callable[[types.ResourceTemplateReference, types.CompletionArgument, types.CompletionContext | None], _Completed],
)

@also("MCPServer", "Server")
class FastMCP:
    def completion(self) -> Was[..., Callable[[_CompleterT], _CompleterT]]:
        """Takes and returns an async handler of a reference, an argument and a context."""
