"""Starts a server in a process of its own, and stops it together with every process that it has started."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from _mcp_shim.cli.launch import REPORT_VARIABLE, prepare_server_command

type Process = subprocess.Popen[bytes]

_GRACE_PERIOD_SECONDS = 1
_STDERR_TAIL_BYTES = 2000
_STDERR_TAIL_CHARACTERS = 500


def start_server(command: list[str], report_path: Path, stderr_path: Path) -> Process:
    """Start `command`. Each Python process in it appends its inspections to `report_path`."""
    command, environment = prepare_server_command(command)
    environment[REPORT_VARIABLE] = str(report_path)
    with stderr_path.open("wb") as stderr:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=environment,
            start_new_session=True,
        )


def stop_server(process: Process, report_path: Path) -> None:
    """Wait for `process` to exit, as a host does after it has closed stdin, and then kill it."""
    _wait_for_exit(process)
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        for signal_number in (signal.SIGTERM, signal.SIGKILL):
            with suppress(OSError):
                os.killpg(process.pid, signal_number)
            _wait_for_exit(process)
        for pid in _find_processes_by_variable(f"{REPORT_VARIABLE}={report_path}"):
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)
    _wait_for_exit(process)


def _wait_for_exit(process: Process) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE_PERIOD_SECONDS)


def _find_processes_by_variable(assignment: str) -> list[int]:
    """Return the processes with `assignment` in their environment. On Linux, it finds those that left the group."""
    pids: list[int] = []
    for environment_path in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if os.fsencode(assignment) in environment_path.read_bytes().split(b"\0"):
                pids.append(int(environment_path.parent.name))
    return pids


def read_stderr_tail(stderr_path: Path) -> str:
    """Return the end of a server's stderr, on one line."""
    with suppress(OSError), stderr_path.open("rb") as file:
        file.seek(max(0, stderr_path.stat().st_size - _STDERR_TAIL_BYTES))
        return " ".join(file.read(_STDERR_TAIL_BYTES).decode(errors="replace").split())[-_STDERR_TAIL_CHARACTERS:]
    return ""
