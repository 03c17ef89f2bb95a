from typing import Any

from mcp.server.session import ServerSession
from typing_extensions import TypeVar

from ..notation import Was

__modules__ = ["mcp.server.mcpserver.context", "mcp.server.context"]

LifespanContextT = TypeVar("LifespanContextT", default=Any)
"""The lifespan state of a bare context is whatever the server yields."""

class Context:
    def session(self) -> Was[..., ServerSession]:
        """Is the server session."""
