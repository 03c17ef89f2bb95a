"""Traversal of a type annotation. Unlike the SDK's, it expands `type` aliases."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Iterator, Mapping
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    NewType,
    NotRequired,
    ReadOnly,
    Required,
    TypeAliasType,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

_QUALIFIERS: tuple[Any, ...] = NotRequired, Required, ReadOnly


class UnionMember(NamedTuple):
    """One of the types that an annotation allows."""

    type: Any
    metadata: tuple[Any, ...] = ()  # its `Annotated` metadata, innermost first, and qualifiers such as `Required`
    aliases: tuple[Any, ...] = ()  # the aliases that lead to it, and so hide it from the SDK

    def is_subclass(self, classes: Any) -> bool:
        return isinstance(self.type, type) and issubclass(self.type, classes)


def iter_union_members(annotation: object, *, containers: tuple[Any, ...] = ()) -> Iterator[UnionMember]:
    """Yield the members of `annotation`, with unions and aliases expanded.

    A generic whose origin is in `containers` is replaced by the members of its type arguments.
    """
    return _expand_member(UnionMember(annotation), containers, {})


def _expand_member(member: UnionMember, containers: tuple[Any, ...], bindings: dict[Any, Any]) -> Iterator[UnionMember]:
    """Yield the members of `member`. `bindings` has the type arguments of the enclosing generic alias."""
    annotation = _substitute_type_parameters(member.type, bindings)
    origin, arguments = get_origin(annotation), get_args(annotation)
    member = member._replace(type=annotation)
    if isinstance(origin or annotation, (TypeAliasType, NewType)):
        yield from _expand_alias(member, containers)
        return
    if origin is Annotated:
        # The metadata of a `CallToolResult` is a type, so it can have type parameters.
        metadata = [_substitute_type_parameters(item, bindings) for item in arguments[1:]]
        children = [member._replace(type=arguments[0], metadata=(*metadata, *member.metadata))]
    elif origin in _QUALIFIERS:
        children = [member._replace(type=arguments[0], metadata=(origin, *member.metadata))]
    elif origin is Union or (origin in containers and arguments):
        children = [member._replace(type=argument) for argument in arguments]
    else:
        yield member
        return
    for child in children:
        yield from _expand_member(child, containers, bindings)


def _expand_alias(member: UnionMember, containers: tuple[Any, ...]) -> Iterator[UnionMember]:
    if member.type in member.aliases:  # the alias is recursive, and an outer call yields its members
        return
    alias: Any = get_origin(member.type) or member.type
    try:
        value = alias.__supertype__ if isinstance(alias, NewType) else alias.__value__
        bindings = _bind_type_parameters(getattr(alias, "__type_params__", ()), get_args(member.type))
    except NameError:  # the value has a name that is imported only under `TYPE_CHECKING`
        yield member
        return
    yield from _expand_member(member._replace(type=value, aliases=(*member.aliases, member.type)), containers, bindings)


def _bind_type_parameters(parameters: tuple[Any, ...], arguments: tuple[Any, ...]) -> dict[Any, Any]:
    """Map `parameters` to `arguments` or to their defaults, which pydantic applies and Python does not."""
    bindings = dict(zip(parameters, arguments, strict=False))
    for parameter in parameters[len(arguments) :]:
        if parameter.has_default():
            bindings[parameter] = _substitute_type_parameters(parameter.__default__, bindings)
    return bindings


def _substitute_type_parameters(annotation: Any, bindings: dict[Any, Any]) -> Any:
    """Return `annotation` with `bindings` applied. Python does not substitute inside a generic pydantic model."""
    if isinstance(annotation, TypeVar):
        return bindings.get(annotation, annotation)
    if not bindings:
        return annotation
    generic = getattr(annotation, "__pydantic_generic_metadata__", {})
    if generic.get("origin"):  # subscripting it returns the same class that pydantic validates with
        return generic["origin"][tuple(_substitute_type_parameters(argument, bindings) for argument in generic["args"])]
    parameters: tuple[Any, ...] = getattr(annotation, "__parameters__", ())
    if bindings.keys().isdisjoint(parameters):
        return annotation
    return annotation[tuple(bindings.get(parameter, parameter) for parameter in parameters)]


def get_evaluated_hints(function: Callable[..., object]) -> dict[str, Any]:
    """Return the type hints of the parameters of `function`, or none if they cannot be evaluated."""
    try:
        hints = get_type_hints(function)
    except Exception:  # noqa: BLE001  # evaluating an annotation can raise anything
        return {}
    hints.pop("return", None)
    return hints


def get_parameters(function: Callable[..., object], *, follow_wrapped: bool = True) -> Mapping[str, inspect.Parameter]:
    """Return the parameters of `function`, even if an annotation has a name that only type checkers import."""
    return inspect.signature(function, follow_wrapped=follow_wrapped, annotation_format=Format.FORWARDREF).parameters


def may_have_alias(function: Callable[..., object]) -> bool:
    """Return False if no annotation of `function` has a `type` alias. This is much faster than evaluating them."""
    if not inspect.isfunction(function) or vars(function):  # a decorator may have given it another signature
        return True
    try:
        return any(map(may_be_aliased, function.__annotations__.values()))
    except Exception:  # noqa: BLE001  # evaluating an annotation can raise anything
        return True


def may_be_aliased(annotation: object) -> bool:
    """Return False if `annotation` is made only of classes, with no alias and no string that could name one."""
    if annotation is None or isinstance(annotation, type):
        return False
    origin = get_origin(annotation)
    if origin is Annotated:
        return may_be_aliased(get_args(annotation)[0])
    return origin is not Literal and (not isinstance(origin, type) or any(map(may_be_aliased, get_args(annotation))))
