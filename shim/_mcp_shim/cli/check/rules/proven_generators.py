"""Schema generators that differ from the server's only where some value is proven to violate its schema.

The shim allows for all that a user-defined function might do, which proves nothing. Here, a part that such a function
decides is described only by the types that the function declares.
"""

import re

from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.introspection.positions import Position
from _mcp_shim.schema.relaxed_generator import RelaxedConstraintsGenerator
from _mcp_shim.schema.serialization_generator import SerializationSchemaGenerator
from _mcp_shim.schema.traversal import Schema, flatten_alternatives


class ProvenConstraintsGenerator(RelaxedConstraintsGenerator):
    def correct_node(self, json_schema: Schema, node: CoreNode) -> Schema:
        if json_schema.get("format") == "regex":  # pydantic serializes it with a function that looks user-defined
            return json_schema
        if core.is_user_defined(core.get_serializer(node)):
            return self._generate_declared_types(node)
        if core.is_user_defined(core.get_validator(node)):
            return json_schema if "properties" in json_schema or "$ref" in json_schema else {}
        return super().correct_node(json_schema, node)

    def _generate_declared_types(self, node: CoreNode) -> Schema:
        declared = self.ser_schema(node["serialization"]) or {}
        alternatives = flatten_alternatives(declared, {"$defs": self.definitions})
        types: list[Schema] = [{"type": item["type"]} if "type" in item else {} for item in alternatives]
        return types[0] if len(types) == 1 else {"anyOf": types}

    def correct_str(self, json_schema: Schema, node: CoreNode) -> Schema:
        corrected = super().correct_str(json_schema, node)
        if "x-pattern" in corrected and not _can_violate_pattern(corrected["x-pattern"], node):
            corrected["pattern"] = corrected.pop("x-pattern")
        return corrected

    def correct_set(self, json_schema: Schema, node: CoreNode) -> Schema:
        items = Position([node.get("items_schema", {"type": "any"})], core.get_definitions(self.root))
        return super().correct_set(json_schema, node) if items.is_secret else json_schema


class ProvenSerializationGenerator(ProvenConstraintsGenerator, SerializationSchemaGenerator):
    def get_validated_fields(self, node: CoreNode) -> dict[str, CoreNode]:
        return {}  # only a serializer would write them


def _can_violate_pattern(pattern: str, node: CoreNode) -> bool:
    """Return whether pydantic serializes a string that `pattern`, without flags, does not match."""
    if node.get("to_upper"):
        return "A-Z" not in pattern
    if node.get("to_lower"):
        return "a-z" not in pattern
    ignores_case = getattr(node.get("pattern"), "flags", 0) & re.IGNORECASE
    return pattern.endswith("$") or bool(ignores_case)
