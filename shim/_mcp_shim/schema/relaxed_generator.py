"""A schema generator that disables each keyword which a value of the type itself can violate."""

import copy
import enum
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
from pydantic_core import CoreSchema

from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.schema.editing import disable_keywords
from _mcp_shim.schema.formats import ENFORCED_FORMATS, ExactFormat
from _mcp_shim.schema.traversal import CONSTRAINT_KEYWORDS, Schema, walk_schema


class RelaxedConstraintsGenerator(GenerateJsonSchema):
    """Passes the JSON Schema that pydantic generates for each core schema node through `correct_node`."""

    is_dump_overridden = False

    def generate(self, schema: CoreSchema, mode: JsonSchemaMode = "validation") -> Schema:
        self.root: CoreNode = schema
        self.config: CoreNode = {}  # of the enclosing class
        self._corrected_definitions: set[str] = set()
        return super().generate(schema, mode)

    def emit_warning(self, kind: object, detail: str) -> None:
        """Ignore the warning, because the SDK has already accepted this type."""

    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> Schema:
        return {}

    def generate_inner(self, schema: Any) -> Schema:
        outer_config = self.config
        self.config = schema.get("config", outer_config)
        try:
            json_schema = super().generate_inner(self.prepare_node(schema))
            if "ref" not in schema:
                return self.correct_node(dict(json_schema), schema)  # a copy, because it may be the user's own `dict`
            self._correct_definition(json_schema["$ref"], schema)
            return json_schema
        finally:  # pydantic raises `PydanticOmit` to skip a field, and continues with the next
            self.config = outer_config

    def prepare_node(self, node: CoreNode) -> Any:
        """Return the node that pydantic generates from, in place of `node`."""
        return node

    def _correct_definition(self, reference: Any, node: CoreNode) -> None:
        name = self.json_to_defs_refs[reference]
        if name in self.definitions and name not in self._corrected_definitions:
            self._corrected_definitions.add(name)
            self.definitions[name] = self.correct_node(dict(self.definitions[name]), node)

    def correct_node(self, json_schema: Schema, node: CoreNode) -> Schema:
        """Return the corrected `json_schema` of `node`. It may be changed in place."""
        if _has_user_customization(node):
            json_schema = self._disable_declared_formats(json_schema, node)
        if not json_schema.keys().isdisjoint(CONSTRAINT_KEYWORDS) and _serializer_can_violate(json_schema, node):
            disable_keywords(json_schema, *CONSTRAINT_KEYWORDS)
        return self.correct_by_type(json_schema, node)

    def correct_by_type(self, json_schema: Schema, node: CoreNode) -> Schema:
        correctors: dict[str, Callable[[Schema, CoreNode], Schema]] = {
            "str": self.correct_str,
            "bytes": self.correct_bytes,
            "datetime": self.correct_datetime,
            "time": self.correct_datetime,
            "enum": self.correct_enum,
            "set": self.correct_set,
            "frozenset": self.correct_set,
            "tagged-union": self.correct_tagged_union,
            "function-after": self.correct_validator,
            "function-wrap": self.correct_validator,
        }
        correct = correctors.get(node["type"])
        return correct(json_schema, node) if correct else json_schema

    def _disable_declared_formats(self, json_schema: Schema, node: CoreNode) -> Schema:
        """Disable each `format` that the user added, because clients enforce it and pydantic does not."""
        formats = _collect_formats(json_schema).intersection(ENFORCED_FORMATS)
        if not formats:
            return json_schema
        native_schema = super().generate_inner(self.prepare_node(_remove_user_customization(node)))
        declared_formats = formats - _collect_formats(native_schema)
        json_schema = copy.deepcopy(json_schema)
        for subschema, _ in walk_schema(json_schema):
            if str(subschema.get("format")) in declared_formats:
                disable_keywords(subschema, "format")
        return json_schema

    def correct_str(self, json_schema: Schema, node: CoreNode) -> Schema:
        if any(node.get(name) or self.config.get(f"str_{name}") for name in ("to_lower", "to_upper")):
            return disable_keywords(json_schema, "pattern", "maxLength")  # they are checked before the case changes
        engine = node.get("regex_engine", self.config.get("regex_engine"))
        if engine == "python-re" or isinstance(node.get("pattern"), re.Pattern):
            return disable_keywords(json_schema, "pattern")  # `re` has flags, and its `$` matches before a last newline
        return json_schema

    def correct_bytes(self, json_schema: Schema, node: CoreNode) -> Schema:
        if self.config.get("ser_json_bytes", "utf8") != "utf8":
            return disable_keywords(json_schema, "maxLength")  # a byte is encoded as several characters
        if json_schema.get("minLength", 0) > 1:
            return disable_keywords(json_schema, "minLength")  # several bytes can be one character
        return json_schema

    def correct_datetime(self, json_schema: Schema, node: CoreNode) -> Schema:
        always_has_offset = node.get("tz_constraint", "naive") != "naive"
        if always_has_offset and "format" in json_schema:
            json_schema["format"] = ExactFormat(json_schema["format"])
        return json_schema

    def correct_enum(self, json_schema: Schema, node: CoreNode) -> Schema:
        if issubclass(node["cls"], enum.Flag):  # its members can be combined
            return disable_keywords(json_schema, "enum", "const")
        return json_schema

    def correct_set(self, json_schema: Schema, node: CoreNode) -> Schema:
        """Disable `uniqueItems` if distinct items can have the same JSON, as secrets do, or a date and its string."""
        has_mixed_items = node.get("items_schema", {"type": "any"})["type"] in ("any", "union")
        scope = self.root if "$ref" in str(json_schema) else node
        if has_mixed_items or any(map(_can_serialize_to_duplicates, core.collect_nodes(scope))):
            return disable_keywords(json_schema, "uniqueItems")
        return json_schema

    def correct_tagged_union(self, json_schema: Schema, node: CoreNode) -> Schema:
        """Replace `oneOf` with `anyOf`, unless a tag that is always serialized makes the branches disjoint."""
        has_tag = not callable(node["discriminator"])
        can_change_tag = self.is_dump_overridden or any(map(core.has_user_function, core.collect_nodes(self.root)))
        if has_tag and not can_change_tag:
            return json_schema
        return {"anyOf" if keyword == "oneOf" else keyword: value for keyword, value in json_schema.items()}

    def correct_validator(self, json_schema: Schema, node: CoreNode) -> Schema:
        """Disable the constraints that are checked before a user-defined validator, which can return another value."""
        if not core.is_user_defined(core.get_validator(node)):
            return json_schema
        json_schema = copy.deepcopy(json_schema)
        for subschema, _ in walk_schema(json_schema):
            disable_keywords(subschema, *CONSTRAINT_KEYWORDS)
        return json_schema


@cache
def combine_generators(generator: type, server_generator: type, **attributes: bool) -> Any:
    """Return a subclass of both generators, which keeps the titles and definition names of `server_generator`."""
    return type(generator.__name__, (generator, server_generator), attributes)


def get_json_schema_annotations(node: CoreNode) -> list[object]:
    """Return the `Annotated` metadata that customizes the JSON Schema of `node`."""
    functions = node.get("metadata", {}).get("pydantic_js_annotation_functions", ())
    return [getattr(function, "__self__", None) for function in functions]


def _get_json_schema_functions(node: CoreNode) -> Sequence[object]:
    functions: Sequence[object] = node.get("metadata", {}).get("pydantic_js_functions", ())
    return functions


def _has_user_customization(node: CoreNode) -> bool:
    if node.get("metadata", {}).get("pydantic_js_extra") or get_json_schema_annotations(node):
        return True
    return any(map(core.is_user_defined, _get_json_schema_functions(node)))


def _remove_user_customization(node: CoreNode) -> Any:
    functions = [function for function in _get_json_schema_functions(node) if not core.is_user_defined(function)]
    native_node = {**node, "metadata": {"pydantic_js_functions": functions}}
    native_node.pop("ref", None)
    return native_node


def _collect_formats(schema: Schema) -> set[str]:
    return {str(node.get("format")) for node, _ in walk_schema(schema)}


def _can_serialize_to_duplicates(node: CoreNode) -> bool:
    return core.is_secret(node) or core.is_excluded(node) or core.has_user_function(node)


def _serializer_can_violate(json_schema: Schema, node: CoreNode) -> bool:
    """Return whether the serialized value can violate constraints that the Python value satisfies."""
    nodes = core.collect_nodes(node) if json_schema.get("type") == "string" else [node]
    serializer = next(filter(None, map(core.get_serializer, nodes)), None)
    if serializer is None:
        return False
    return core.is_user_defined(serializer) or "pattern" in json_schema or not _allows_serialized_length(json_schema)


def _allows_serialized_length(json_schema: Schema) -> bool:
    """Return whether the length limits allow the mask of a secret, or for another type any non-empty string."""
    min_length = json_schema.get("minLength", 0)
    max_length = json_schema.get("maxLength", float("inf"))
    if json_schema.get("format") == "password":
        return bool(min_length <= len(core.MASK) <= max_length)
    return min_length <= 1 and "maxLength" not in json_schema
