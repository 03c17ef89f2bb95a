"""The properties of a tool's return type that decide how its results are converted."""

from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from _mcp_shim.analysis.synthesized_models import is_closed_source_class
from _mcp_shim.compat.protocols import Metadata
from _mcp_shim.compat.schemas import get_output_core_schema, is_synthesized_model
from _mcp_shim.introspection import core_schema as core
from _mcp_shim.introspection.core_schema import CoreNode
from _mcp_shim.introspection.positions import Position, create_root_position


class ReturnTypeInfo:
    def __init__(self, metadata: Metadata, corrected_metadata: Metadata, source_class: object) -> None:
        """`corrected_metadata` is `metadata`, or a copy with the corrected model of `source_class`."""
        self.nodes = nodes = core.collect_nodes(get_output_core_schema(corrected_metadata))
        class_nodes = [node for node in nodes if node.get("type") in core.CLASS_TYPES]
        is_synthesized = is_synthesized_model(metadata.output_model)
        self.models = tuple(node["cls"] for node in class_nodes if node["type"] == "model")
        self.is_recursive = _is_recursive(nodes)

        self.overrides_dump = core.overrides_dump(metadata.output_model)
        self.has_user_function = any(map(core.has_user_function, nodes))
        self.has_serializer = self.overrides_dump or any(
            core.is_user_defined(core.get_serializer(node)) for node in nodes
        )
        self.has_iterable = any(map(_is_iterable, nodes))
        self.has_hidden_values = any(core.is_secret(node) or core.is_excluded(node) for node in nodes)

        has_closed_class = any(map(core.is_closed_class, class_nodes)) or is_closed_source_class(source_class)
        wrapper_model = metadata.output_model if is_synthesized and not source_class else None
        has_iterable_field = self.has_iterable and _has_iterable_field(class_nodes, wrapper_model)
        # Whether even an instance that pydantic does not convert can need redaction.
        self.redacts_instances = self.overrides_dump or has_closed_class or has_iterable_field
        # The SDK sets `from_attributes` on each model that it synthesizes, which says nothing about the return type.
        synthesized_model = corrected_metadata.output_model if is_synthesized else None
        reads_attributes = any(_reads_attributes(node) and node["cls"] is not synthesized_model for node in class_nodes)

        self.requires_valid_content = self.redacts_instances or self.has_hidden_values
        self.is_guarded = self.requires_valid_content or reads_attributes
        # Whether a returned value can contain something that an error message must not quote.
        self.is_sensitive = self.has_hidden_values or self.overrides_dump

    @cached_property
    def position(self) -> Position:
        """The position of a whole value of the output model."""
        return create_root_position(self.nodes[0])


def _reads_attributes(class_node: CoreNode) -> bool:
    return class_node["type"] == "model" and bool(class_node.get("config", {}).get("from_attributes"))


def _has_iterable_field(class_nodes: list[CoreNode], wrapper_model: object) -> bool:
    """Return whether a class has an `Iterable` field. The SDK's `wrapper_model` around the result does not count."""
    user_classes = (node for node in class_nodes if wrapper_model is None or node.get("cls") is not wrapper_model)
    return any(_is_iterable(child) for node in user_classes for child in core.collect_nodes(node))


def _is_iterable(node: CoreNode) -> bool:
    return node.get("type") == "generator"


def _is_recursive(nodes: list[CoreNode]) -> bool:
    """Return whether the references between the definitions among `nodes` form a cycle."""
    graph = {node["ref"]: _collect_references(node) for node in nodes if "ref" in node}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError:
        return True
    return False


def _collect_references(definition: CoreNode) -> set[str]:
    """Return the definitions that `definition` refers to or contains, without searching inside those."""
    references: set[str] = set()
    pending = list(core.iter_child_nodes(definition))
    for node in pending:
        if "ref" in node or "schema_ref" in node:
            references.add(node.get("ref") or node["schema_ref"])
        if "ref" not in node:
            pending += core.iter_child_nodes(node)
    return references | ({definition["schema_ref"]} if "schema_ref" in definition else set[str]())
