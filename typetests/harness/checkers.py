"""Runs a type checker on a directory, against an environment, with no configuration other than strictness."""

import json
import os
import re
import subprocess
from pathlib import Path

CHECKERS = ["mypy", "pyright", "ty", "pyrefly", "zuban"]
_TY_OPTIONS = "--output-format", "concise", "--no-respect-ignore-files", "--exit-zero-on-warning"
_ERROR = re.compile(
    r"^(?:ERROR )?(?P<file>\S+\.pyi?):(?P<line>\d+)[:\d-]*:? (?!note|info|warning)(?P<message>.*)$", re.M
)


def collect_errors(checker, python, directory):
    """Return the file, the line and the message of each error."""
    (directory / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}')
    # Without a file it reports only the plainest errors. The directory may be hidden, and one that git ignores.
    (directory / "pyrefly.toml").write_text("use-ignore-files = false\ndisable-project-excludes-heuristics = true\n")
    (directory / "ty.toml").touch()  # or it takes a parent directory for the project
    command = {
        "mypy": ["mypy", "--strict", "--python-executable", python, "--explicit-package-bases", "."],
        "pyright": ["pyright", "--outputjson", "--pythonpath", python],
        "ty": ["ty", "check", *_TY_OPTIONS, "--python", python],
        "pyrefly": ["pyrefly", "check", "--output-format", "min-text", "--python-interpreter-path", python],
        "zuban": ["zuban", "check", "--strict", "--python-executable", python, "."],
    }[checker]
    clean_environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    completed = subprocess.run(
        command, cwd=directory, env=clean_environment, capture_output=True, text=True, check=False
    )
    if checker == "pyright":
        collected = [
            (os.path.relpath(match["file"], directory), match["range"]["start"]["line"] + 1, match["message"])
            for match in json.loads(completed.stdout)["generalDiagnostics"]
            if match["severity"] == "error"
        ]
    else:
        collected = [
            (match["file"], int(match["line"]), match["message"]) for match in _ERROR.finditer(completed.stdout)
        ]
    assert collected or completed.returncode == 0, completed.stdout + completed.stderr
    return [(Path(file).as_posix(), line, message) for file, line, message in collected]
