# A handler's parameters must take all that the server passes, and its result must be one that the server reads.

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

import mcp.types as types
from mcp.server.lowlevel.helper_types import ReadResourceContents
from pydantic import AnyUrl
from typing_extensions import TypedDict

from ..notation import Was, also, sdk

__modules__ = ["mcp.server.lowlevel.server"]

# The server asks `isinstance(result, dict)`, which is true of a TypedDict and not of every `Mapping`.
_AnyTypedDict = TypedDict("_AnyTypedDict", {})
_Data: TypeAlias = dict[str, Any] | _AnyTypedDict
_Blocks: TypeAlias = Iterable[types.ContentBlock | _Data]
_Contents: TypeAlias = Awaitable[str | bytes | Iterable[ReadResourceContents]]

_Tools: TypeAlias = Awaitable[Sequence[types.Tool] | types.ListToolsResult]
_Prompts: TypeAlias = Awaitable[Iterable[types.Prompt | _Data] | types.ListPromptsResult]
_Resources: TypeAlias = Awaitable[Iterable[types.Resource | _Data] | types.ListResourcesResult]
_ListToolsT = TypeVar("_ListToolsT", bound=Callable[[], _Tools] | Callable[[types.ListToolsRequest], _Tools])
_ListPromptsT = TypeVar("_ListPromptsT", bound=Callable[[], _Prompts] | Callable[[types.ListPromptsRequest], _Prompts])
_ListResourcesT = TypeVar(
    "_ListResourcesT", bound=Callable[[], _Resources] | Callable[[types.ListResourcesRequest], _Resources]
)

if sdk >= (1, 23):
    _Called: TypeAlias = _Blocks | _Data | tuple[_Blocks, _Data | None] | types.CallToolResult | types.CreateTaskResult
else:
    _Called: TypeAlias = _Blocks | _Data | tuple[_Blocks, _Data | None] | types.CallToolResult

# A handler may know its own tools, and take a `Literal` for the name and a `TypedDict` for the arguments.
_CallToolT = TypeVar("_CallToolT", bound=Callable[[Any, Any], Awaitable[_Called]])
_GetPromptT = TypeVar(
    "_GetPromptT", bound=Callable[[str, dict[str, str] | None], Awaitable[types.GetPromptResult | _Data]]
)
_ListTemplatesT = TypeVar("_ListTemplatesT", bound=Callable[[], Awaitable[Iterable[types.ResourceTemplate | _Data]]])
_ReadResourceT = TypeVar("_ReadResourceT", bound=Callable[[AnyUrl], _Contents])
_SetLevelT = TypeVar("_SetLevelT", bound=Callable[[types.LoggingLevel], Awaitable[object]])
_SubscribeT = TypeVar("_SubscribeT", bound=Callable[[AnyUrl], Awaitable[object]])
_ProgressT = TypeVar("_ProgressT", bound=Callable[[str | int, float, float | None, str | None], Awaitable[object]])

class Server:
    def list_tools(self) -> Was[..., Callable[[_ListToolsT], _ListToolsT]]:
        """Checks the handler and returns it."""

    def list_prompts(self) -> Was[..., Callable[[_ListPromptsT], _ListPromptsT]]:
        """Checks the handler and returns it."""

    def list_resources(self) -> Was[..., Callable[[_ListResourcesT], _ListResourcesT]]:
        """Checks the handler and returns it."""

    def list_resource_templates(self) -> Was[..., Callable[[_ListTemplatesT], _ListTemplatesT]]:
        """Checks the handler and returns it."""

    def call_tool(self) -> Was[..., Callable[[_CallToolT], _CallToolT]]:
        """Checks the handler and returns it."""

    def get_prompt(self) -> Was[..., Callable[[_GetPromptT], _GetPromptT]]:
        """Checks the handler and returns it."""

    def read_resource(self) -> Was[..., Callable[[_ReadResourceT], _ReadResourceT]]:
        """Checks the handler and returns it."""

    def set_logging_level(self) -> Was[..., Callable[[_SetLevelT], _SetLevelT]]:
        """Checks the handler and returns it."""

    @also("unsubscribe_resource")
    def subscribe_resource(self) -> Was[..., Callable[[_SubscribeT], _SubscribeT]]:
        """Checks the handler and returns it."""

    def progress_notification(self) -> Was[..., Callable[[_ProgressT], _ProgressT]]:
        """Checks the handler and returns it."""

    async def run(self) -> Was[..., None]:
        """Returns nothing."""
