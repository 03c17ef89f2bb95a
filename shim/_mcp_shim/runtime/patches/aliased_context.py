"""Finds a `Context` parameter whose annotation is a `type` alias."""

from _mcp_shim.analysis.aliases import find_aliased_context_parameter
from _mcp_shim.compat import symbols
from _mcp_shim.runtime.log import call_or_warn
from _mcp_shim.runtime.monkeypatch import Function, Patch, create_wrapper_patch


def create_patch() -> Patch:
    modules = symbols.get_context_finder_modules()
    return Patch(
        [create_wrapper_patch(module, "find_context_parameter", _find_context_parameter) for module in modules]
    )


def _find_context_parameter(original: Function, fn: Function) -> str | None:
    name: str | None = original(fn)
    return name or call_or_warn(getattr(fn, "__name__", ""), find_aliased_context_parameter, fn)
