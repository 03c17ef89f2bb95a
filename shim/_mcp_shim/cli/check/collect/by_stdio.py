"""Collects a server's listings as a host would: over stdio, from a new process for each era."""

import json
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from _mcp_shim.cli.check import limits
from _mcp_shim.cli.check.collect.connection import Connection, JsonRpcError
from _mcp_shim.cli.check.collect.process import read_stderr_tail, start_server, stop_server
from _mcp_shim.cli.check.collect.report_files import read_incompatibility, read_inspection, read_startup_failure
from _mcp_shim.cli.check.models import CheckError, Listing, Session, StartupError
from _mcp_shim.cli.launch import find_executable
from _mcp_shim.introspection.containers import is_array, is_object
from _mcp_shim.schema.traversal import Schema

_LEGACY_VERSION, _MODERN_VERSION = "2025-11-25", "2026-07-28"
_CLIENT_INFO = {"name": "mcp-shim", "version": "0"}
_INITIALIZE_PARAMS: Schema = {"protocolVersion": _LEGACY_VERSION, "capabilities": {}, "clientInfo": _CLIENT_INFO}
# Each modern request has these params in place of a handshake.
_MODERN_PARAMS: Schema = {
    "_meta": {
        "io.modelcontextprotocol/protocolVersion": _MODERN_VERSION,
        "io.modelcontextprotocol/clientCapabilities": {},
        "io.modelcontextprotocol/clientInfo": _CLIENT_INFO,
    }
}
_INVALID_RESULT_MESSAGE = "invalid result"  # SDK 2.x sends this when it rejects its own listing
_TIMEOUT_MARGIN_SECONDS = 2

type _Collector = Callable[[Connection], Listing]


class _UnsupportedEraError(CheckError):
    """The server does not support the era of the request."""


def collect_by_stdio(command: list[str], timeout: float) -> list[Listing]:
    """Return a listing for each era that the server supports, legacy first. A connection keeps its first era."""
    name, *arguments = command
    executable = find_executable(name, prefers_own_environment=False)
    if executable is None:
        suggestion = f"; for a script, write `-- python {name}`" if name.endswith(".py") else ""
        raise CheckError(f"there is no command {name!r}{suggestion}")
    signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit(2))  # so that the server is stopped too
    try:
        return _collect_each_era([executable, *arguments], timeout)
    except StartupError:
        raise
    except CheckError as error:
        raise CheckError(f"{name!r} {error}") from None


def _collect_each_era(command: list[str], timeout: float) -> list[Listing]:
    start_time = time.monotonic()
    try:
        legacy = _collect_from_process(command, timeout, _collect_legacy_listing)
    except _UnsupportedEraError as legacy_error:
        try:
            return [_collect_from_process(command, timeout, _collect_modern_listing)]
        except _UnsupportedEraError as modern_error:
            raise CheckError(f"{legacy_error}, and {modern_error}") from None
    # Some older servers never answer a method that they do not know.
    discover_timeout = min(timeout, 2 * (time.monotonic() - start_time) + _TIMEOUT_MARGIN_SECONDS)
    try:
        return [
            legacy,
            _collect_from_process(command, discover_timeout, partial(_collect_second_listing, timeout=timeout)),
        ]
    except _UnsupportedEraError:
        return [legacy]


def _collect_from_process(command: list[str], timeout: float, collect: _Collector) -> Listing:
    directory = Path(tempfile.mkdtemp())
    report_path, stderr_path = directory / "report", directory / "stderr"
    try:
        return _add_inspection(_run_session(command, timeout, collect, report_path, stderr_path), report_path)
    except CheckError as error:
        if diagnostic := read_startup_failure(report_path):
            raise StartupError(diagnostic) from None
        stderr_tail = read_stderr_tail(stderr_path)
        raise type(error)(f"{error}; its stderr ends: {stderr_tail}" if stderr_tail else error) from None
    finally:
        # On Windows, a child that outlives the server prevents the deletion of its stderr.
        shutil.rmtree(directory, ignore_errors=True)


def _run_session(
    command: list[str], timeout: float, collect: _Collector, report_path: Path, stderr_path: Path
) -> Listing:
    try:
        process = start_server(command, report_path, stderr_path)
    except OSError as error:
        raise CheckError(f"cannot be started: {error.strerror}") from None
    connection = Connection(process, timeout)
    try:
        return collect(connection)
    except CheckError as error:
        if connection.stray_line is None:
            raise
        raise type(error)(
            f"{error}; it wrote something other than JSON-RPC to stdout: {connection.stray_line!r}"
        ) from None
    finally:
        connection.close_input()
        stop_server(process, report_path)
        connection.close()


def _collect_legacy_listing(connection: Connection) -> Listing:
    try:
        handshake = connection.send_request("initialize", _INITIALIZE_PARAMS)
    except JsonRpcError as error:  # the specification has no single error code for this
        raise _UnsupportedEraError(error) from None
    connection.send_notification("notifications/initialized")
    return _list_tools(connection, Session(handshake), is_modern=False)


def _collect_modern_listing(connection: Connection) -> Listing:
    return _list_tools(connection, Session(_discover_server(connection)), is_modern=True)


def _collect_second_listing(connection: Connection, timeout: float) -> Listing:
    """Return the modern listing of a server that supports the legacy era too."""
    discovery = _discover_server(connection)
    if not is_object(discovery.get("capabilities")):
        raise _UnsupportedEraError("answers server/discover with a result that no client can parse")
    connection.set_timeout(timeout)
    return _list_tools(connection, Session(discovery, has_legacy_fallback=True), is_modern=True)


def _discover_server(connection: Connection) -> Schema:
    try:
        result = connection.send_request("server/discover", _MODERN_PARAMS)
    except CheckError as error:
        raise _UnsupportedEraError(error) from None
    versions = result.get("supportedVersions") if is_object(result) else None
    if not (is_object(result) and is_array(versions) and _MODERN_VERSION in versions):
        raise _UnsupportedEraError(f"does not support {_MODERN_VERSION}; it offers {json.dumps(versions):.200}")
    return result


def _list_tools(connection: Connection, session: Session, *, is_modern: bool) -> Listing:
    pages: list[Any] = []
    error_message = None
    try:
        pages.extend(_iter_pages(connection, _MODERN_PARAMS if is_modern else {}))
    except JsonRpcError as error:
        error_message = str(error)
        if _INVALID_RESULT_MESSAGE not in error_message and not session.has_legacy_fallback:
            raise
    session = session._replace(stray_line=connection.stray_line)
    return Listing(pages, None, is_modern, error_message, session, connection.max_line_bytes)


def _iter_pages(connection: Connection, base_params: Schema) -> Iterator[Any]:
    params, previous_page = base_params, None
    cursors: set[str] = set()
    for _ in range(limits.MAX_PAGE_COUNT):
        page = connection.send_request("tools/list", params)
        cursor = page.get("nextCursor") if is_object(page) else None
        if cursor == "" and page == previous_page:
            return  # the server sends "" for no cursor, and the TypeScript 2.x client stops here too
        yield page
        if not isinstance(cursor, str):
            return
        if cursor and cursor in cursors:
            raise CheckError(f"repeated the cursor {cursor!r:.60}, so its listing never ends")
        cursors.add(cursor)
        params, previous_page = base_params | {"cursor": cursor}, page
    raise CheckError(f"has a listing of more than {limits.MAX_PAGE_COUNT:,} pages")


def _add_inspection(listing: Listing, report_path: Path) -> Listing:
    inspection = read_inspection(report_path)
    if inspection is None:
        return listing._replace(incompatibility=read_incompatibility(report_path))
    if listing.error:  # the page that the SDK rejected is the last one that it created
        listing.pages.append(
            {"tools": inspection.definitions, "resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
        )
    return listing._replace(inspection=inspection)
