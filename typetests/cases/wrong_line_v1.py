# sdk: <2
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mcp.server import MCPServer as Short  # error
    from mcp.server.mcpserver import MCPServer  # error

    __all__ = ["MCPServer", "Short"]
