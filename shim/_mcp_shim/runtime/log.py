"""The shim's warnings. Each is logged once, and none is written to stdout."""

import logging
from collections.abc import Callable
from functools import lru_cache

_logger = logging.getLogger("mcp_shim")


@lru_cache(maxsize=16_384)
def warn_once(message: str, *arguments: str, with_traceback: bool = False) -> None:
    _logger.warning(message, *arguments, exc_info=with_traceback)


def warn_of_failure(tool_name: str) -> None:
    """Log the exception that is being handled."""
    warn_once("mcp_shim raised an exception on tool %r, and leaves it unpatched", tool_name, with_traceback=True)


def call_or_warn[**P, T](tool_name: str, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
    """Return the result of `function`, or None with a warning if it raises. The shim must not stop a server."""
    try:
        return function(*args, **kwargs)
    except Exception:  # noqa: BLE001
        warn_of_failure(tool_name)
        return None
