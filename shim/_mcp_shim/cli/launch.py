"""Launching a server so that it, and each Python process that it starts, runs `bootstrap/sitecustomize.py`."""

import os
import shlex
import shutil
import sys
import sysconfig
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

# `bootstrap/sdk_import_hook.py` reads these in the server's process.
REPORT_VARIABLE = "MCP_SHIM_REPORT"
RUN_VARIABLE = "MCP_SHIM_RUN"
_PYTHON_VARIABLE = "MCP_SHIM_PYTHON"
_LIBRARY_PATH_VARIABLE = "MCP_SHIM_LIBRARY_PATH"

_BOOTSTRAP_DIRECTORY = str(Path(__file__).with_name("bootstrap"))


def find_executable(name: str, *, prefers_own_environment: bool) -> str | None:
    """Search the PATH, as a host does, and the scripts of this environment."""
    scripts, path = [sysconfig.get_path("scripts")], os.get_exec_path()
    return shutil.which(name, path=os.pathsep.join(scripts + path if prefers_own_environment else path + scripts))


def prepare_server_command(command: list[str]) -> tuple[list[str], dict[str, str]]:
    """Return `command`, whose first item is a file, and an environment in which Python runs the bootstrap code."""
    python_path = os.environ.get("PYTHONPATH")
    if interpreter := _find_isolated_interpreter(command[0]):
        command, python_path = [*interpreter, *command], None
    return command, os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, [_BOOTSTRAP_DIRECTORY, python_path])),
        _PYTHON_VARIABLE: sys.version.split()[0],
        _LIBRARY_PATH_VARIABLE: _get_library_path(),
    }


def _get_library_path() -> str:
    """Return the directories of the libraries that a server may lack. An editable install is not beside them."""
    specs = filter(None, map(find_spec, ("jsonschema_rs", "regress")))
    return os.pathsep.join(str(Path(path).parent) for spec in specs for path in spec.submodule_search_locations or ())


def _find_isolated_interpreter(script: str) -> list[str] | None:
    """Return the shebang's command without `-E`, if it has that flag. With it Python ignores PYTHONPATH."""
    try:
        with Path(script).open("rb") as file:
            first_line = file.readline(4096).decode(errors="replace").strip()
    except OSError:  # some programs are executable and not readable, such as an alias of the Windows Store
        return None
    if not first_line.startswith("#!"):
        return None
    shebang = first_line.removeprefix("#!").strip()
    # pipx writes `/path/to/python -E`, and that path can have spaces. `env -S` splits its argument as a shell does.
    argv = list(shebang.rpartition(" ")[::2])
    if Path(shebang.partition(" ")[0]).name == "env":
        with suppress(ValueError):
            argv = shlex.split(shebang)
            argv[1:2] = [option for option in argv[1:2] if option != "-S"]
    is_python = any("python" in Path(argument).name for argument in argv)
    return [argument for argument in argv if argument != "-E"] if is_python and "-E" in argv else None
