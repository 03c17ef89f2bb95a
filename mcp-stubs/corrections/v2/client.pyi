from typing_extensions import Self

from ..notation import Was

__modules__ = ["mcp.client.client"]

class Client:
    async def __aenter__(self) -> Was[Client, Self]:
        """A subclass stays itself."""
