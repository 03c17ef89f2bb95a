from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from starlette.endpoints import HTTPEndpoint
from starlette.requests import Request
from starlette.responses import Response

from ..notation import Was, also, hover

__modules__ = ["mcp.server.fastmcp.server", "mcp.server.mcpserver.server"]

_RouteT = TypeVar("_RouteT", bound=Callable[[Request[Any]], Response | Awaitable[Response]] | type[HTTPEndpoint])

@also("MCPServer")
class FastMCP:
    def custom_route(self) -> Was[..., Callable[[_RouteT], _RouteT]]:
        """Takes and returns a handler of a request, which need not be async."""

    @hover(
        """
        Register a function as a tool. Its return annotation decides the structured data:

        - BaseModel, TypedDict, dataclass, `dict[str, T]`: the object itself, and its JSON as text.
        - str: `{"result": ...}`, and the string as text.
        - int, float, bool: `{"result": ...}`, and its JSON as text.
        - None: `{"result": null}`, and no content.
        - list, tuple: `{"result": [...]}`, and one content block for each item.
        - Content blocks: sent as they are. Before SDK 2.1 they are repeated as structured data, which the shim stops
          for a type that can hold an image or audio block.
        - Image, Audio: one image or audio block, and no structured data.
        - CallToolResult: sent as it is. `Annotated[CallToolResult, Model]` gives it a schema.

        Any other value is dumped as JSON text, with `str()` for what JSON cannot carry.
        """
    )
    def tool(self) -> Any:
        """Shows on hover what a tool may return."""
