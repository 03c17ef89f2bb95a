"""Corrected output schemas for the tools of the third-party `fastmcp` package."""

from pydantic_core import to_json

from _mcp_shim.compat import fastmcp as fastmcp_compat
from _mcp_shim.compat.fastmcp import FunctionTool
from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.schema.editing import add_alternative
from _mcp_shim.schema.portable import make_portable
from _mcp_shim.schema.relaxed_generator import RelaxedConstraintsGenerator, combine_generators
from _mcp_shim.schema.traversal import Schema, get_assertions, get_declared_types


class FastmcpSchemaGenerator(RelaxedConstraintsGenerator):
    """fastmcp describes the serialized value, except under a serializer without a return type."""

    def correct_node(self, json_schema: Schema, node: CoreNode) -> Schema:
        json_schema = super().correct_node(json_schema, node)
        if not core.is_user_defined(core.get_serializer(node)) or "return_schema" in node["serialization"]:
            return json_schema
        if not get_assertions(json_schema) or "object" in get_declared_types(json_schema, {"$defs": self.definitions}):
            return json_schema  # fastmcp's client would no longer create an instance from an object
        # This accepts anything. Unlike `{}`, it lets that client still parse a value by its format.
        return add_alternative(json_schema, {"properties": {}})


def build_fastmcp_schema(tool: FunctionTool, generator: type = FastmcpSchemaGenerator) -> Schema | None:
    """Return the corrected output schema of `tool`, or None if it needs no correction or is user-defined."""
    generated = fastmcp_compat.derive_schema(tool, combine_generators(generator, fastmcp_compat.get_schema_generator()))
    if generated is None:
        return None
    schema = make_portable(generated)
    is_changed = to_json(schema) != to_json(fastmcp_compat.get_original_schema(tool))
    return schema if is_changed and has_derived_fastmcp_schema(tool) else None


def has_derived_fastmcp_schema(tool: FunctionTool) -> bool:
    """Return whether the output schema of `tool` is the one that fastmcp derives from its return type."""
    derived = fastmcp_compat.derive_schema(tool, fastmcp_compat.get_schema_generator())
    return derived is not None and to_json(derived) == to_json(fastmcp_compat.get_original_schema(tool))
