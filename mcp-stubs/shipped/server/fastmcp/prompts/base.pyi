# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
from __future__ import annotations as annotations

import inspect as inspect
from collections.abc import Awaitable as Awaitable, Callable as Callable, Sequence as Sequence
from typing import TYPE_CHECKING as TYPE_CHECKING, Any as Any, Literal as Literal, TypeAlias

import pydantic_core as pydantic_core
from mcp.server.fastmcp.server import Context
from mcp.server.fastmcp.utilities.context_injection import (
    find_context_parameter as find_context_parameter,
    inject_context as inject_context,
)
from mcp.server.fastmcp.utilities.func_metadata import func_metadata as func_metadata
from mcp.server.session import ServerSessionT
from mcp.shared.context import LifespanContextT, RequestT
from mcp.types import ContentBlock as ContentBlock, Icon as Icon, TextContent as TextContent
from pydantic import BaseModel as BaseModel, Field as Field, TypeAdapter as TypeAdapter, validate_call as validate_call

class Message(BaseModel):
    role: Literal["user", "assistant"]
    content: ContentBlock

    def __init__(self, content: str | ContentBlock, **kwargs: Any) -> None: ...

class UserMessage(Message):
    role: Literal["user", "assistant"] = "user"

    def __init__(self, content: str | ContentBlock, **kwargs: Any) -> None: ...

class AssistantMessage(Message):
    role: Literal["user", "assistant"] = "assistant"

    def __init__(self, content: str | ContentBlock, **kwargs: Any) -> None: ...

message_validator = TypeAdapter[UserMessage | AssistantMessage](UserMessage | AssistantMessage)
SyncPromptResult: TypeAlias = str | Message | dict[str, Any] | Sequence[str | Message | dict[str, Any]]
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

    @classmethod
    def from_function(
        cls,
        fn: Callable[..., PromptResult],
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        icons: list[Icon] | None = None,
        context_kwarg: str | None = None,
    ) -> Prompt: ...
    async def render(
        self,
        arguments: dict[str, Any] | None = None,
        context: Context[ServerSessionT, LifespanContextT, RequestT] | None = None,
    ) -> list[Message]: ...
