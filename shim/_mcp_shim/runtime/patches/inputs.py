"""Passes a string argument undecoded and an aliased argument by its name, and gives each input array `items`."""

from typing import Any

from _mcp_shim.analysis.aliases import find_unresolved_parameters
from _mcp_shim.analysis.inputs import build_input_schema, find_aliased_parameters, find_string_arguments
from _mcp_shim.compat import features, symbols
from _mcp_shim.compat.protocols import Metadata, Tool
from _mcp_shim.compat.schemas import get_original_input_schema
from _mcp_shim.runtime.cache import get_cached
from _mcp_shim.runtime.log import call_or_warn, warn_once
from _mcp_shim.runtime.monkeypatch import Function, Patch, create_getter_patch, create_wrapper_patch
from _mcp_shim.schema.traversal import Schema

_INPUT_SCHEMA_KEY = "_mcp_shim_parameters"
_STRING_ARGUMENTS_KEY = "_mcp_shim_string_arguments"
_ALIASED_PARAMETERS_KEY = "_mcp_shim_aliased_parameters"
_UNRESOLVED_MESSAGE = (
    "Tool %r takes %s from the client, because a `type` alias hides `Resolve` from the SDK."
    " Import mcp_shim before the tool is registered, and do not put the alias in a container."
)


def create_patch() -> Patch:
    if "parameters" not in symbols.tools_module.Tool.model_fields:
        raise TypeError("Tool has no field `parameters`")
    patches = [
        create_getter_patch(symbols.tools_module.Tool, "parameters", _get_input_schema),
        create_wrapper_patch(symbols.FuncMetadata, "pre_parse_json", _decode_json_arguments),
    ]
    if not features.PASSES_ALIASES_BY_NAME:
        patches.append(create_wrapper_patch(symbols.FuncMetadata, features.CALL_METHOD_NAME, _call_function))
    return Patch(patches)


def _get_input_schema(tool: Tool) -> Schema:
    return get_cached(tool, _INPUT_SCHEMA_KEY, get_original_input_schema(tool), lambda: _analyze_input(tool))


def _analyze_input(tool: Tool) -> Schema:
    if features.HAS_RESOLVERS and (names := call_or_warn(tool.name, find_unresolved_parameters, tool.fn_metadata)):
        warn_once(_UNRESOLVED_MESSAGE, tool.name, ", ".join(names))
    return call_or_warn(tool.name, build_input_schema, tool) or get_original_input_schema(tool)


def _decode_json_arguments(original: Function, metadata: Metadata, data: dict[str, Any]) -> object:
    """Hide string arguments from the SDK, which decodes one as JSON unless its type is exactly `str`."""
    model = metadata.arg_model
    accepts_none_by_key = get_cached(
        metadata, _STRING_ARGUMENTS_KEY, model, lambda: call_or_warn(model.__name__, find_string_arguments, model) or {}
    )
    decodable = {key: value for key, value in data.items() if _may_decode(value, accepts_none_by_key.get(key))}
    return data | original(metadata, decodable) if decodable else dict(data)


def _may_decode(value: object, accepts_none: bool | None) -> bool:
    """Return whether the SDK may decode `value`. `accepts_none` is None for a parameter that is not a string."""
    if not isinstance(value, str):
        return False
    return accepts_none is None or (accepts_none and value.strip() == "null")


async def _call_function(original: Function, metadata: Metadata, fn: Function, *args: Any, **kwargs: Any) -> object:
    """Call `fn` with parameter names. The SDK passes an argument under its alias, which `fn` does not accept."""
    model = metadata.arg_model
    names_by_alias = get_cached(
        metadata, _ALIASED_PARAMETERS_KEY, fn, lambda: call_or_warn(model.__name__, find_aliased_parameters, model, fn)
    )
    return await original(metadata, _rename_arguments(fn, names_by_alias) if names_by_alias else fn, *args, **kwargs)


def _rename_arguments(function: Function, names_by_alias: dict[str, str]) -> Function:
    def call(**arguments: object) -> object:
        return function(**{names_by_alias.get(key, key): value for key, value in arguments.items()})

    return call
