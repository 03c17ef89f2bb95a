"""Attribute patches: how an attribute of the SDK is replaced, and how that is reverted."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from _mcp_shim.introspection.annotations import get_parameters

type Function = Callable[..., Any]


class AttributePatch(NamedTuple):
    owner: object
    attribute: str
    replacement: object


class Patch(NamedTuple):
    """What one key of `status()` stands for."""

    attribute_patches: list[AttributePatch]
    is_needed: bool = True


NOT_NEEDED = Patch([], is_needed=False)

_applied: dict[int, tuple[AttributePatch, object]] = {}  # by the replacement's identity, with the original


def apply_patch(patch: AttributePatch) -> None:
    _applied[id(patch.replacement)] = patch, vars(patch.owner).get(patch.attribute)
    setattr(patch.owner, patch.attribute, patch.replacement)


def revert_all_patches() -> None:
    """Restore each original. A replacement that other code has wrapped since stays, and only calls its original."""
    while _applied:
        _, (patch, original) = _applied.popitem()
        if vars(patch.owner).get(patch.attribute) is not patch.replacement:
            continue
        if original is None:
            delattr(patch.owner, patch.attribute)
        else:
            setattr(patch.owner, patch.attribute, original)


def create_wrapper_patch(owner: Any, attribute: str, hook: Function) -> AttributePatch:
    """Return a patch that routes a function or method through `hook(original, ...)`.

    Raises `TypeError` unless `hook` names its parameters as the original does, so renaming one disables the patch.
    """
    original = getattr(owner, attribute)
    if not _has_matching_signature(hook, original):
        raise TypeError(f"{owner.__name__}.{attribute} has an unexpected signature")

    def call(*args: Any, **kwargs: Any) -> Any:
        if id(wrapper) in _applied:
            return hook(original, *args, **kwargs)
        return original(*args, **kwargs)

    async def call_async(*args: Any, **kwargs: Any) -> Any:
        if id(wrapper) in _applied:
            return await hook(original, *args, **kwargs)
        return await original(*args, **kwargs)

    wrapper = wraps(original)(call_async if inspect.iscoroutinefunction(original) else call)
    return AttributePatch(owner, attribute, wrapper)


def _has_matching_signature(hook: Function, original: Function) -> bool:
    """Return whether `hook` has each parameter of `original` after the first, or forwards the remaining ones."""
    if inspect.iscoroutinefunction(hook) != inspect.iscoroutinefunction(original):
        return False
    hook_names = list(get_parameters(hook))[2:]
    original_names = list(get_parameters(original))[1:]
    if hook_names[-2:] == ["args", "kwargs"]:
        explicit_names = hook_names[:-2]
        return explicit_names == original_names[: len(explicit_names)]
    return hook_names == original_names


def create_getter_patch(model: type, attribute: str, getter: Callable[[Any], object]) -> AttributePatch:
    """Return a patch that makes reading an attribute call `getter(instance)`. An assigned value stays in `__dict__`."""
    original = vars(model).get(attribute)

    class Descriptor:
        def __get__(self, instance: object, owner: object = None) -> object:
            if instance is not None:
                return getter(instance)
            if original is None:  # pydantic reads the class attribute when it builds a model and when it assigns
                raise AttributeError(attribute)
            return original

        def __set__(self, instance: object, value: object) -> None:
            vars(instance)[attribute] = value

        def __delete__(self, instance: object) -> None:
            vars(instance).pop(attribute, None)

    return AttributePatch(model, attribute, Descriptor())
