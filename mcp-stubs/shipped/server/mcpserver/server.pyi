# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
from __future__ import annotations as annotations

import inspect as inspect
import logging
import warnings as warnings
from collections.abc import (
    AsyncIterator as AsyncIterator,
    Awaitable as Awaitable,
    Callable as Callable,
    Iterable as Iterable,
    Mapping as Mapping,
    Sequence as Sequence,
)
from contextlib import (
    AbstractAsyncContextManager as AbstractAsyncContextManager,
    asynccontextmanager as asynccontextmanager,
)
from enum import Enum
from functools import cached_property as cached_property, partial as partial
from re import Pattern
from types import MappingProxyType as MappingProxyType
from typing import (
    Any as Any,
    ClassVar,
    Generic as Generic,
    Literal as Literal,
    Protocol,
    TypeAlias,
    TypedDict,
    TypeGuard as TypeGuard,
    TypeVar as TypeVar,
    overload as overload,
    type_check_only,
)

import anyio as anyio
import mcp.types as types
import pydantic_core as pydantic_core
from mcp.server._extensions import register_extensions as register_extensions
from mcp.server.auth.middleware.auth_context import AuthContextMiddleware as AuthContextMiddleware
from mcp.server.auth.middleware.bearer_auth import (
    BearerAuthBackend as BearerAuthBackend,
    RequireAuthMiddleware as RequireAuthMiddleware,
)
from mcp.server.auth.provider import (
    OAuthAuthorizationServerProvider as OAuthAuthorizationServerProvider,
    ProviderTokenVerifier as ProviderTokenVerifier,
    TokenVerifier as TokenVerifier,
)
from mcp.server.auth.routes import build_resource_metadata_url as _build_resource_metadata_url  # noqa: F401
from mcp.server.auth.settings import AuthSettings as AuthSettings
from mcp.server.caching import CacheableMethod as CacheableMethod, CacheHint as CacheHint
from mcp.server.context import (
    HandlerResult as HandlerResult,
    ServerMiddleware as ServerMiddleware,
    ServerRequestContext as ServerRequestContext,
)
from mcp.server.extension import (
    Extension as Extension,
    RequestHandler as RequestHandler,
    ResourceProvider as ResourceProvider,
    compose_tool_call_handler as compose_tool_call_handler,
)
from mcp.server.lowlevel.helper_types import ReadResourceContents as ReadResourceContents
from mcp.server.lowlevel.server import (
    LifespanResultT as LifespanResultT,
    Server as Server,
    lifespan as _default_lifespan,
)
from mcp.server.mcpserver._resources import (
    ProvidedResources as ProvidedResources,
    contents_to_result as contents_to_result,
    crash_as_resource_error as crash_as_resource_error,
    describe_resource as describe_resource,
    read_contents as read_contents,
    resource_error_as_response as resource_error_as_response,
    result_to_contents as result_to_contents,
)
from mcp.server.mcpserver.context import Context as Context
from mcp.server.mcpserver.exceptions import ToolError as ToolError, UnexpectedToolError as UnexpectedToolError
from mcp.server.mcpserver.prompts import Prompt as Prompt, PromptManager as PromptManager
from mcp.server.mcpserver.prompts._exceptions import InvalidPromptParamsError as InvalidPromptParamsError
from mcp.server.mcpserver.prompts.base import Message, SyncPromptResult
from mcp.server.mcpserver.resources import (
    DEFAULT_RESOURCE_SECURITY as DEFAULT_RESOURCE_SECURITY,
    FunctionResource as FunctionResource,
    Resource as Resource,
    ResourceManager as ResourceManager,
    ResourceSecurity as ResourceSecurity,
)
from mcp.server.mcpserver.tools import Tool as Tool, ToolManager as ToolManager
from mcp.server.mcpserver.utilities.context_injection import find_context_parameter as find_context_parameter
from mcp.server.mcpserver.utilities.logging import configure_logging as configure_logging, get_logger as get_logger
from mcp.server.mcpserver.utilities.types import Audio, Image
from mcp.server.request_state import (
    RequestStateBoundary as RequestStateBoundary,
    RequestStateSecurity as RequestStateSecurity,
)
from mcp.server.sse import SseServerTransport as SseServerTransport
from mcp.server.stdio import stdio_server as stdio_server
from mcp.server.streamable_http import EventStore as EventStore
from mcp.server.streamable_http_manager import (
    DEFAULT_MAX_SESSIONS as DEFAULT_MAX_SESSIONS,
    DEFAULT_SESSION_IDLE_TIMEOUT as DEFAULT_SESSION_IDLE_TIMEOUT,
    StreamableHTTPSessionManager as StreamableHTTPSessionManager,
)
from mcp.server.subscriptions import (
    InMemorySubscriptionBus as InMemorySubscriptionBus,
    ListenHandler as ListenHandler,
    SubscriptionBus as SubscriptionBus,
)
from mcp.server.transport_security import (
    DEFAULT_MAX_REQUEST_BODY_SIZE as DEFAULT_MAX_REQUEST_BODY_SIZE,
    TransportSecuritySettings as TransportSecuritySettings,
)
from mcp.shared.exceptions import MCPDeprecationWarning as MCPDeprecationWarning, MCPError as MCPError
from mcp.shared.uri_template import UriTemplate as UriTemplate
from mcp.types import ContentBlock
from mcp_types import (
    INTERNAL_ERROR as INTERNAL_ERROR,
    INVALID_PARAMS as INVALID_PARAMS,
    MISSING_REQUIRED_CLIENT_CAPABILITY as MISSING_REQUIRED_CLIENT_CAPABILITY,
    Annotations as Annotations,
    CallToolRequestParams as CallToolRequestParams,
    CallToolResult as CallToolResult,
    ClientCapabilities as ClientCapabilities,
    CompleteRequestParams as CompleteRequestParams,
    CompleteResult as CompleteResult,
    Completion as Completion,
    GetPromptRequestParams as GetPromptRequestParams,
    GetPromptResult as GetPromptResult,
    Icon as Icon,
    InputRequiredResult as InputRequiredResult,
    ListPromptsResult as ListPromptsResult,
    ListResourcesResult as ListResourcesResult,
    ListResourceTemplatesResult as ListResourceTemplatesResult,
    ListToolsResult as ListToolsResult,
    MissingRequiredClientCapabilityErrorData as MissingRequiredClientCapabilityErrorData,
    PaginatedRequestParams as PaginatedRequestParams,
    Prompt as _MCPPrompt,
    PromptArgument as _MCPPromptArgument,
    ReadResourceRequestParams as ReadResourceRequestParams,
    ReadResourceResult as ReadResourceResult,
    Resource as _MCPResource,
    ResourceTemplate as _MCPResourceTemplate,
    TextContent as TextContent,
    Tool as _MCPTool,
    ToolAnnotations as ToolAnnotations,
)
from mcp_types.version import MODERN_PROTOCOL_VERSIONS as MODERN_PROTOCOL_VERSIONS
from pydantic import BaseModel as BaseModel, ValidationError as ValidationError
from pydantic.networks import AnyUrl as AnyUrl
from starlette.applications import Starlette as Starlette
from starlette.endpoints import HTTPEndpoint
from starlette.middleware import Middleware as Middleware
from starlette.middleware.authentication import AuthenticationMiddleware as AuthenticationMiddleware
from starlette.requests import Request as Request
from starlette.responses import Response as Response
from starlette.routing import Mount as Mount, Route as Route
from starlette.types import Receive as Receive, Scope as Scope, Send as Send

MCPPrompt = _MCPPrompt
MCPPromptArgument = _MCPPromptArgument
MCPResource = _MCPResource
MCPResourceTemplate = _MCPResourceTemplate
MCPTool = _MCPTool
default_lifespan = _default_lifespan
logger: logging.Logger
_CallableT = TypeVar("_CallableT", bound=Callable[..., Any])
_MAX_COMPLETION_VALUES = 100
_Completed: TypeAlias = Awaitable[types.Completion | Mapping[str, Any] | None]
_CompleterT = TypeVar(
    "_CompleterT",
    bound=Callable[[types.PromptReference, types.CompletionArgument, types.CompletionContext | None], _Completed]
    | Callable[[types.ResourceTemplateReference, types.CompletionArgument, types.CompletionContext | None], _Completed],
)
_RouteT = TypeVar("_RouteT", bound=Callable[[Request[Any]], Response | Awaitable[Response]] | type[HTTPEndpoint])
_PromptItem: TypeAlias = str | Message | Mapping[str, Any] | ContentBlock | Image | Audio
_PromptValue: TypeAlias = SyncPromptResult | _PromptItem | Sequence[_PromptItem]
_MustReturn_str_UserMessage_or_AssistantMessage = TypeVar(
    "_MustReturn_str_UserMessage_or_AssistantMessage", bound=Callable[..., _PromptValue | Awaitable[_PromptValue]]
)

@type_check_only
class _Dataclass(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

@type_check_only
class _Ordered(Protocol):
    def __lt__(self, other: Any, /) -> bool: ...

_Scalar: TypeAlias = _Ordered | complex | Pattern[Any] | Enum | None
_ResourceValue: TypeAlias = Iterable[Any] | _Dataclass | _Scalar
_MustReturn_str_bytes_or_JSON_data = TypeVar(
    "_MustReturn_str_bytes_or_JSON_data", bound=Callable[..., _ResourceValue | Awaitable[_ResourceValue]]
)

@type_check_only
class _ToolHints(TypedDict, total=False):
    title: str | None
    readOnlyHint: bool | None
    read_only_hint: bool | None
    destructiveHint: bool | None
    destructive_hint: bool | None
    idempotentHint: bool | None
    idempotent_hint: bool | None
    openWorldHint: bool | None
    open_world_hint: bool | None

class Settings(BaseModel, Generic[LifespanResultT]):
    debug: bool
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]
    warn_on_duplicate_resources: bool
    warn_on_duplicate_tools: bool
    warn_on_duplicate_prompts: bool
    dependencies: list[str]
    lifespan: Callable[[MCPServer[LifespanResultT]], AbstractAsyncContextManager[LifespanResultT]] | None
    auth: AuthSettings | None

_MISSING_AUDIENCE: str

def lifespan_wrapper(
    app: MCPServer[LifespanResultT],
    lifespan: Callable[[MCPServer[LifespanResultT]], AbstractAsyncContextManager[LifespanResultT]],
) -> Callable[[Server[LifespanResultT]], AbstractAsyncContextManager[LifespanResultT]]: ...
def _needs_result_wrapper(output_schema: dict[str, Any] | None, protocol_version: str) -> TypeGuard[dict[str, Any]]: ...
def _wrap_output_schema(schema: dict[str, Any]) -> dict[str, Any]: ...
def _truncate_completion(completion: Completion) -> Completion: ...

class MCPServer(Generic[LifespanResultT]):
    def __init__(
        self,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        instructions: str | None = None,
        website_url: str | None = None,
        icons: list[Icon] | None = None,
        version: str = "",
        auth_server_provider: OAuthAuthorizationServerProvider[Any, Any, Any] | None = None,
        token_verifier: TokenVerifier | None = None,
        *,
        tools: list[Tool] | None = None,
        resources: list[Resource] | None = None,
        extensions: Sequence[Extension] | None = None,
        debug: bool = False,
        log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] | None = "INFO",
        warn_on_duplicate_resources: bool = True,
        warn_on_duplicate_tools: bool = True,
        warn_on_duplicate_prompts: bool = True,
        dependencies: list[str] | None = None,
        lifespan: Callable[[MCPServer[LifespanResultT]], AbstractAsyncContextManager[LifespanResultT]] | None = None,
        auth: AuthSettings | None = None,
        resource_security: ResourceSecurity = ...,
        request_state_security: RequestStateSecurity | None = None,
        cache_hints: Mapping[CacheableMethod, CacheHint] | None = None,
        subscriptions: SubscriptionBus | Literal[False] | None = None,
        middleware: Sequence[ServerMiddleware[Any]] | None = None,
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def middleware(self) -> list[ServerMiddleware[Any]]: ...
    @cached_property
    def extensions(self) -> Mapping[str, Mapping[str, Any]]: ...
    @property
    def title(self) -> str | None: ...
    @property
    def description(self) -> str | None: ...
    @property
    def instructions(self) -> str | None: ...
    @property
    def website_url(self) -> str | None: ...
    @property
    def icons(self) -> list[Icon] | None: ...
    @property
    def version(self) -> str: ...
    @property
    def session_manager(self) -> StreamableHTTPSessionManager: ...
    def _apply_extensions(self) -> None: ...
    def _install_tool_call_handler(self) -> None: ...
    async def _call_and_wrap_for_legacy(
        self, handler: RequestHandler, ctx: ServerRequestContext[LifespanResultT], params: CallToolRequestParams
    ) -> HandlerResult: ...
    @overload
    def run(self, transport: Literal["stdio"] = ...) -> None: ...
    @overload
    def run(
        self,
        transport: Literal["sse"],
        *,
        host: str = ...,
        port: int = ...,
        sse_path: str = ...,
        message_path: str = ...,
        max_request_body_size: int = ...,
        transport_security: TransportSecuritySettings | None = ...,
    ) -> None: ...
    @overload
    def run(
        self,
        transport: Literal["streamable-http"],
        *,
        host: str = ...,
        port: int = ...,
        streamable_http_path: str = ...,
        json_response: bool = ...,
        json_cancel_on_disconnect: bool = ...,
        stateless_http: bool = ...,
        event_store: EventStore | None = ...,
        retry_interval: int | None = ...,
        max_request_body_size: int = ...,
        session_idle_timeout: float | None = ...,
        max_sessions: int | None = ...,
        transport_security: TransportSecuritySettings | None = ...,
    ) -> None: ...
    async def _handle_list_tools(
        self, ctx: ServerRequestContext[LifespanResultT], params: PaginatedRequestParams | None
    ) -> ListToolsResult: ...
    def _tool_input_schema(self, name: str) -> dict[str, Any] | None: ...
    async def _handle_call_tool(
        self, ctx: ServerRequestContext[LifespanResultT], params: CallToolRequestParams
    ) -> CallToolResult | InputRequiredResult: ...
    async def _handle_list_resources(
        self, ctx: ServerRequestContext[LifespanResultT], params: PaginatedRequestParams | None
    ) -> ListResourcesResult: ...
    async def _handle_read_resource(
        self, ctx: ServerRequestContext[LifespanResultT], params: ReadResourceRequestParams
    ) -> ReadResourceResult | InputRequiredResult: ...
    async def _handle_list_resource_templates(
        self, ctx: ServerRequestContext[LifespanResultT], params: PaginatedRequestParams | None
    ) -> ListResourceTemplatesResult: ...
    async def _handle_list_prompts(
        self, ctx: ServerRequestContext[LifespanResultT], params: PaginatedRequestParams | None
    ) -> ListPromptsResult: ...
    async def _handle_get_prompt(
        self, ctx: ServerRequestContext[LifespanResultT], params: GetPromptRequestParams
    ) -> GetPromptResult | InputRequiredResult: ...
    async def list_tools(self) -> list[MCPTool]: ...
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[LifespanResultT, Any] | None = None
    ) -> CallToolResult | InputRequiredResult: ...
    async def list_resources(self) -> list[MCPResource]: ...
    async def list_resource_templates(self) -> list[MCPResourceTemplate]: ...
    async def read_resource(
        self, uri: AnyUrl | str, context: Context[LifespanResultT, Any] | None = None
    ) -> Iterable[ReadResourceContents] | InputRequiredResult: ...
    async def _read_from_providers(
        self, uri: str, context: Context[LifespanResultT, Any]
    ) -> ReadResourceResult | InputRequiredResult | None: ...
    def add_tool(
        self,
        fn: Callable[..., Any],
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        annotations: ToolAnnotations | _ToolHints | None = None,
        icons: list[Icon] | None = None,
        meta: dict[str, Any] | None = None,
        structured_output: bool | None = None,
    ) -> None: ...
    def remove_tool(self, name: str) -> None: ...
    def tool(
        self,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        annotations: ToolAnnotations | _ToolHints | None = None,
        icons: list[Icon] | None = None,
        meta: dict[str, Any] | None = None,
        structured_output: bool | None = None,
    ) -> Callable[[_CallableT], _CallableT]:
        """Register a function as a tool. Its return annotation decides the structured data:

        - BaseModel, TypedDict, dataclass, `dict[str, T]`: the object itself, and its JSON as text.
        - str: `{"result": ...}`, and the string as text.
        - int, float, bool: `{"result": ...}`, and its JSON as text.
        - None: `{"result": null}`, and no content.
        - list, tuple: `{"result": [...]}`, and one content block for each item.
        - Content blocks: sent as they are. Before SDK 2.1 they are repeated as structured data, which the shim stops
          for a type that can hold an image or audio block.
        - Image, Audio: one image or audio block, and no structured data.
        - CallToolResult: sent as it is. `Annotated[CallToolResult, Model]` gives it a schema.

        Any other value is dumped as JSON text, with `str()` for what JSON cannot carry.
        """

    def completion(self) -> Callable[[_CompleterT], _CompleterT]: ...
    def add_resource(self, resource: Resource) -> None: ...
    def resource(
        self,
        uri: str,
        *,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        mime_type: str | None = None,
        icons: list[Icon] | None = None,
        annotations: Annotations | None = None,
        meta: dict[str, Any] | None = None,
        security: ResourceSecurity | None = None,
    ) -> Callable[[_MustReturn_str_bytes_or_JSON_data], _MustReturn_str_bytes_or_JSON_data]:
        """Register a function as a resource, or as a template if the URI has parameters. It returns:

        - str: text contents.
        - bytes: binary contents.
        - A Resource: what that resource reads.
        - A model, dataclass, dict, list, number or None: its JSON, as text.

        For an image or a sound, return its bytes and set `mime_type`.

        No type can catch this mistake: `TextResourceContents` and `ReadResourceResult` are models like any other, so
        the client gets the envelope itself as JSON text. Return the text or the bytes.
        """

    def add_prompt(self, prompt: Prompt) -> None: ...
    def remove_prompt(self, name: str) -> None: ...
    def prompt(
        self,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        icons: list[Icon] | None = None,
        meta: dict[str, Any] | None = None,
    ) -> Callable[[_MustReturn_str_UserMessage_or_AssistantMessage], _MustReturn_str_UserMessage_or_AssistantMessage]:
        """Register a function as a prompt. It returns one of these, or a list or tuple of them:

        - str: a user message with that text.
        - UserMessage, AssistantMessage, Message: that message.
        - A dict with `role` and `content`: that message.
        - A content block, Image or Audio: a user message that holds it, from SDK 2.1.

        Anything else reaches the model as one user message holding a JSON dump. That includes the protocol's own
        `PromptMessage` and `GetPromptResult`, whose roles are then lost.
        """

    def custom_route(
        self, path: str, methods: list[str], name: str | None = None, include_in_schema: bool = True
    ) -> Callable[[_RouteT], _RouteT]: ...
    async def run_stdio_async(self) -> None: ...
    async def run_sse_async(
        self,
        *,
        host: str = "127.0.0.1",
        port: int = 8000,
        sse_path: str = "/sse",
        message_path: str = "/messages/",
        max_request_body_size: int = ...,
        transport_security: TransportSecuritySettings | None = None,
    ) -> None: ...
    async def run_streamable_http_async(
        self,
        *,
        host: str = "127.0.0.1",
        port: int = 8000,
        streamable_http_path: str = "/mcp",
        json_response: bool = False,
        json_cancel_on_disconnect: bool = False,
        stateless_http: bool = False,
        event_store: EventStore | None = None,
        retry_interval: int | None = None,
        max_request_body_size: int = ...,
        session_idle_timeout: float | None = ...,
        max_sessions: int | None = ...,
        transport_security: TransportSecuritySettings | None = None,
    ) -> None: ...
    async def _run_uvicorn(self, app: Starlette, *, host: str, port: int) -> None: ...
    def sse_app(
        self,
        *,
        sse_path: str = "/sse",
        message_path: str = "/messages/",
        max_request_body_size: int = ...,
        transport_security: TransportSecuritySettings | None = None,
        host: str = "127.0.0.1",
    ) -> Starlette: ...
    def streamable_http_app(
        self,
        *,
        streamable_http_path: str = "/mcp",
        json_response: bool = False,
        json_cancel_on_disconnect: bool = False,
        stateless_http: bool = False,
        event_store: EventStore | None = None,
        retry_interval: int | None = None,
        max_request_body_size: int = ...,
        session_idle_timeout: float | None = ...,
        max_sessions: int | None = ...,
        transport_security: TransportSecuritySettings | None = None,
        host: str = "127.0.0.1",
    ) -> Starlette: ...
    async def list_prompts(self) -> list[MCPPrompt]: ...
    async def get_prompt(
        self, name: str, arguments: dict[str, Any] | None = None, context: Context[LifespanResultT, Any] | None = None
    ) -> GetPromptResult | InputRequiredResult: ...
    _extensions: list[Extension]
    _resource_providers: list[ResourceProvider]
    _resource_security: ResourceSecurity
    settings: Settings[LifespanResultT]
    dependencies: list[str]
    _tool_manager: ToolManager
    _resource_manager: ResourceManager
    _prompt_manager: PromptManager
    _subscriptions: SubscriptionBus
    _lowlevel_server: Server[LifespanResultT]
    _auth_server_provider: OAuthAuthorizationServerProvider[Any, Any, Any] | None
    _token_verifier: TokenVerifier | None
    _custom_starlette_routes: list[Route]
    _configures_logging: bool

def require_client_extension(ctx: ServerRequestContext[Any, Any], identifier: str) -> None: ...
