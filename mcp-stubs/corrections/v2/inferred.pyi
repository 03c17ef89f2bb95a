# What checkers infer from the SDK's source and the generator cannot. Without these, a stub is less precise.

from mcp.shared._middleware import SendMiddleware

from ..notation import Was, sdk

__restores_inferred_types__ = True
__modules__ = ["mcp.client.session", "mcp.server.mcpserver.server"]

class ClientSession:
    _extensions: Was[..., dict[str, dict[str, Any]] | None]
    """Keeps the type that checkers infer from the source."""

    _call_tool_adapter: Was[..., TypeAdapter[types.CallToolResult | types.InputRequiredResult | types.Result]]
    """Keeps the type that checkers infer from the source."""

    if sdk >= (2, 4):
        _layers: Was[..., list[tuple[SendMiddleware[ClientSession], ClientSession]]]
        """Keeps the type that checkers infer from the source."""

if sdk >= (2, 4):
    class MCPServer:
        _extensions: Was[..., list[Extension]]
        """Keeps the type that checkers infer from the source."""

        _resource_providers: Was[..., list[ResourceProvider]]
        """Keeps the type that checkers infer from the source."""
