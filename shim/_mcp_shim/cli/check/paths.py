"""File paths as the report shows them."""

from pathlib import Path

_INITIAL_DIRECTORY = Path.cwd()  # an imported server may change the working directory


def format_file_path(file: str) -> str:
    """Return `file` relative to the directory in which `check` was started, if it is inside that directory."""
    path = Path(file)
    return str(path.relative_to(_INITIAL_DIRECTORY) if path.is_relative_to(_INITIAL_DIRECTORY) else path)
