"""Finds a `Resolve` marker, and the `Context` of a resolver, behind a `type` alias."""

from typing import Any

from _mcp_shim.analysis.aliases import expand_injected_alias
from _mcp_shim.compat import features, symbols
from _mcp_shim.runtime.log import call_or_warn
from _mcp_shim.runtime.monkeypatch import NOT_NEEDED, Function, Patch, create_wrapper_patch


def create_patch() -> Patch:
    if not features.HAS_RESOLVERS:
        return NOT_NEEDED
    return Patch([create_wrapper_patch(symbols.get_resolver_module(), "_type_hints", _get_expanded_hints)])


def _get_expanded_hints(original: Function, fn: Function) -> dict[str, Any]:
    """Return the annotations of a tool or a resolver as they would be with plain assignments."""
    hints: dict[str, Any] = original(fn)
    for name in hints.keys() - {"return"}:
        hints[name] = call_or_warn(getattr(fn, "__name__", ""), expand_injected_alias, hints[name]) or hints[name]
    return hints
