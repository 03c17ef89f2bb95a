# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
import inspect as inspect
import logging
import re as re
from collections.abc import (
    AsyncIterator as AsyncIterator,
    Awaitable as Awaitable,
    Callable as Callable,
    Collection as Collection,
    Iterable as Iterable,
    Mapping,
    Sequence as Sequence,
)
from contextlib import (
    AbstractAsyncContextManager as AbstractAsyncContextManager,
    asynccontextmanager as asynccontextmanager,
)
from enum import Enum
from re import Pattern
from typing import (
    Any as Any,
    ClassVar,
    Generic as Generic,
    Literal as Literal,
    Protocol,
    TypeAlias,
    TypedDict,
    TypeVar,
    type_check_only,
)

import anyio as anyio
import mcp.types as types
import pydantic_core as pydantic_core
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
from mcp.server.elicitation import (
    ElicitationResult as ElicitationResult,
    ElicitSchemaModelT as ElicitSchemaModelT,
    UrlElicitationResult as UrlElicitationResult,
    elicit_with_validation as elicit_with_validation,
)
from mcp.server.fastmcp.exceptions import ResourceError as ResourceError
from mcp.server.fastmcp.prompts import Prompt as Prompt, PromptManager as PromptManager
from mcp.server.fastmcp.prompts.base import Message, SyncPromptResult
from mcp.server.fastmcp.resources import (
    FunctionResource as FunctionResource,
    Resource as Resource,
    ResourceManager as ResourceManager,
)
from mcp.server.fastmcp.tools import Tool as Tool, ToolManager as ToolManager
from mcp.server.fastmcp.utilities.context_injection import find_context_parameter as find_context_parameter
from mcp.server.fastmcp.utilities.func_metadata import ConvertedResult
from mcp.server.fastmcp.utilities.logging import configure_logging as configure_logging, get_logger as get_logger
from mcp.server.lowlevel.helper_types import ReadResourceContents as ReadResourceContents
from mcp.server.lowlevel.server import (
    LifespanResultT as LifespanResultT,
    Server as _MCPServer,
    lifespan as _default_lifespan,
)
from mcp.server.session import ServerSession as ServerSession
from mcp.server.sse import SseServerTransport as SseServerTransport
from mcp.server.stdio import stdio_server as stdio_server
from mcp.server.streamable_http import EventStore as EventStore
from mcp.server.streamable_http_manager import (
    DEFAULT_MAX_SESSIONS as DEFAULT_MAX_SESSIONS,
    DEFAULT_SESSION_IDLE_TIMEOUT as DEFAULT_SESSION_IDLE_TIMEOUT,
    StreamableHTTPSessionManager as StreamableHTTPSessionManager,
)
from mcp.server.transport_security import (
    DEFAULT_MAX_REQUEST_BODY_SIZE as DEFAULT_MAX_REQUEST_BODY_SIZE,
    TransportSecuritySettings as TransportSecuritySettings,
)
from mcp.shared.context import RequestContext as RequestContext, RequestT as RequestT
from mcp.types import (
    Annotations as Annotations,
    AnyFunction as AnyFunction,
    ContentBlock as ContentBlock,
    GetPromptResult as GetPromptResult,
    Icon as Icon,
    Prompt as _MCPPrompt,
    PromptArgument as _MCPPromptArgument,
    Resource as _MCPResource,
    ResourceTemplate as _MCPResourceTemplate,
    Tool as _MCPTool,
    ToolAnnotations as ToolAnnotations,
)
from pydantic import BaseModel as BaseModel
from pydantic.networks import AnyUrl as AnyUrl
from pydantic_settings import BaseSettings as BaseSettings, SettingsConfigDict as SettingsConfigDict
from starlette.applications import Starlette as Starlette
from starlette.endpoints import HTTPEndpoint
from starlette.middleware import Middleware as Middleware
from starlette.middleware.authentication import AuthenticationMiddleware as AuthenticationMiddleware
from starlette.requests import Request as Request
from starlette.responses import Response as Response
from starlette.routing import Mount as Mount, Route as Route
from starlette.types import Receive as Receive, Scope as Scope, Send as Send

MCPServer = _MCPServer
default_lifespan = _default_lifespan
MCPPrompt = _MCPPrompt
MCPPromptArgument = _MCPPromptArgument
MCPResource = _MCPResource
MCPResourceTemplate = _MCPResourceTemplate
MCPTool = _MCPTool
logger: logging.Logger
_Completed: TypeAlias = Awaitable[types.Completion | Mapping[str, Any] | None]
_CompleterT = TypeVar(
    "_CompleterT",
    bound=Callable[[types.PromptReference, types.CompletionArgument, types.CompletionContext | None], _Completed]
    | Callable[[types.ResourceTemplateReference, types.CompletionArgument, types.CompletionContext | None], _Completed],
)
_RouteT = TypeVar("_RouteT", bound=Callable[[Request[Any]], Response | Awaitable[Response]] | type[HTTPEndpoint])
_PromptItem: TypeAlias = str | Message | Mapping[str, Any]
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
    destructiveHint: bool | None
    idempotentHint: bool | None
    openWorldHint: bool | None

ServerSessionT = TypeVar("ServerSessionT", bound=ServerSession, default=ServerSession)
LifespanContextT = TypeVar("LifespanContextT", default=Any)
_HandlerT = TypeVar("_HandlerT", bound=Callable[..., Any])

class Settings(BaseSettings, Generic[LifespanResultT]):
    model_config = SettingsConfigDict(
        env_prefix="FASTMCP_",
        env_file=".env",
        env_nested_delimiter="__",
        nested_model_default_partial_update=True,
        extra="ignore",
    )
    debug: bool
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]
    host: str
    port: int
    mount_path: str
    sse_path: str
    message_path: str
    streamable_http_path: str
    json_response: bool
    stateless_http: bool
    max_request_body_size: int
    session_idle_timeout: float | None
    max_sessions: int | None
    warn_on_duplicate_resources: bool
    warn_on_duplicate_tools: bool
    warn_on_duplicate_prompts: bool
    dependencies: list[str]
    lifespan: Callable[[FastMCP[LifespanResultT]], AbstractAsyncContextManager[LifespanResultT]] | None
    auth: AuthSettings | None
    transport_security: TransportSecuritySettings | None

def lifespan_wrapper(
    app: FastMCP[LifespanResultT],
    lifespan: Callable[[FastMCP[LifespanResultT]], AbstractAsyncContextManager[LifespanResultT]],
) -> Callable[[MCPServer[LifespanResultT, Request]], AbstractAsyncContextManager[LifespanResultT]]: ...

class FastMCP(Generic[LifespanResultT]):
    def __init__(
        self,
        name: str | None = None,
        instructions: str | None = None,
        website_url: str | None = None,
        icons: list[Icon] | None = None,
        auth_server_provider: OAuthAuthorizationServerProvider[Any, Any, Any] | None = None,
        token_verifier: TokenVerifier | None = None,
        event_store: EventStore | None = None,
        retry_interval: int | None = None,
        *,
        tools: list[Tool] | None = None,
        debug: bool = False,
        log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO",
        host: str = "127.0.0.1",
        port: int = 8000,
        mount_path: str = "/",
        sse_path: str = "/sse",
        message_path: str = "/messages/",
        streamable_http_path: str = "/mcp",
        json_response: bool = False,
        stateless_http: bool = False,
        max_request_body_size: int = ...,
        session_idle_timeout: float | None = ...,
        max_sessions: int | None = ...,
        warn_on_duplicate_resources: bool = True,
        warn_on_duplicate_tools: bool = True,
        warn_on_duplicate_prompts: bool = True,
        dependencies: Collection[str] = (),
        lifespan: Callable[[FastMCP[LifespanResultT]], AbstractAsyncContextManager[LifespanResultT]] | None = None,
        auth: AuthSettings | None = None,
        transport_security: TransportSecuritySettings | None = None,
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def instructions(self) -> str | None: ...
    @property
    def website_url(self) -> str | None: ...
    @property
    def icons(self) -> list[Icon] | None: ...
    @property
    def session_manager(self) -> StreamableHTTPSessionManager: ...
    def run(
        self, transport: Literal["stdio", "sse", "streamable-http"] = "stdio", mount_path: str | None = None
    ) -> None: ...
    def _setup_handlers(self) -> None: ...
    async def list_tools(self) -> list[MCPTool]: ...
    def get_context(self) -> Context[ServerSession, LifespanResultT, Request]: ...
    async def call_tool(self, name: str, arguments: dict[str, Any]) -> ConvertedResult: ...
    async def list_resources(self) -> list[MCPResource]: ...
    async def list_resource_templates(self) -> list[MCPResourceTemplate]: ...
    async def read_resource(self, uri: AnyUrl | str) -> Iterable[ReadResourceContents]: ...
    def add_tool(
        self,
        fn: AnyFunction,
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
    ) -> Callable[[_HandlerT], _HandlerT]:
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
    def prompt(
        self,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        icons: list[Icon] | None = None,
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
    async def run_sse_async(self, mount_path: str | None = None) -> None: ...
    async def run_streamable_http_async(self) -> None: ...
    def _normalize_path(self, mount_path: str, endpoint: str) -> str: ...
    def sse_app(self, mount_path: str | None = None) -> Starlette: ...
    def streamable_http_app(self) -> Starlette: ...
    async def list_prompts(self) -> list[MCPPrompt]: ...
    async def get_prompt(self, name: str, arguments: dict[str, Any] | None = None) -> GetPromptResult: ...
    settings: Settings[LifespanResultT]
    _mcp_server: MCPServer[LifespanResultT, Any]
    _tool_manager: ToolManager
    _resource_manager: ResourceManager
    _prompt_manager: PromptManager
    _auth_server_provider: OAuthAuthorizationServerProvider[Any, Any, Any] | None
    _token_verifier: TokenVerifier | None
    _event_store: EventStore | None
    _retry_interval: int | None
    _custom_starlette_routes: list[Route]
    dependencies: list[str]
    _session_manager: StreamableHTTPSessionManager | None

class StreamableHTTPASGIApp:
    def __init__(self, session_manager: StreamableHTTPSessionManager) -> None: ...
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None: ...
    session_manager: StreamableHTTPSessionManager

class Context(BaseModel, Generic[ServerSessionT, LifespanContextT, RequestT]):
    _request_context: RequestContext[ServerSessionT, LifespanContextT, RequestT] | None
    _fastmcp: FastMCP | None

    def __init__(
        self,
        *,
        request_context: RequestContext[ServerSessionT, LifespanContextT, RequestT] | None = None,
        fastmcp: FastMCP | None = None,
        **kwargs: Any,
    ) -> None: ...
    @property
    def fastmcp(self) -> FastMCP: ...
    @property
    def request_context(self) -> RequestContext[ServerSessionT, LifespanContextT, RequestT]: ...
    async def report_progress(
        self, progress: float, total: float | None = None, message: str | None = None
    ) -> None: ...
    async def read_resource(self, uri: str | AnyUrl) -> Iterable[ReadResourceContents]: ...
    async def elicit(self, message: str, schema: type[ElicitSchemaModelT]) -> ElicitationResult[ElicitSchemaModelT]: ...
    async def elicit_url(self, message: str, url: str, elicitation_id: str) -> UrlElicitationResult: ...
    async def log(
        self, level: Literal["debug", "info", "warning", "error"], message: str, *, logger_name: str | None = None
    ) -> None: ...
    @property
    def client_id(self) -> str | None: ...
    @property
    def request_id(self) -> str: ...
    @property
    def session(self) -> ServerSessionT: ...
    async def close_sse_stream(self) -> None: ...
    async def close_standalone_sse_stream(self) -> None: ...
    async def debug(self, message: str, *, logger_name: str | None = None) -> None: ...
    async def info(self, message: str, *, logger_name: str | None = None) -> None: ...
    async def warning(self, message: str, *, logger_name: str | None = None) -> None: ...
    async def error(self, message: str, *, logger_name: str | None = None) -> None: ...
