"""Return types that can contain an image or audio block. With an output schema, the SDK sends each block twice."""

from collections.abc import Sequence

from _mcp_shim.compat import features, symbols
from _mcp_shim.compat.protocols import Metadata
from _mcp_shim.compat.schemas import get_output_type
from _mcp_shim.introspection.annotations import UnionMember, iter_union_members

_EXPLICITLY_STRUCTURED_KEY = "_mcp_shim_structured"


def mark_explicitly_structured(metadata: Metadata) -> None:
    """Record that the tool was registered with `structured_output=True`, which the SDK does not store."""
    vars(metadata)[_EXPLICITLY_STRUCTURED_KEY] = True


def should_drop_schema(metadata: Metadata) -> bool:
    """Return whether the shim removes the output schema. From 2.1 the SDK does, unless an alias hides the block."""
    if _EXPLICITLY_STRUCTURED_KEY in vars(metadata):
        return False
    members = get_block_types(get_output_type(metadata))
    is_block_visible = any(member.is_subclass(symbols.CONTENT_BLOCKS) and not member.aliases for member in members)
    if features.SENDS_MEDIA_ONCE and is_block_visible:
        return False  # the SDK saw the block and kept the schema, so the user asked for it
    return any(member.is_subclass(symbols.MEDIA_BLOCKS) for member in members)


def can_return(annotation: object, classes: tuple[type, ...]) -> bool:
    """Return whether a value of `annotation`, or an item of it, can be an instance of `classes`."""
    return any(member.is_subclass(classes) for member in get_block_types(annotation))


def get_block_types(annotation: object) -> list[UnionMember]:
    """Return the types that the SDK makes content blocks of: the value's own, or those of its items."""
    return list(iter_union_members(annotation, containers=(list, tuple, Sequence)))
