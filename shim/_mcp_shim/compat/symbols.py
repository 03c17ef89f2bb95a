"""The SDK's modules and classes, under names that are the same on every release.

Importing this module fails on a release that it does not recognize.
"""

from importlib import import_module
from types import ModuleType
from typing import Any, get_args

from pydantic import BaseModel

# Each module is imported by its name, because with lazy imports it may not be an attribute of its package.
IS_V1 = hasattr(import_module("mcp.server"), "FastMCP")
server_package = import_module("mcp.server.fastmcp" if IS_V1 else "mcp.server.mcpserver")


def import_server_module(name: str) -> ModuleType:
    """Import the module `name` of the high-level server's package."""
    return import_module(f"{server_package.__name__}.{name}")


conversion_module = import_server_module("utilities.func_metadata")
exceptions_module = import_server_module("exceptions")
tools_module = import_server_module("tools.base")
lowlevel_module = import_module("mcp.server.lowlevel.server")
types = import_module("mcp.types")

Server: type[Any] = server_package.FastMCP if IS_V1 else server_package.MCPServer
Context: Any = server_package.Context
ToolManager: type[Any] = import_server_module("tools").ToolManager
FuncMetadata: type[BaseModel] = conversion_module.FuncMetadata

OUTPUT_SCHEMA_ATTRIBUTE = "outputSchema" if IS_V1 else "output_schema"
MEDIA_TYPE_ATTRIBUTE = "mimeType" if IS_V1 else "mime_type"

# Second arguments for `isinstance`. On a release that lacks the class, the value is an empty tuple.
CALL_TOOL_RESULT: Any = types.CallToolResult
INPUT_REQUIRED_RESULT: Any = () if IS_V1 else types.InputRequiredResult
RESOLVE_MARKER: Any = () if IS_V1 else server_package.Resolve
CONTENT_BLOCKS: tuple[type[BaseModel], ...] = get_args(types.ContentBlock)
MEDIA_BLOCKS: tuple[type[BaseModel], ...] = types.ImageContent, types.AudioContent
MEDIA_HELPERS: tuple[type, ...] = server_package.Image, server_package.Audio
# The errors whose message a handler intends for the client.
CLIENT_FACING_ERRORS: tuple[type[Exception], ...] = (
    exceptions_module.ToolError,
    exceptions_module.ResourceError,
    getattr(import_module("mcp"), "McpError" if IS_V1 else "MCPError"),
)


def get_runner_class() -> type:
    """Return the 2.x class that serializes each response."""
    runner_class: type = import_module("mcp.server.runner").ServerRunner
    return runner_class


def get_generic_context_classes() -> list[Any]:
    """Return the 1.x classes that have three type parameters and no defaults for them."""
    return [Context, import_module("mcp.shared.context").RequestContext]


def get_context_finder_modules() -> list[ModuleType]:
    """Return the modules that call `find_context_parameter`."""
    return [tools_module, *get_context_injector_modules(), import_server_module("server")]


def get_context_injector_modules() -> list[ModuleType]:
    """Return the modules that pass a context to a prompt or a resource template."""
    return [import_server_module("prompts.base"), import_server_module("resources.templates")]


def get_resolver_module() -> ModuleType:
    """Return the 2.x module that reads the annotations of tools and resolvers."""
    return import_server_module("resolve")


def get_form_renderers() -> tuple[str, list[ModuleType]]:
    """Return the name of the function that renders an elicitation form, and the modules that refer to it."""
    module = import_module("mcp.server.elicitation")
    if IS_V1:
        return "elicit_with_validation", [module, import_server_module("server")]
    return "render_elicitation_schema", [module, get_resolver_module()]
