"""Gives the type parameters of a 1.x `Context` the defaults that the stubs declare."""

from typing import Any, cast

from _mcp_shim.compat import features, symbols
from _mcp_shim.introspection.containers import is_array
from _mcp_shim.runtime.monkeypatch import NOT_NEEDED, AttributePatch, Patch

_TYPE_PARAMETER_COUNT = 3


def create_patch() -> Patch:
    if features.HAS_CONTEXT_DEFAULTS:
        return NOT_NEEDED
    classes = symbols.get_generic_context_classes()
    return Patch([AttributePatch(cls, "__class_getitem__", _create_class_getitem(cls)) for cls in classes])


def _create_class_getitem(context_class: Any) -> object:
    def class_getitem(cls: type, arguments: object) -> object:
        given = tuple(arguments) if is_array(arguments) else (arguments,)
        missing_count = _TYPE_PARAMETER_COUNT - len(given)
        if cls is context_class and missing_count > 0:
            arguments = given + (Any,) * missing_count
        return cast(Any, super(context_class, cls)).__class_getitem__(arguments)

    return cast(Any, classmethod)(class_getitem)
