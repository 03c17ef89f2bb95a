# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
from __future__ import annotations as annotations

from collections.abc import Iterable as Iterable, Mapping as Mapping
from typing import TYPE_CHECKING as TYPE_CHECKING, Any as Any, Generic as Generic, Self as Self, cast as cast

from mcp.server.context import RequestT as RequestT, ServerRequestContext as ServerRequestContext
from mcp.server.elicitation import (
    ElicitationResult as ElicitationResult,
    ElicitSchemaModelT as ElicitSchemaModelT,
    UrlElicitationResult as UrlElicitationResult,
    elicit_url as elicit_url,
    elicit_with_validation as elicit_with_validation,
)
from mcp.server.lowlevel.helper_types import ReadResourceContents as ReadResourceContents
from mcp.server.mcpserver.server import MCPServer
from mcp.server.session import ServerSession
from mcp.server.subscriptions import SubscriptionBus as SubscriptionBus
from mcp.shared.exceptions import MCPDeprecationWarning as MCPDeprecationWarning
from mcp.shared.subscriptions import (
    PromptsListChanged as PromptsListChanged,
    ResourcesListChanged as ResourcesListChanged,
    ResourceUpdated as ResourceUpdated,
    ToolsListChanged as ToolsListChanged,
)
from mcp_types import (
    ClientCapabilities as ClientCapabilities,
    InputRequiredResult as InputRequiredResult,
    InputResponseRequestParams as InputResponseRequestParams,
    InputResponses as InputResponses,
    LoggingLevel as LoggingLevel,
)
from pydantic import (
    AnyUrl as AnyUrl,
    BaseModel as BaseModel,
    ModelWrapValidatorHandler as ModelWrapValidatorHandler,
    model_validator as model_validator,
)
from typing_extensions import TypeVar, deprecated as deprecated

LifespanContextT = TypeVar("LifespanContextT", default=Any)

class Context(BaseModel, Generic[LifespanContextT, RequestT]):
    _request_context: ServerRequestContext[LifespanContextT, RequestT] | None
    _mcp_server: MCPServer | None
    _input_params: InputResponseRequestParams | None
    _subscriptions: SubscriptionBus | None

    def __init__(
        self,
        *,
        request_context: ServerRequestContext[LifespanContextT, RequestT] | None = None,
        mcp_server: MCPServer | None = None,
        input_params: InputResponseRequestParams | None = None,
        subscriptions: SubscriptionBus | None = None,
        **kwargs: Any,
    ) -> None: ...
    @model_validator(mode="wrap")
    @classmethod
    def _keep_instance(cls, value: Any, handler: ModelWrapValidatorHandler[Self]) -> Self: ...
    @property
    def mcp_server(self) -> MCPServer: ...
    @property
    def request_context(self) -> ServerRequestContext[LifespanContextT, RequestT]: ...
    def _nested_invocation(self) -> Context[LifespanContextT, RequestT]: ...
    async def report_progress(
        self, progress: float, total: float | None = None, message: str | None = None
    ) -> None: ...
    @property
    def _bus(self) -> SubscriptionBus: ...
    async def notify_tools_changed(self) -> None: ...
    async def notify_prompts_changed(self) -> None: ...
    async def notify_resources_changed(self) -> None: ...
    async def notify_resource_updated(self, uri: str | AnyUrl) -> None: ...
    async def read_resource(self, uri: str | AnyUrl) -> Iterable[ReadResourceContents]: ...
    async def elicit(self, message: str, schema: type[ElicitSchemaModelT]) -> ElicitationResult[ElicitSchemaModelT]: ...
    async def elicit_url(self, message: str, url: str, elicitation_id: str) -> UrlElicitationResult: ...
    @deprecated("Deprecated by the MCP SDK; its documentation names the replacement.")
    async def log(self, level: LoggingLevel, data: Any, *, logger_name: str | None = None) -> None: ...
    @property
    def headers(self) -> Mapping[str, str] | None: ...
    @property
    def request_id(self) -> str: ...
    @property
    def protocol_version(self) -> str | None: ...
    @property
    def input_responses(self) -> InputResponses | None: ...
    @property
    def request_state(self) -> str | None: ...
    @property
    def client_capabilities(self) -> ClientCapabilities | None: ...
    @property
    def session(self) -> ServerSession: ...
    async def close_sse_stream(self) -> None: ...
    async def close_standalone_sse_stream(self) -> None: ...
    @deprecated("Deprecated by the MCP SDK; its documentation names the replacement.")
    async def debug(self, data: Any, *, logger_name: str | None = None) -> None: ...
    @deprecated("Deprecated by the MCP SDK; its documentation names the replacement.")
    async def info(self, data: Any, *, logger_name: str | None = None) -> None: ...
    @deprecated("Deprecated by the MCP SDK; its documentation names the replacement.")
    async def warning(self, data: Any, *, logger_name: str | None = None) -> None: ...
    @deprecated("Deprecated by the MCP SDK; its documentation names the replacement.")
    async def error(self, data: Any, *, logger_name: str | None = None) -> None: ...
