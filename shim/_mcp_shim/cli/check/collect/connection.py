"""A JSON-RPC connection to a server's standard streams, with one deadline for all requests.

Each pipe has a thread, because a server can stop writing or reading at any time.
"""

import json
import queue
import subprocess
import threading
import time
from contextlib import suppress
from typing import Any

from _mcp_shim.cli.check import limits
from _mcp_shim.cli.check.collect.process import Process
from _mcp_shim.cli.check.models import CheckError, NonFiniteNumber
from _mcp_shim.introspection.containers import is_object
from _mcp_shim.schema.traversal import Schema

_END_OF_STREAM = b""


class JsonRpcError(CheckError):
    """The server answered a request with an error."""


class Connection:
    def __init__(self, process: Process, timeout: float) -> None:
        self._process = process
        self.set_timeout(timeout)
        self._last_id = 0
        self._pending_method = ""
        self.stray_line: str | None = None  # the start of the first line that is not JSON-RPC
        self.max_line_bytes = 0
        # Bounded, so that a server that writes continuously cannot exhaust the memory.
        self._incoming = queue.Queue[bytes](maxsize=4)
        self._outgoing = queue.Queue[bytes](maxsize=1000)
        for target in (self._read_stdout, self._write_stdin):
            threading.Thread(target=target, daemon=True).start()

    def set_timeout(self, seconds: float) -> None:
        """Set the deadline for all following requests."""
        self._timeout = seconds
        self._deadline = time.monotonic() + seconds

    def send_request(self, method: str, params: Schema) -> Any:
        """Send a request and return its result, answering the server's own requests meanwhile."""
        self._last_id += 1
        self._pending_method = method
        self._send_message({"id": self._last_id, "method": method, "params": params})
        while True:
            message = self._receive_message()
            if "method" in message:
                self._answer_request(message)
            elif message.get("id") == self._last_id:
                break
        if "result" not in message:
            raise JsonRpcError(f"answered {method} with an error: {json.dumps(message.get('error')):.300}")
        return message["result"]

    def send_notification(self, method: str) -> None:
        self._send_message({"method": method})

    def close_input(self) -> None:
        with suppress(queue.Full):
            self._outgoing.put_nowait(_END_OF_STREAM)

    def close(self) -> None:
        """Stop the threads after the server has exited. Each closes its own pipe, which no other can do safely."""
        self._incoming.shutdown(immediate=True)
        self._outgoing.shutdown(immediate=True)

    def _answer_request(self, request: Schema) -> None:
        if "id" not in request:
            return
        if request["method"] == "ping":
            self._send_message({"id": request["id"], "result": {}})
        else:
            self._send_message({"id": request["id"], "error": {"code": -32601, "message": "Method not found"}})

    def _send_message(self, message: Schema) -> None:
        line = json.dumps({"jsonrpc": "2.0", **message}) + "\n"
        try:
            self._outgoing.put(line.encode(), timeout=self._get_remaining_seconds())
        except queue.Full:
            raise self._create_timeout_error() from None

    def _receive_message(self) -> Schema:
        while True:
            try:
                line = self._incoming.get(timeout=self._get_remaining_seconds())
            except queue.Empty:
                raise self._create_timeout_error() from None
            if line == _END_OF_STREAM:
                raise self._create_exit_error()
            if len(line) > limits.MAX_LINE_BYTES:
                raise CheckError(f"wrote a line of more than {limits.MAX_LINE_BYTES // 2**20} MiB")
            self.max_line_bytes = max(self.max_line_bytes, len(line))
            if message := _parse_message(line):
                return message
            if self.stray_line is None and not line.isspace():  # the real clients skip such a line too
                self.stray_line = line[:500].decode(errors="replace").strip()[:120]

    def _get_remaining_seconds(self) -> float:
        remaining_seconds = self._deadline - time.monotonic()
        if remaining_seconds <= 0:
            raise self._create_timeout_error()
        return remaining_seconds

    def _create_timeout_error(self) -> CheckError:
        return CheckError(f"did not answer {self._pending_method} within {self._timeout:g} s")

    def _create_exit_error(self) -> CheckError:
        try:
            return CheckError(f"exited with code {self._process.wait(2)} before it answered {self._pending_method}")
        except subprocess.TimeoutExpired:
            return CheckError(f"closed its stdout before it answered {self._pending_method}")

    def _read_stdout(self) -> None:
        stdout = self._process.stdout
        assert stdout
        with suppress(queue.ShutDown), stdout:
            while line := stdout.readline(limits.MAX_LINE_BYTES + 1):
                self._incoming.put(line)
            self._incoming.put(_END_OF_STREAM)

    def _write_stdin(self) -> None:
        stdin = self._process.stdin
        assert stdin
        with suppress(OSError, queue.ShutDown), stdin:  # the next read reports that the server has exited
            while line := self._outgoing.get():
                stdin.write(line)
                stdin.flush()


def _parse_message(line: bytes) -> Schema | None:
    try:
        message = json.loads(line, parse_constant=NonFiniteNumber)
    except RecursionError:
        raise CheckError(f"wrote a message that is nested more than {limits.MAX_DEPTH} levels deep") from None
    except ValueError:
        return None
    return message if is_object(message) and message.get("jsonrpc") == "2.0" else None
