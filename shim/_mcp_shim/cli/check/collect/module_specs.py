"""Finds the module that a target names, as Python would when it runs that file or module."""

import ast
import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path

from _mcp_shim.cli.check.models import CheckError


def find_target_spec(source: str) -> ModuleSpec:
    """Return the spec of the file or module `source`, and add the directory that it imports from to `sys.path`."""
    if os.path.isfile(source):
        return _create_script_spec(Path(source).resolve())
    if source.endswith(".py") or os.path.dirname(source):
        raise CheckError(f"there is no file {source!r}")
    return _find_module_spec(source, Path.cwd())


def _find_module_spec(name: str, directory: Path) -> ModuleSpec:
    sys.path.insert(0, str(directory))
    spec = importlib.util.find_spec(name)
    if spec is None:
        raise ModuleNotFoundError(f"No module named {name!r}")
    return spec


def _create_script_spec(path: Path) -> ModuleSpec:
    """Return the spec of a file. One with relative imports is imported as a module of its package."""
    if level := _get_max_import_level(path):
        root = next(directory for directory in path.parents[level:] if not (directory / "__init__.py").is_file())
        name = ".".join(path.relative_to(root).with_suffix("").parts)
        return _find_module_spec(name.removesuffix(".__init__"), root)
    sys.path.insert(0, str(path.parent))
    spec = ModuleSpec("__server__", SourceFileLoader("__server__", str(path)), origin=str(path))
    spec.has_location = True
    return spec


def _get_max_import_level(path: Path) -> int:
    nodes = ast.walk(ast.parse(path.read_bytes(), path))
    return max((node.level for node in nodes if isinstance(node, ast.ImportFrom)), default=0)
