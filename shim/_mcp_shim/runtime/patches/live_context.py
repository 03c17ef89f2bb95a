"""Gives a prompt or a resource template that takes `Context[...]` the context of its request.

pydantic validates their arguments. To pydantic, `Context[...]` is a separate class, so it would create a new context
that has no request.
"""

from typing import Any

from _mcp_shim.analysis.aliases import find_generic_context_class
from _mcp_shim.compat import features, symbols
from _mcp_shim.runtime.monkeypatch import NOT_NEEDED, Function, Patch, create_wrapper_patch


def create_patch() -> Patch:
    if not features.COPIES_GENERIC_CONTEXTS:
        return NOT_NEEDED
    modules = symbols.get_context_injector_modules()
    return Patch([create_wrapper_patch(module, "inject_context", _inject_context) for module in modules])


def _inject_context(
    original: Function, fn: Function, kwargs: dict[str, Any], context: Any, context_kwarg: str | None
) -> object:
    if context is not None and context_kwarg is not None:
        declared_class = find_generic_context_class(fn, context_kwarg, context.__class__)
        if declared_class is not None:
            request_context, context = context, declared_class.model_construct()
            context.__pydantic_private__ = request_context.__pydantic_private__
    return original(fn, kwargs, context, context_kwarg)
