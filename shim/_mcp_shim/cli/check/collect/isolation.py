"""Runs a server's code without letting the server start, and keeps what it prints out of the report."""

import os
import sys
import warnings
from collections.abc import Generator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import NoReturn
from unittest import mock

_START_METHODS = ("run", "run_stdio_async", "run_sse_async", "run_streamable_http_async")
_START_FUNCTIONS = ("uvicorn.run", "uvicorn.Server.serve", "mcp.server.stdio.stdio_server")


class _ServerStartError(BaseException):
    """Ends the import of a script that runs its server without a `__main__` guard."""


@contextmanager
def prevent_server_start(server_class: type) -> Generator[list[object]]:
    """End the block where it would start a server, and add that server to the yielded list."""
    started: list[object] = []

    def interrupt(server: object = None, *_: object, **__: object) -> NoReturn:
        started.append(server)
        raise _ServerStartError

    with ExitStack() as stack:
        for method in _START_METHODS:
            stack.enter_context(mock.patch.object(server_class, method, interrupt))
        for function in _START_FUNCTIONS:
            stack.enter_context(mock.patch(function, interrupt))
        stack.enter_context(_redirect_output())
        try:
            yield started
        except BaseException:  # a task group may have wrapped `_ServerStartError`
            if not started:
                raise


@contextmanager
def _redirect_output() -> Generator[None]:
    """Ignore warnings and send stdout to stderr. The descriptor is redirected too, for subprocesses and extensions."""
    stdout_descriptor = os.dup(1)
    os.dup2(2, 1)
    try:
        with warnings.catch_warnings(), redirect_stdout(sys.stderr):
            warnings.simplefilter("ignore")
            yield
    finally:
        os.dup2(stdout_descriptor, 1)
        os.close(stdout_descriptor)
