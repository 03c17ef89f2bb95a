"""Speeds up the encoding of 1.x responses, which pydantic copies first because a message is a union."""

from typing import Any

from _mcp_shim.compat import features, symbols
from _mcp_shim.runtime.monkeypatch import NOT_NEEDED, Function, Patch, create_wrapper_patch


def create_patch() -> Patch:
    if not features.WRAPS_MESSAGES_IN_A_MODEL:
        return NOT_NEEDED
    return Patch([create_wrapper_patch(symbols.types.JSONRPCMessage, "model_dump_json", _encode_message)])


def _encode_message(original: Function, message: Any, *args: Any, **kwargs: Any) -> object:
    if type(message) is symbols.types.JSONRPCMessage and type(message.root) is symbols.types.JSONRPCResponse:
        return message.root.model_dump_json(*args, **kwargs)
    return original(message, *args, **kwargs)
