"""Sessions and listings on the installed SDK release. A session is modern from protocol 2026-07-28, or else legacy."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from _mcp_shim.compat import symbols
from _mcp_shim.compat.protocols import Tool
from _mcp_shim.introspection.containers import is_object

_MODERN_VERSIONS: Sequence[str] = () if symbols.IS_V1 else import_module("mcp_types.version").MODERN_PROTOCOL_VERSIONS


class Caller(NamedTuple):
    is_modern: bool
    is_python_client: bool


def is_modern_protocol(protocol_version: str) -> bool:
    return protocol_version in _MODERN_VERSIONS


def get_caller(tool: Tool, context: Any) -> Caller | None:
    """Return the 2.x client that called `tool`, or None if it was called directly or by another tool."""
    try:
        request = context.request_context
    except AttributeError, ValueError:  # there is no context, or it has no request
        return None
    params = getattr(request, "params", None)
    if not is_object(params) or params.get("name") != tool.name:
        return None
    client = getattr(request.session, "client_params", None)
    has_default_name = client is not None and client.client_info.name == "mcp"
    return Caller(is_modern_protocol(request.protocol_version), is_python_client=has_default_name)


def find_tool_manager(runner: Any) -> Any:
    """Return the manager of the tools that the 2.x `runner` lists, or None for a low-level server."""
    handler = runner.server.get_request_handler("tools/list").handler
    server = getattr(handler, "__self__", None)
    return find_manager(server, symbols.ToolManager) if isinstance(server, symbols.Server) else None


def filter_listing(listing: dict[str, Any], protocol_version: str) -> dict[str, Any]:
    """Return a JSON copy of `listing` with only the fields that `protocol_version` defines, as 2.x sends it."""
    methods_module = import_module("mcp_types.methods")
    filtered: dict[str, Any] = methods_module.serialize_server_result("tools/list", protocol_version, listing)
    return filtered


def find_manager(server: object, manager_class: type) -> Any:
    """Return the manager of a high-level server by its class, because the name of its attribute is private."""
    return next(value for value in vars(server).values() if isinstance(value, manager_class))


def iter_prompts_and_resources(server: object) -> Iterator[tuple[str, Any]]:
    """Yield "prompt" or "resource" with each prompt, resource and template of `server` that has a function."""
    prompts = find_manager(server, symbols.import_server_module("prompts").PromptManager)
    resources = find_manager(server, symbols.import_server_module("resources").ResourceManager)
    yield from (("prompt", prompt) for prompt in prompts.list_prompts())
    for resource in (*resources.list_resources(), *resources.list_templates()):
        if hasattr(resource, "fn"):
            yield "resource", resource


def get_cached_listing(server: Any) -> dict[str, Any]:
    """Return the tool definitions, by name, that a 1.x low-level `server` validates calls against."""
    definitions: dict[str, Any] = server._tool_cache
    return definitions
