"""What a `type` alias hides from the SDK at registration: a `Context`, a `Resolve` marker or a `CallToolResult`."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Union, cast, get_args

from _mcp_shim.compat import symbols
from _mcp_shim.compat.protocols import Metadata
from _mcp_shim.introspection.annotations import get_evaluated_hints, iter_union_members, may_be_aliased, may_have_alias


def find_aliased_context_parameter(function: Callable[..., object]) -> str | None:
    """Return the name of the parameter of `function` whose annotation is an alias of `Context`."""
    for name, hint in get_evaluated_hints(function).items() if may_have_alias(function) else ():
        if any(member.aliases and member.is_subclass(symbols.Context) for member in iter_union_members(hint)):
            return name
    return None


def find_generic_context_class(function: Callable[..., object], parameter_name: str, context_class: type) -> Any:
    """Return the annotation of a parameter if it is `context_class` with type arguments. It may be in a union."""
    for member in iter_union_members(get_evaluated_hints(function).get(parameter_name)):
        if getattr(member.type, "__pydantic_generic_metadata__", {}).get("origin") is context_class:
            return member.type
    return None


def is_aliased_explicit_result(annotation: object) -> bool:
    """Return whether `annotation` is an alias of `CallToolResult` alone. The SDK rejects a union that has one."""
    members = [
        member for member in iter_union_members(annotation) if not member.is_subclass(symbols.INPUT_REQUIRED_RESULT)
    ]
    return len(members) == 1 and bool(members[0].aliases) and members[0].is_subclass(symbols.CALL_TOOL_RESULT)


def expand_injected_alias(annotation: object) -> object | None:
    """Return `annotation` without the alias that hides a `Resolve` marker or a `Context`, or None if it has none.

    In `CurrentUser | None`, the marker moves outside the union. The SDK would otherwise refuse to register the tool.
    """
    members = list(iter_union_members(annotation)) if may_be_aliased(annotation) else []
    if not any(member.aliases for member in members) or _find_resolve_markers(get_args(annotation)[1:]):
        return None
    union = cast(Any, Union)[*(member.type for member in members)]
    if markers := [marker for member in members for marker in _find_resolve_markers(member.metadata)]:
        return cast(object, cast(Any, Annotated)[union, markers[0]])
    return union if any(member.is_subclass(symbols.Context) for member in members) else None


def find_unresolved_parameters(metadata: Metadata) -> list[str]:
    """Return the arguments of a tool that have a `Resolve` marker behind an alias, and so should not be arguments."""
    annotations = {name: field.annotation for name, field in metadata.arg_model.__pydantic_fields__.items()}
    return [name for name, hint in annotations.items() if may_be_aliased(hint) and has_resolve_marker(hint)]


def has_resolve_marker(annotation: object) -> bool:
    members = iter_union_members(annotation, containers=(list, tuple, set, dict))
    return any(_find_resolve_markers(member.metadata) for member in members)


def _find_resolve_markers(metadata: Iterable[object]) -> list[object]:
    return [item for item in metadata if isinstance(item, symbols.RESOLVE_MARKER)]
