"""Applying and reverting the patches, and reporting their states."""

import sys
from typing import Literal

from _mcp_shim.runtime.log import warn_once
from _mcp_shim.runtime.monkeypatch import apply_patch, revert_all_patches
from _mcp_shim.runtime.registry import PatchGroup, create_patch_groups
lazy from _mcp_shim.compat.fastmcp import get_tool_classes

# These need the SDK, so they are used only after it has been imported.
lazy from _mcp_shim.compat.features import verify_sdk
lazy from _mcp_shim.runtime.listing_cache import clear_cached_listings

State = Literal["applied", "not applied", "not needed", "unsupported"]


def install(*, strict: bool = False) -> None:
    """Apply the shim, also to tools that are already registered. Calling it again is safe.

    An unsupported patch logs one warning. With `strict=True` it also raises `RuntimeError`.
    """
    global _is_strict  # noqa: PLW0603
    if _states["results"] != "applied":
        _apply_all_groups()
    _apply_fastmcp_group()
    if strict and _failure_messages:
        raise RuntimeError("; ".join(dict.fromkeys(_failure_messages.values())))
    _is_strict |= strict


def uninstall() -> None:
    """Restore the SDK's own behavior. A patch that other code has wrapped since stays, but does nothing."""
    global _is_strict  # noqa: PLW0603
    _is_strict = False
    if _states["results"] == "applied":
        clear_cached_listings()
    revert_all_patches()
    warn_once.cache_clear()
    for name, state in _states.items():
        if state == "applied":
            _states[name] = "not applied"


def status() -> dict[str, State]:
    """Return the state of each patch on the installed SDK."""
    return dict(_states)


def _apply_all_groups() -> None:
    _failure_messages.clear()
    first_group, *other_groups = _GROUPS
    if not _apply_group(first_group):
        _states.update(dict.fromkeys(_states, "unsupported"))
        return
    for group in other_groups:
        _apply_group(group)


def _apply_fastmcp_group() -> None:
    """Patch fastmcp, if it has been imported since the other patches were applied."""
    if _states["fastmcp"] != "not needed" or not get_tool_classes():
        return
    if not _apply_group(next(group for group in _GROUPS if "fastmcp" in group)) and _is_strict:
        raise RuntimeError(_failure_messages["fastmcp"])


def _apply_group(group: PatchGroup) -> bool:
    """Apply each patch of `group`, or none of them. Return whether they were applied."""
    try:
        # First, so that a failure of the SDK's own import can be distinguished from one of the shim's.
        import mcp  # noqa: F401, PLC0415  # pyright: ignore[reportUnusedImport]

        if group is _GROUPS[0]:
            verify_sdk()
        patches = {name: create_patch() for name, create_patch in group.items()}
    except Exception as error:  # noqa: BLE001  # an unexpected SDK must not stop a server from starting
        message = f"mcp_shim {_describe_failure(error)}, and skips {', '.join(group)} ({error!r})"
        warn_once("%s", message)
        _failure_messages.update(dict.fromkeys(group, message))
        _states.update(dict.fromkeys(group, "unsupported"))
        return False
    for name, patch in patches.items():
        for attribute_patch in patch.attribute_patches:
            apply_patch(attribute_patch)
        _states[name] = "applied" if patch.is_needed else "not needed"
    return True


def _describe_failure(error: Exception) -> str:
    if "mcp" not in sys.modules:
        return "cannot import the SDK"
    if isinstance(error, (AttributeError, TypeError)):
        return "does not recognize this SDK"
    return "cannot import one of its modules"


_GROUPS = create_patch_groups(on_server_created=_apply_fastmcp_group)
_states: dict[str, State] = {name: "not applied" for group in _GROUPS for name in group}
_failure_messages: dict[str, str] = {}  # for each unsupported patch
_is_strict = False  # stored for fastmcp, which may be imported after `install` has returned
