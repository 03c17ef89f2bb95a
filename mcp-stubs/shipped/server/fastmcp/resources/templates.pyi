# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
from __future__ import annotations as annotations

import inspect as inspect
import re as re
from collections.abc import Callable as Callable
from typing import TYPE_CHECKING as TYPE_CHECKING, Any as Any

from mcp.server.fastmcp.resources.types import FunctionResource as FunctionResource, Resource as Resource
from mcp.server.fastmcp.server import Context
from mcp.server.fastmcp.utilities.context_injection import (
    find_context_parameter as find_context_parameter,
    inject_context as inject_context,
)
from mcp.server.fastmcp.utilities.func_metadata import func_metadata as func_metadata
from mcp.server.session import ServerSessionT
from mcp.shared.context import LifespanContextT, RequestT
from mcp.types import Annotations as Annotations, Icon as Icon
from pydantic import BaseModel as BaseModel, Field as Field, validate_call as validate_call

class ResourceTemplate(BaseModel):
    uri_template: str
    name: str
    title: str | None = None
    description: str | None
    mime_type: str = "text/plain"
    icons: list[Icon] | None = None
    annotations: Annotations | None = None
    meta: dict[str, Any] | None = None
    fn: Callable[..., Any]
    parameters: dict[str, Any]
    context_kwarg: str | None = None

    @classmethod
    def from_function(
        cls,
        fn: Callable[..., Any],
        uri_template: str,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        mime_type: str | None = None,
        icons: list[Icon] | None = None,
        annotations: Annotations | None = None,
        meta: dict[str, Any] | None = None,
        context_kwarg: str | None = None,
    ) -> ResourceTemplate: ...
    def matches(self, uri: str) -> dict[str, str] | None:
        """The template's parameters as they stand in the URI, or None if the URI does not match.

        - Values stay percent-encoded, so pass each to `urllib.parse.unquote`.
        - The template's fixed text is read as a regular expression, so `.` matches any character, and a `?` does not
          match itself.
        """

    async def create_resource(
        self,
        uri: str,
        params: dict[str, Any],
        context: Context[ServerSessionT, LifespanContextT, RequestT] | None = None,
    ) -> Resource: ...
