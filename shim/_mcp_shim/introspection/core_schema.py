"""Queries on pydantic's core schema of a type, which defines how its values are validated and serialized."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import BaseModel, SecretBytes, SecretStr

from _mcp_shim.introspection.containers import is_array, is_object

type CoreNode = Mapping[str, Any]

MASK = "**********"  # what pydantic serializes a secret as
CLASS_TYPES = ("model", "dataclass", "typed-dict")
FIELDS_TYPES = ("model-fields", "dataclass-args", "typed-dict")  # the node types that have fields
_CHILD_KEYS = set(
    """schema items_schema keys_schema values_schema extras_schema return_schema arguments_schema lax_schema
    python_schema steps choices definitions fields computed_fields serialization""".split()
)
# The modules whose overrides of `BaseModel` methods neither rename nor hide a value.
_PASS_THROUGH_MODULES = ("sqlmodel.main", "pydantic.root_model", "_mcp_shim.analysis.corrected_models")


# Traversal.


def collect_nodes(root: CoreNode) -> list[CoreNode]:
    """Return `root` and each node inside it, outermost first. References are not followed."""
    seen = {id(root)}
    nodes = [root]
    for node in nodes:
        for child in iter_child_nodes(node):
            if id(child) not in seen:
                seen.add(id(child))
                nodes.append(child)
    return nodes


def iter_child_nodes(node: CoreNode) -> Iterator[CoreNode]:
    for key in filter(_CHILD_KEYS.__contains__, node):
        value = node[key]
        if key in ("fields", "choices") and is_object(value):
            value = list(value.values())
        for item in value if is_array(value) else [value]:
            child = remove_label(item)
            if is_object(child):
                yield child


def get_definitions(schema: CoreNode) -> dict[str, CoreNode]:
    """Return the nodes of `schema` that a reference can name, by that name."""
    shared = {node["ref"]: node for node in schema.get("definitions", ())}
    return {node["ref"]: node for node in collect_nodes(schema) if "ref" in node} | shared


def iter_reachable_nodes(root: CoreNode, definitions: Mapping[str, CoreNode]) -> Iterator[CoreNode]:
    """Yield `root` and each node inside it, outermost first, following references into `definitions`."""
    pending = [root]
    references: set[str] = set()
    for node in pending:
        yield node
        pending += iter_child_nodes(node)
        if "schema_ref" in node and node["schema_ref"] not in references:
            references.add(node["schema_ref"])
            pending.append(definitions[node["schema_ref"]])


def remove_label(choice: Any) -> Any:
    """Return the node of a union's `choice`, which may be a pair of a node and a label."""
    return choice[0] if is_array(choice) else choice


# Fields.


def find_fields_node(class_node: CoreNode) -> CoreNode | None:
    """Return the node that has the fields of a class, which validators may wrap. A `RootModel` has none."""
    if class_node.get("root_model"):
        return None
    node: CoreNode | None = class_node
    while node is not None and node["type"] not in FIELDS_TYPES:
        node = node.get("schema")
    return node


def get_fields(fields_node: CoreNode) -> dict[str, CoreNode]:
    fields = fields_node["fields"]
    return dict(fields) if is_object(fields) else {field["name"]: field for field in fields}


def get_computed_fields(fields_node: CoreNode) -> dict[str, CoreNode]:
    return {field["property_name"]: field for field in fields_node.get("computed_fields", ())}


def get_serialization_key(name: str, field: CoreNode) -> str:
    return str(field.get("serialization_alias") or field.get("alias") or name)


def get_validation_key(name: str, field: CoreNode) -> str:
    """Return the field's key in pydantic's JSON Schema: its first alias that is not a path, or else `name`."""
    return next((str(path[0]) for path in get_validation_paths(name, field) if len(path) == 1), name)


def get_validation_paths(name: str, field: CoreNode) -> list[Any]:
    """Return each path of keys at which pydantic looks for the field's value."""
    alias = field.get("validation_alias") or name
    if not is_array(alias):
        return [[alias]]
    return list(alias) if is_array(alias[0]) else [alias]


def collect_field_keys(nodes: Iterable[CoreNode]) -> set[str]:
    """Return the name and the aliases of each field among `nodes`."""
    keys: set[str] = set()
    for node in nodes:
        for name, field in get_fields(node).items() if node.get("type") in FIELDS_TYPES else ():
            keys.update([name, get_serialization_key(name, field)])
            keys.update(path[0] for path in get_validation_paths(name, field))
    return keys


def is_excluded(field: CoreNode) -> bool:
    return bool(field.get("serialization_exclude") or field.get("serialization_exclude_if"))


def forbids_extra(config: CoreNode) -> bool:
    return config.get("extra_fields_behavior") == "forbid"


def is_closed_class(node: CoreNode) -> bool:
    return forbids_extra(node.get("config", {})) or node.get("extra_behavior") == "forbid"


# Functions.


def get_serializer(node: CoreNode) -> object:
    return node.get("serialization", {}).get("function")


def get_validator(node: CoreNode) -> object:
    function_info = node.get("function")
    return function_info["function"] if is_object(function_info) else None


def is_user_defined(function: object) -> bool:
    """Return whether `function` is defined outside pydantic. It may be a `partial`, or None."""
    if function is None:
        return False
    module_name = str(getattr(getattr(function, "func", function), "__module__", ""))
    return module_name.partition(".")[0] not in ("pydantic", "pydantic_core")


def has_user_function(node: CoreNode) -> bool:
    return is_user_defined(get_validator(node)) or is_user_defined(get_serializer(node))


def is_masked(node: CoreNode) -> bool:
    return _is_secret_function(get_serializer(node))


def is_secret(node: CoreNode) -> bool:
    """Return whether `node` validates a secret, even if a user-defined serializer replaces the mask."""
    cls = node.get("cls")
    if isinstance(cls, type) and issubclass(cls, (SecretStr, SecretBytes)):
        return True
    return is_masked(node) or _is_secret_function(get_validator(node))


def _is_secret_function(function: object) -> bool:
    return "secret" in getattr(function, "__qualname__", "").lower() and not is_user_defined(function)


def overrides_dump(cls: object) -> bool:
    return _overrides_method(cls, "model_dump")


def overrides_json_schema(cls: object) -> bool:
    return _overrides_method(cls, "model_json_schema")


def overrides_construction(cls: object) -> bool:
    """Return whether a model overrides a method that receives its input before validation."""
    return _overrides_method(cls, "model_validate") or _overrides_method(cls, "__init__")


def _overrides_method(cls: object, name: str) -> bool:
    inherited = getattr(BaseModel, name)
    method = getattr(cls, name, inherited)
    is_inherited = getattr(method, "__func__", method) is getattr(inherited, "__func__", inherited)
    return not is_inherited and getattr(method, "__module__", None) not in _PASS_THROUGH_MODULES
