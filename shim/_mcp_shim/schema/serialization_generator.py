"""A schema generator that accepts what pydantic serializes. The SDK's schema describes what pydantic validates."""

from typing import Any

from pydantic import WithJsonSchema
from pydantic_core.core_schema import UnionSchema

from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.containers import is_array
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.schema.editing import add_alternative, disable_keywords
from _mcp_shim.schema.relaxed_generator import RelaxedConstraintsGenerator, get_json_schema_annotations
from _mcp_shim.schema.traversal import Schema, flatten_alternatives, get_assertions, get_declared_types


class SerializationSchemaGenerator(RelaxedConstraintsGenerator):
    """Starts from the server's own schema of a type, and only makes it accept more."""

    def prepare_node(self, node: CoreNode) -> CoreNode:
        """Return `node` with each field under its serialization key."""
        if node["type"] not in core.FIELDS_TYPES:
            return node
        fields = self._get_serialized_fields(node)
        # An open class already accepts any other key, with any value.
        if core.forbids_extra(self.config) or "extras_schema" in node:
            fields |= {key: field for key, field in self._get_optional_fields(node).items() if key not in fields}
        named = {key: {**field, "name": key, "alias": key, "validation_alias": key} for key, field in fields.items()}
        return {**node, "fields": list(named.values()) if is_array(node["fields"]) else named}

    def _get_serialized_fields(self, node: CoreNode) -> dict[str, CoreNode]:
        return {
            core.get_serialization_key(name, field): field
            for name, field in core.get_fields(node).items()
            if not (field.get("serialization_exclude") or field.get("init_only"))
        }

    def _get_optional_fields(self, node: CoreNode) -> dict[str, CoreNode]:
        """Return the computed fields, and the keys of the original schema, which a serializer may write."""
        computed = core.get_computed_fields(node).items()
        return self.get_validated_fields(node) | {core.get_serialization_key(*item): item[1] for item in computed}

    def get_validated_fields(self, node: CoreNode) -> dict[str, CoreNode]:
        """Return the fields by their validation keys, each marked as excluded so that it is not required."""
        fields = core.get_fields(node).items()
        return {
            core.get_validation_key(name, field): {**field, "serialization_exclude": True} for name, field in fields
        }

    def correct_by_type(self, json_schema: Schema, node: CoreNode) -> Schema:
        if node["type"] in core.FIELDS_TYPES:
            return self._correct_required(json_schema, node)
        return super().correct_by_type(json_schema, node)

    def _correct_required(self, json_schema: Schema, node: CoreNode) -> Schema:
        """Accept a required field under either its serialization key or its validation key."""
        required = json_schema.get("required", ())
        renamed = {
            serialization_key: validation_key
            for name, field in core.get_fields(node).items()
            if (serialization_key := core.get_serialization_key(name, field)) in required
            and (validation_key := core.get_validation_key(name, field)) != serialization_key
        }
        if renamed:
            json_schema["required"] = [key for key in required if key not in renamed]
            # Unlike `anyOf`, this still lets a client generate one class from the schema.
            json_schema |= {"if": {"required": list(renamed.values())}, "else": {"required": list(renamed)}}
        return json_schema

    def field_is_required(self, field: Any, total: bool) -> bool:
        if self.is_dump_overridden or field["type"] == "computed-field" or core.is_excluded(field):
            return False
        return super().field_is_required(field, total)

    def union_schema(self, schema: UnionSchema) -> Schema:
        choices: Any = [_remove_skip_marker(core.remove_label(choice)) for choice in schema["choices"]]
        return super().union_schema({**schema, "choices": choices})

    def correct_node(self, json_schema: Schema, node: CoreNode) -> Schema:
        json_schema = super().correct_node(json_schema, node)
        serialized = self._generate_serialized_schema(node)
        if serialized is None or self._is_already_accepted(json_schema, serialized, node):
            return json_schema
        if "properties" in json_schema and self._allows_any_keys(serialized):
            return self._relax_properties(json_schema, serialized)
        return add_alternative(json_schema, serialized)

    def _generate_serialized_schema(self, node: CoreNode) -> Schema | None:
        """Return the schema of the serialized value of `node`, or None if that is the schema of its input."""
        if core.is_masked(node) or core.get_serializer(node) is str:
            return {"type": "string"}
        if "serialization" in node and (serialized := self._generate_serializer_schema(node)) is not None:
            return serialized
        if node["type"] == "chain":
            return self.generate_inner(node["steps"][-1])
        if node["type"] == "json" or "json_schema_input_schema" in node:
            return self.generate_inner(node.get("schema") or {"type": "any"})
        if self._is_serialized_as_number(node["type"]):
            return {"type": "number"}
        return None

    def _generate_serializer_schema(self, node: CoreNode) -> Schema | None:
        for annotation in get_json_schema_annotations(node):
            if isinstance(annotation, WithJsonSchema) and annotation.mode != "validation" and annotation.json_schema:
                return dict(annotation.json_schema)
        if declared := self.ser_schema(node["serialization"]):
            return declared
        return {} if core.is_user_defined(core.get_serializer(node)) else None

    def _is_serialized_as_number(self, node_type: str) -> bool:
        if node_type == "timedelta" and self.config.get("ser_json_timedelta") == "float":
            return True
        is_temporal = node_type in ("datetime", "date", "time", "timedelta")
        return is_temporal and self.config.get("ser_json_temporal", "iso8601") != "iso8601"

    def _is_already_accepted(self, json_schema: Schema, serialized: Schema, node: CoreNode) -> bool:
        if get_assertions(serialized) == get_assertions(json_schema):
            return True
        if core.is_user_defined(core.get_serializer(node)):
            return False
        return self._get_types(serialized) <= self._get_types(json_schema)

    def _allows_any_keys(self, serialized: Schema) -> bool:
        alternatives = flatten_alternatives(serialized, {"$defs": self.definitions})
        return any(node.get("type", "object") == "object" and "properties" not in node for node in alternatives)

    def _relax_properties(self, json_schema: Schema, serialized: Schema) -> Schema:
        """Accept the output of a `model_serializer`. The properties stay as documentation, and closed stays closed."""
        properties = json_schema["properties"].items()
        json_schema["properties"] = {name: add_alternative(dict(subschema), {}) for name, subschema in properties}
        disable_keywords(json_schema, "required", "if", "else")
        return json_schema if self._get_types(serialized) == {"object"} else disable_keywords(json_schema, "type")

    def _get_types(self, json_schema: Schema) -> set[str]:
        return get_declared_types(json_schema, {"$defs": self.definitions})


def _remove_skip_marker(choice: CoreNode) -> CoreNode:
    """Return a union's `choice` without `SkipJsonSchema`, which hides it from the schema but not from the output."""
    is_skipped = any(type(item).__name__ == "SkipJsonSchema" for item in get_json_schema_annotations(choice))
    return {**choice, "metadata": {}} if is_skipped else choice
