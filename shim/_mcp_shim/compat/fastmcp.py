"""All that differs between the releases of the third-party `fastmcp` package.

fastmcp is used only after a server has imported it. With lazy imports, some of its modules may not be loaded yet.
"""

import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, Protocol

from pydantic import PydanticUserError, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from _mcp_shim.schema.traversal import Schema
from _mcp_shim.versions import parse_version

_WRAP_KEYWORD = "x-fastmcp-wrap-result"


class FunctionTool(Protocol):
    name: str
    fn: Any
    return_type: Any


def get_tool_classes() -> list[Any]:
    """Return the classes of the tools that run a Python function. There are none until fastmcp is imported."""
    function_tool = _find_tool_class("fastmcp.tools.function_tool", "FunctionTool")
    transformed_tool = _find_tool_class("fastmcp.tools.tool_transform", "TransformedTool")
    return list(filter(None, (function_tool, transformed_tool))) if function_tool else []


def find_server_class() -> type | None:
    return getattr(sys.modules.get("fastmcp.server.server"), "FastMCP", None)


def _find_tool_class(module_name: str, class_name: str) -> Any:
    if find_server_class() and sys.get_lazy_imports() == "all":
        with suppress(ImportError):  # fastmcp 2 has other modules
            import_module(module_name)
    return getattr(sys.modules.get(module_name), class_name, None)


def _get_parsing_module() -> Any:
    return import_module("fastmcp.tools.function_parsing")


def _get_version() -> tuple[int, ...]:
    return parse_version(sys.modules["fastmcp"].__version__)


def verify_release() -> None:
    """Raise if fastmcp lacks a private name that the shim uses, because that name may have been renamed."""
    if "return_type" not in get_tool_classes()[0].model_fields:
        raise TypeError("fastmcp's FunctionTool has no field `return_type`")
    required_names = ["_WrappedResult", "compress_schema"]
    if _get_version() >= (4,):
        required_names += ["_ToolOutputSchemaGenerator", "_strip_input_required"]
    elif _get_version() >= (3, 4, 3):
        required_names += ["_resolve_output_by_alias"]
    for name in required_names:
        getattr(_get_parsing_module(), name)


def sends_subclass_fields() -> bool:
    return _get_version() < (4,)


def get_original_schema(tool: FunctionTool) -> Schema | None:
    schema: Schema | None = vars(tool)["output_schema"]
    return schema


def inline_references(schema: Schema) -> Schema:
    """Return `schema` as a server lists it by default, with its references inlined."""
    inlined: Schema = import_module("fastmcp.utilities.json_schema").dereference_refs(schema)
    return inlined


def find_schema_owner(tool: FunctionTool) -> FunctionTool:
    """Return the tool whose return type gave `tool` its schema. `Tool.from_tool` inherits its parent's."""
    parent = getattr(tool, "parent_tool", None)
    if parent is not None and get_original_schema(tool) == get_original_schema(parent):
        return find_schema_owner(parent)
    return tool


def get_schema_generator() -> type:
    generator: type = _get_parsing_module()._ToolOutputSchemaGenerator if _get_version() >= (4,) else GenerateJsonSchema
    return generator


def derive_schema(tool: FunctionTool, generator: type[GenerateJsonSchema]) -> Schema | None:
    """Return the output schema that fastmcp would derive with `generator`, or None if it derived none for `tool`."""
    original = get_original_schema(tool)
    if original is None or _has_explicit_schema(tool):
        return None
    parsing, return_type = _get_parsing_module(), get_return_type(tool)
    try:
        adapter = TypeAdapter[Any](parsing._WrappedResult[return_type] if _WRAP_KEYWORD in original else return_type)
        schema = adapter.json_schema(
            mode="serialization", by_alias=_uses_aliases(return_type), schema_generator=generator
        )
    except PydanticUserError:
        return None
    if _WRAP_KEYWORD in original:
        schema[_WRAP_KEYWORD] = True
    compressed: Schema = parsing.compress_schema(schema, prune_titles=True)
    return compressed


def _has_explicit_schema(tool: FunctionTool) -> bool:
    options = getattr(tool.fn, "__fastmcp__", None)
    return isinstance(getattr(options, "output_schema", None), dict)


def get_return_type(tool: FunctionTool) -> Any:
    parsing = _get_parsing_module()
    if not hasattr(tool, "parent_tool"):
        return_type = tool.return_type
    else:  # 3.x does not store the return type of a transform function
        return_type = parsing.ParsedFunction.from_function(tool.fn, validate=False).return_type
    return parsing._strip_input_required(return_type) if _get_version() >= (4,) else return_type


def _uses_aliases(return_type: object) -> bool:
    if _get_version() >= (4,):
        return False  # its generator decides
    return _get_version() < (3, 4, 3) or bool(_get_parsing_module()._resolve_output_by_alias(return_type))
