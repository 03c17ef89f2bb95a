from typing import Any

from mcp.server.session import ServerSession
from typing_extensions import Never, TypeVar

from ..notation import Was, also

__modules__ = ["mcp.server.fastmcp.server", "mcp.server.lowlevel.server", "mcp.shared.context"]

ServerSessionT = TypeVar("ServerSessionT", default=ServerSession)
"""A bare `Context` is complete, and its session is a `ServerSession`."""

SessionT = TypeVar("SessionT", default=Any)
"""A bare `RequestContext` is complete."""

LifespanContextT = TypeVar("LifespanContextT", default=Any)
"""The lifespan state of a bare context is whatever the server yields."""

class Context:
    @also("info", "warning", "error")
    async def debug(self, *, logger_name: str | None = None, **extra: Was[Any, Never]):
        """The only keyword is `logger_name`; any other raises `TypeError`."""

    def session(self) -> Was[..., ServerSessionT]:
        """Is the server session."""
