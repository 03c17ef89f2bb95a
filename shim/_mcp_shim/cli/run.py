"""`mcp-shim run`, which replaces its own process with the server's."""

import os
import signal
import subprocess
import sys

from _mcp_shim.cli.launch import REPORT_VARIABLE, RUN_VARIABLE, find_executable, prepare_server_command


def run_server(target: list[str]) -> int:
    """Start the script, `-m` module or command `target`. Return an exit code if this process is still running."""
    name = target[0]
    command = _resolve_target(target)
    if command is None:
        print(f"mcp-shim: no script or installed command is named {name!r}", file=sys.stderr)
        return 2
    command, environment = prepare_server_command(command)
    if REPORT_VARIABLE in environment:  # this runs under `mcp-shim check`, which does not apply the shim itself
        environment[RUN_VARIABLE] = "1"
    try:
        return _execute_command(command, environment)
    except OSError as error:
        print(f"mcp-shim: cannot start {name!r}: {error.strerror}", file=sys.stderr)
        return 2


def _resolve_target(target: list[str]) -> list[str] | None:
    name, *arguments = target
    executable = find_executable(name, prefers_own_environment=True)
    is_script = os.path.exists(name) and (name.endswith(".py") or not executable)
    if is_script or name.startswith("-m"):
        return [sys.executable, *target]
    return [executable, *arguments] if executable else None


def _execute_command(command: list[str], environment: dict[str, str]) -> int:
    if sys.platform == "win32":  # it has no exec; Ctrl-C reaches the child through the shared console
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(command, env=environment)
    return os.execve(command[0], command, environment)
