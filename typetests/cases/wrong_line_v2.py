# sdk: >=2
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mcp.server import FastMCP as Short  # error
    from mcp.server.fastmcp import FastMCP  # error

    __all__ = ["FastMCP", "Short"]
