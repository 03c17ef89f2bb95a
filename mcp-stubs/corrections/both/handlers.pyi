# A handler's result must be one that the SDK converts as intended, and not to a JSON dump or a repr.

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from enum import Enum
from re import Pattern
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar, type_check_only

from mcp.types import ContentBlock

from ..notation import Was, also, hover, sdk

__modules__ = ["mcp.server.fastmcp.server", "mcp.server.mcpserver.server"]

# `SyncPromptResult` is the release's own union. It omits a `TypedDict`, which is sent as any other dict is.
if sdk < (2,):
    from mcp.server.fastmcp.prompts.base import Message, SyncPromptResult
else:
    from mcp.server.mcpserver.prompts.base import Message, SyncPromptResult
    from mcp.server.mcpserver.utilities.types import Audio, Image

if sdk < (2, 1):
    _PromptItem: TypeAlias = str | Message | Mapping[str, Any]
else:
    _PromptItem: TypeAlias = str | Message | Mapping[str, Any] | ContentBlock | Image | Audio

# Checkers print a type variable's name in the error, so these two say what to do.
_PromptValue: TypeAlias = SyncPromptResult | _PromptItem | Sequence[_PromptItem]
_MustReturn_str_UserMessage_or_AssistantMessage = TypeVar(
    "_MustReturn_str_UserMessage_or_AssistantMessage", bound=Callable[..., _PromptValue | Awaitable[_PromptValue]]
)

@type_check_only
class _Dataclass(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

# Numbers, dates, times, UUIDs, paths, URLs and IP addresses. Naming each class would slow a cold run of ty by a tenth.
@type_check_only
class _Ordered(Protocol):
    def __lt__(self, other: Any, /) -> bool: ...

_Scalar: TypeAlias = _Ordered | complex | Pattern[Any] | Enum | None
# Text, bytes, containers and models are all `Iterable`.
_ResourceValue: TypeAlias = Iterable[Any] | _Dataclass | _Scalar
_MustReturn_str_bytes_or_JSON_data = TypeVar(
    "_MustReturn_str_bytes_or_JSON_data", bound=Callable[..., _ResourceValue | Awaitable[_ResourceValue]]
)

@also("MCPServer")
class FastMCP:
    if sdk < (2,):
        def prompt(
            self,
        ) -> Was[
            Callable[[AnyFunction], AnyFunction],
            Callable[
                [_MustReturn_str_UserMessage_or_AssistantMessage],
                _MustReturn_str_UserMessage_or_AssistantMessage,
            ],
        ]:
            """Keeps the function's signature, and takes only one whose result becomes messages."""

        def resource(
            self,
        ) -> Was[
            Callable[[AnyFunction], AnyFunction],
            Callable[[_MustReturn_str_bytes_or_JSON_data], _MustReturn_str_bytes_or_JSON_data],
        ]:
            """Keeps the function's signature, and takes only one whose result is text, bytes or JSON."""

    else:
        def prompt(
            self,
        ) -> Was[
            Callable[[_CallableT], _CallableT],
            Callable[
                [_MustReturn_str_UserMessage_or_AssistantMessage],
                _MustReturn_str_UserMessage_or_AssistantMessage,
            ],
        ]:
            """Keeps the function's signature, and takes only one whose result becomes messages."""

        def resource(
            self,
        ) -> Was[
            Callable[[_CallableT], _CallableT],
            Callable[[_MustReturn_str_bytes_or_JSON_data], _MustReturn_str_bytes_or_JSON_data],
        ]:
            """Keeps the function's signature, and takes only one whose result is text, bytes or JSON."""

    @hover(
        """
        Register a function as a prompt. It returns one of these, or a list or tuple of them:

        - str: a user message with that text.
        - UserMessage, AssistantMessage, Message: that message.
        - A dict with `role` and `content`: that message.
        - A content block, Image or Audio: a user message that holds it, from SDK 2.1.

        Anything else reaches the model as one user message holding a JSON dump. That includes the protocol's own
        `PromptMessage` and `GetPromptResult`, whose roles are then lost.
        """
    )
    def prompt(self) -> Any:
        """Shows on hover what a prompt may return."""

    @hover(
        """
        Register a function as a resource, or as a template if the URI has parameters. It returns:

        - str: text contents.
        - bytes: binary contents.
        - A Resource: what that resource reads.
        - A model, dataclass, dict, list, number or None: its JSON, as text.

        For an image or a sound, return its bytes and set `mime_type`.

        No type can catch this mistake: `TextResourceContents` and `ReadResourceResult` are models like any other, so
        the client gets the envelope itself as JSON text. Return the text or the bytes.
        """
    )
    def resource(self) -> Any:
        """Shows on hover what a resource may return."""
