"""A view of a core schema that says which types, and which hidden values, each position in a value can have.

The view is built on demand, because a recursive type has no last position.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.core_schema import CoreNode

_ANY: CoreNode = {"type": "any"}
_MAPPING_TYPES = {"dict", "frozendict", "ordered-dict"}
_ARRAY_TYPES = {"list", "set", "frozenset", "deque", "generator", "tuple", "named-tuple"}
_PREPROCESSING_MODES = ("before", "wrap")


class Position:
    """The union of the types that are allowed at one position in a value."""

    def __init__(self, nodes: Iterable[CoreNode], definitions: Mapping[str, CoreNode]) -> None:
        self._definitions = definitions
        self._members: list[CoreNode] = []
        self.is_secret = False
        # Whether a user-defined function or `Json` replaces the value, so that its parts cannot be aligned.
        self.is_opaque = False
        # Whether nothing at or below this position can be hidden or added, so that a value needs no redaction.
        self.is_transparent = True
        for node in nodes:
            self._add_members(node, ())
            self.is_transparent &= not any(map(_may_change_value, core.iter_reachable_nodes(node, definitions)))
        self.identity = frozenset(map(id, self._members))  # the same for each level of a recursive type
        self.member_types = {member["type"] for member in self._members}
        self.allows_mapping = not self.member_types.isdisjoint(_MAPPING_TYPES)
        self.allows_array = not self.member_types.isdisjoint(_ARRAY_TYPES)

    def _add_members(self, node: CoreNode, references: tuple[str, ...]) -> None:
        """Add the union members of `node`. `references` has those that led to it, which stops a cycle."""
        self.is_opaque |= _is_opaque(node)
        if core.is_secret(node):
            self.is_secret = True
        elif node["type"] == "definition-ref":
            if (reference := node["schema_ref"]) not in references:
                self._add_members(self._definitions[reference], (*references, reference))
        elif inner_nodes := _get_inner_nodes(node):
            for inner_node in inner_nodes:
                self._add_members(inner_node, references)
        else:
            self._members.append(node)

    def _create_child(self, nodes: Iterable[CoreNode]) -> Position:
        return Position(nodes, self._definitions)

    @cached_property
    def records(self) -> list[Record]:
        """The models, dataclasses and `TypedDict`s among the members."""
        return [Record(member, self._definitions) for member in self._members if member["type"] in core.CLASS_TYPES]

    @cached_property
    def records_by_class(self) -> dict[type, Record]:
        """The records whose validated value is an instance of their class."""
        return {record.cls: record for record in self.records if not record.is_typed_dict}

    @cached_property
    def _mappings(self) -> list[CoreNode]:
        return [member for member in self._members if member["type"] in _MAPPING_TYPES]

    @cached_property
    def keys(self) -> Position:
        return self._create_child(member.get("keys_schema", _ANY) for member in self._mappings)

    @cached_property
    def values(self) -> Position:
        return self._create_child(member.get("values_schema", _ANY) for member in self._mappings)

    @cached_property
    def allows_any_dict(self) -> bool:
        """Whether a member is `dict[str, Any]` or a wider type."""
        for member in self._mappings:
            keys, values = (self._create_child([member.get(name, _ANY)]) for name in ("keys_schema", "values_schema"))
            if keys.member_types & {"str", "any"} and "any" in values.member_types and values.is_transparent:
                return True
        return False

    @cached_property
    def item_positions(self) -> list[Position]:
        """The positions of an array's items: one for each index of a tuple, or else one for all."""
        arrays = [_get_item_nodes(member) for member in self._members if member["type"] in _ARRAY_TYPES]
        indices = range(max(map(len, arrays), default=0))
        return [self._create_child(nodes[min(index, len(nodes) - 1)] for nodes in arrays) for index in indices]

    def get_item_positions(self, item_count: int) -> list[Position]:
        """Return the position of each item of an array. The items of a tuple each have their own."""
        return self.item_positions[:item_count] + self.item_positions[-1:] * (item_count - len(self.item_positions))


def create_root_position(schema: CoreNode) -> Position:
    """Return the position of a whole value of the core schema `schema`."""
    return Position([schema], core.get_definitions(schema))


def _may_change_value(node: CoreNode) -> bool:
    return node.get("type") in core.CLASS_TYPES or core.is_secret(node) or core.has_user_function(node)


def _is_opaque(node: CoreNode) -> bool:
    """Return whether `node` replaces its value. `Record` handles a class's own model validators and serializers."""
    functions = list(filter(core.is_user_defined, (core.get_validator(node), core.get_serializer(node))))
    if not functions:
        return bool(node["type"] == "json")
    while node["type"].startswith("function-") and "schema" in node:
        node = node["schema"]
    decorators = _get_model_decorators(node.get("cls"))
    own_functions = [decorator.func for decorator in (*decorators.validators, *decorators.serializers)]
    return any(function not in own_functions for function in functions)


def _get_inner_nodes(node: CoreNode) -> list[CoreNode]:
    """Return the nodes that validate the same position as `node`. There are none for a scalar or a container."""
    match node["type"]:
        case "union" | "tagged-union" | "chain":
            return [child for child in core.iter_child_nodes(node) if child is not node.get("serialization")]
        case "lax-or-strict":
            return [node["lax_schema"]]
        case "json-or-python":
            return [node["python_schema"]]
        case node_type if node_type in core.CLASS_TYPES:
            return []
        case _:
            return [node["schema"]] if "schema" in node else []


def _get_item_nodes(array: CoreNode) -> list[CoreNode]:
    if array["type"] == "named-tuple":
        return [field["schema"] for field in array["fields"]] or [_ANY]
    if array["type"] == "tuple":
        return array["items_schema"] or [_ANY]
    return [array.get("items_schema", _ANY)]


class _ModelDecorators(NamedTuple):
    validators: list[Any]
    serializers: list[Any]


def _get_model_decorators(cls: object) -> _ModelDecorators:
    decorators = getattr(cls, "__pydantic_decorators__", None)
    if decorators is None:
        return _ModelDecorators([], [])
    validators = [*decorators.model_validators.values(), *decorators.root_validators.values()]
    return _ModelDecorators(validators, list(decorators.model_serializers.values()))


class RecordField:
    """One field of a record."""

    def __init__(self, name: str, node: CoreNode, definitions: Mapping[str, CoreNode]) -> None:
        paths = core.get_validation_paths(name, node)
        self.name = name
        self.position = Position([node["schema"]], definitions)
        self.serialization_key = core.get_serialization_key(name, node)
        # The keys that can hold the field's value, in the order in which pydantic tries them.
        self.validation_keys = list(dict.fromkeys([*(path[0] for path in paths if len(path) == 1), name]))
        # The keys that hold the value inside another one, by an `AliasPath`.
        self.path_keys = [path[0] for path in paths if len(path) > 1]
        self.is_excluded = bool(node.get("serialization_exclude") or node.get("init_only"))
        self.may_be_excluded = self.is_excluded or core.is_excluded(node)
        self.is_required: bool = node.get("required", node["schema"]["type"] != "default")
        self._exclude_if = node.get("serialization_exclude_if")
        self._schema: CoreNode = node["schema"]

    def excludes(self, value: object) -> bool:
        """Return whether the field is excluded when it has `value`. A predicate that fails on it counts as true."""
        try:
            return self.is_excluded or bool(self._exclude_if and self._exclude_if(value))
        except Exception:  # noqa: BLE001  # it is user-defined, and may be given a serialized value
            return True

    @property
    def literal_values(self) -> Collection[object] | None:
        """The values of a `Literal` field, such as the tag of a union member."""
        schema = self._schema["schema"] if self._schema["type"] == "default" else self._schema
        return schema.get("expected")

    def is_default(self, value: object) -> bool:
        """Return whether `value` is the default. A default factory is not called, so any empty value counts."""
        if "default" in self._schema:
            return bool(value == self._schema["default"])
        return "default_factory" in self._schema and not value


class Record:
    """A model, a dataclass or a `TypedDict`."""

    def __init__(self, node: CoreNode, definitions: Mapping[str, CoreNode]) -> None:
        self.cls: Any = node.get("cls", dict)
        self.generic_origin: type | None = node.get("generic_origin")
        self.is_typed_dict = node["type"] == "typed-dict"
        self._is_model = node["type"] == "model"
        self.is_closed = core.is_closed_class(node)
        self.allows_extra = "allow" in (node.get("extra_behavior"), node.get("config", {}).get("extra_fields_behavior"))
        # For a `RootModel`, which has no fields, the position of its value.
        self.root = Position([node["schema"]], definitions) if node.get("root_model") else None
        fields_node = core.find_fields_node(node) or {"fields": {}}
        self.fields = [RecordField(name, field, definitions) for name, field in core.get_fields(fields_node).items()]
        self.computed_keys = {
            core.get_serialization_key(*item) for item in core.get_computed_fields(fields_node).items()
        }
        self.extra_values = Position([fields_node.get("extras_schema", _ANY)], definitions)

        decorators = _get_model_decorators(self.cls)
        # Whether user-defined code sees the input first, and so can move a value from one key to another.
        self.has_preprocessor = (
            any(decorator.info.mode in _PREPROCESSING_MODES for decorator in decorators.validators)
            or (node["type"] == "dataclass" and node["schema"] is not fields_node)
            or (node["type"] == "model" and core.overrides_construction(self.cls))
        )
        self.has_validator = self.has_preprocessor or bool(decorators.validators) or _has_post_init(node)
        self.has_serializer = bool(decorators.serializers)

    @cached_property
    def fields_by_key(self) -> dict[str, RecordField]:
        """The fields by every key that can name one. A key that a field is validated from has priority."""
        by_other_key = {key: field for field in self.fields for key in (field.serialization_key, *field.path_keys)}
        return by_other_key | {key: field for field in self.fields for key in field.validation_keys}

    @cached_property
    def ambiguous_keys(self) -> set[str]:
        """The keys whose value is not that of exactly one field."""
        keys = [key for field in self.fields for key in field.validation_keys]
        shared_keys = {key for key in set(keys) if keys.count(key) > 1} if len(set(keys)) < len(keys) else set[str]()
        return shared_keys.union(*(field.path_keys for field in self.fields))

    @cached_property
    def transparent_keys(self) -> frozenset[str]:
        """The keys whose value never needs redaction."""
        if self.has_validator or self.has_serializer:
            return frozenset()
        fields = (field for field in self.fields if field.position.is_transparent and not field.may_be_excluded)
        return frozenset(field.validation_keys[0] for field in fields) - self.ambiguous_keys

    @cached_property
    def redactable_fields(self) -> list[RecordField]:
        """The fields that are serialized, and whose value can need redaction."""
        return [field for field in self.fields if not (field.position.is_transparent or field.is_excluded)]

    @cached_property
    def hidden_fields(self) -> list[RecordField]:
        return [field for field in self.fields if field.may_be_excluded or field.position.is_secret]

    @cached_property
    def is_uniform(self) -> bool:
        """Whether the keys of an input decide which keys are serialized, whatever their values."""
        if self.root or self.has_validator or self.has_serializer or self.allows_extra or self.ambiguous_keys:
            return False
        return all(field.is_excluded or not field.may_be_excluded for field in self.fields)

    def get_named_fields(self, keys: Iterable[Any]) -> set[str]:
        """Return the names of the fields that `keys` refer to."""
        return {self.fields_by_key[key].name for key in keys if key in self.fields_by_key}

    def get_values(self, validated: Any) -> Mapping[str, Any]:
        """Return the values of a validated record by field name, with its extra values."""
        if self._is_model:
            fields: dict[str, Any] = validated.__dict__
            return {**fields, **(validated.model_extra or {})} if self.allows_extra else fields
        if self.is_typed_dict:
            values: Mapping[str, Any] = validated
            return values
        return {field.name: getattr(validated, field.name, None) for field in self.fields}

    def iter_unset_fields(self, validated: Any) -> Iterator[RecordField]:
        """Yield the fields that were not in the input. Only a model tracks that, so others go by their defaults."""
        if self._is_model:
            return (field for field in self.fields if field.name not in validated.__pydantic_fields_set__)
        values = self.get_values(validated)
        return (field for field in self.fields if field.name not in values or field.is_default(values[field.name]))


def _has_post_init(node: CoreNode) -> bool:
    """Return whether user-defined code runs after validation. pydantic adds its own for private attributes."""
    if not node.get("post_init"):
        return False
    return node["type"] == "dataclass" or core.is_user_defined(node["cls"].model_post_init)
