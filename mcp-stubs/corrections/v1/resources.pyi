from typing import Any

from ..notation import Was, hover

__modules__ = ["mcp.server.fastmcp.resources.templates", "mcp.server.fastmcp.resources.resource_manager"]

class ResourceTemplate:
    def matches(self) -> Was[dict[str, Any] | None, dict[str, str] | None]:
        """The values are matched text."""

    @hover(
        """
        The template's parameters as they stand in the URI, or None if the URI does not match.

        - Values stay percent-encoded, so pass each to `urllib.parse.unquote`.
        - The template's fixed text is read as a regular expression, so `.` matches any character, and a `?` does not
          match itself.
        """
    )
    def matches(self) -> Any:
        """Shows on hover that values stay percent-encoded."""

class ResourceManager:
    async def get_resource(self) -> Was[Resource | None, Resource]:
        """Raises if there is no such resource."""
