"""Hooks the method of the low-level server that each response passes through, to adapt listings and results."""

from functools import partial
from typing import Any

from _mcp_shim.compat import features, symbols
from _mcp_shim.compat.sessions import find_tool_manager, is_modern_protocol
from _mcp_shim.runtime.listing_cache import track_server
from _mcp_shim.runtime.listings import adapt_listing
from _mcp_shim.runtime.log import call_or_warn
from _mcp_shim.runtime.monkeypatch import Function, Patch, create_wrapper_patch
from _mcp_shim.runtime.responses import serialize_listing, serialize_result


def create_patch() -> Patch:
    if features.HAS_MODERN_SESSIONS:
        return Patch([create_wrapper_patch(symbols.get_runner_class(), "_serialize", _serialize_response)])
    return Patch([create_wrapper_patch(symbols.lowlevel_module.Server, "_handle_request", _handle_v1_request)])


async def _handle_v1_request(
    original: Function, server: Any, message: Any, req: object, *args: Any, **kwargs: Any
) -> None:
    track_server(server)
    if type(req) is symbols.types.ListToolsRequest:
        message.respond = partial(_respond_with_listing, message.respond)
    await original(server, message, req, *args, **kwargs)


def _respond_with_listing(respond: Function, response: Any) -> object:
    listing = getattr(response, "root", None)
    if isinstance(listing, symbols.types.ListToolsResult):
        response = response.model_copy(update={"root": adapt_listing(listing, manager=None, is_modern=False)})
    return respond(response)


def _serialize_response(original: Function, runner: Any, method: str, version: str, result: Any) -> object:
    serialize = partial(original, runner, method, version)
    if type(result) is symbols.CALL_TOOL_RESULT:
        return serialize_result(result, serialize)
    if method == "tools/list" and isinstance(result, symbols.types.ListToolsResult):
        manager = call_or_warn(method, find_tool_manager, runner)
        listing = adapt_listing(result, manager, is_modern=is_modern_protocol(version))
        return serialize_listing(listing, serialize, version)
    return serialize(result)
