# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
from __future__ import annotations as annotations

import functools as functools
from collections.abc import Awaitable as Awaitable, Callable as Callable, Sequence as Sequence
from typing import TYPE_CHECKING as TYPE_CHECKING, Annotated as Annotated, Any as Any, Literal as Literal, TypeAlias

import anyio as anyio
import pydantic_core as pydantic_core
from mcp.server.context import LifespanContextT, RequestT
from mcp.server.mcpserver.context import Context
from mcp.server.mcpserver.prompts._exceptions import InvalidPromptParamsError as InvalidPromptParamsError
from mcp.server.mcpserver.utilities._signature import warn_on_unpassable_parameters as warn_on_unpassable_parameters
from mcp.server.mcpserver.utilities.context_injection import (
    find_context_parameter as find_context_parameter,
    inject_context as inject_context,
)
from mcp.server.mcpserver.utilities.func_metadata import func_metadata as func_metadata
from mcp.server.mcpserver.utilities.types import Audio as Audio, Image as Image
from mcp.shared._callable_inspection import is_async_callable as is_async_callable
from mcp.shared.exceptions import MCPError as MCPError
from mcp_types import (
    ContentBlock as ContentBlock,
    Icon as Icon,
    InputRequiredResult as InputRequiredResult,
    TextContent as TextContent,
)
from pydantic import BaseModel as BaseModel, Field as Field, TypeAdapter as TypeAdapter, validate_call as validate_call

class Message(BaseModel):
    role: Literal["user", "assistant"]
    content: ContentBlock

    def __init__(self, content: str | ContentBlock | Image | Audio, **kwargs: Any) -> None: ...

class UserMessage(Message):
    role: Literal["user", "assistant"] = "user"

    def __init__(self, content: str | ContentBlock | Image | Audio, **kwargs: Any) -> None: ...

class AssistantMessage(Message):
    role: Literal["user", "assistant"] = "assistant"

    def __init__(self, content: str | ContentBlock | Image | Audio, **kwargs: Any) -> None: ...

message_validator: TypeAdapter[UserMessage | AssistantMessage]
_PromptResultItem: TypeAlias = str | ContentBlock | Image | Audio | Message | dict[str, Any]
SyncPromptResult: TypeAlias = _PromptResultItem | InputRequiredResult | Sequence[_PromptResultItem]
PromptResult: TypeAlias = SyncPromptResult | Awaitable[SyncPromptResult]

class PromptArgument(BaseModel):
    name: str
    description: str | None = None
    required: bool = False

class Prompt(BaseModel):
    name: str
    title: str | None = None
    description: str | None = None
    arguments: list[PromptArgument] | None = None
    fn: Callable[..., PromptResult]
    icons: list[Icon] | None = None
    context_kwarg: str | None = None
    meta: dict[str, Any] | None = None

    @classmethod
    def from_function(
        cls,
        fn: Callable[..., PromptResult],
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        icons: list[Icon] | None = None,
        context_kwarg: str | None = None,
        meta: dict[str, Any] | None = None,
    ) -> Prompt: ...
    async def render(
        self, arguments: dict[str, Any] | None, context: Context[LifespanContextT, RequestT]
    ) -> list[Message] | InputRequiredResult: ...
