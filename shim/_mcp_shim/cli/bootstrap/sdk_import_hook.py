"""Runs in a server's process. After the SDK is imported, it applies the shim or prepares the inspection for `check`.

It uses only the syntax of Python 3.10, the oldest that the SDK supports, so that it can report an unsupported Python.
"""

import importlib.util
import os
import sys
from collections.abc import Generator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType, TracebackType
from typing import Any

_PACKAGES_DIRECTORY = str(Path(__file__).absolute().parents[3])
_OWN_PACKAGES = ("mcp_shim", "_mcp_shim")
_LIBRARIES = ("jsonschema_rs", "regress")
_INSPECTION_MODULE = "_mcp_shim.cli.check.collect.inspection"
_MINIMUM_PYTHON = (3, 15)
_SDK_NAMES = {"ClientSession", "McpError", "MCPError"}


class _ShimFinder:
    """Finds this package and its libraries, which the server's own environment may lack."""

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name in _OWN_PACKAGES:
            return PathFinder.find_spec(name, [_PACKAGES_DIRECTORY])
        if name in _LIBRARIES and not PathFinder.find_spec(name):
            return PathFinder.find_spec(name, os.environ.get("MCP_SHIM_LIBRARY_PATH", "").split(os.pathsep))
        return None


@contextmanager
def _expose_shim() -> Generator[None]:
    finder = _ShimFinder()
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


class _SdkImportHook:
    is_searching = False

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name != "mcp" or self.is_searching:
            return None
        self.is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.is_searching = False
        if spec and spec.origin:
            _wrap_loader(spec.loader)
        return spec


def _wrap_loader(loader: Any) -> None:
    original = loader.exec_module

    def exec_module(module: ModuleType) -> None:
        original(module)
        # One loader may serve a whole archive, and unrelated modules are named `mcp` too.
        if module.__name__ == "mcp" and _SDK_NAMES.intersection(dir(module)):
            _handle_sdk_import()

    loader.exec_module = exec_module


def _handle_sdk_import() -> None:
    report_path = os.environ.get("MCP_SHIM_REPORT")
    is_under_run = not report_path or bool(os.environ.get("MCP_SHIM_RUN"))
    reason = _find_incompatibility()
    if reason:
        _report_incompatibility(reason, report_path, is_under_run=is_under_run)
        return
    if report_path:
        _inspect_each_listing(report_path)
        _inspect_uncaught_exception(report_path)
    if is_under_run:
        sys.meta_path.insert(0, _ShimFinder())
        importlib.import_module("mcp_shim")


def _find_incompatibility() -> str | None:
    """Return why this interpreter cannot run the shim, or None if it can."""
    server_version, shim_version = sys.version.split()[0], os.environ.get("MCP_SHIM_PYTHON", "3.15")
    version_mismatch = f"the server runs on Python {server_version}, and mcp-shim on Python {shim_version}"
    if sys.version_info[:2] < _MINIMUM_PYTHON:
        return version_mismatch
    try:
        with _expose_shim():
            _ = importlib.import_module("regress").Regex
    except (ImportError, AttributeError) as error:
        # `regress` is built for one minor version of Python, so another needs its own copy.
        is_same_minor = server_version.split(".")[:2] == shim_version.split(".")[:2]
        return f"the library `regress` cannot be imported: {error}" if is_same_minor else version_mismatch
    return None


def _report_incompatibility(reason: str, report_path: str | None, *, is_under_run: bool) -> None:
    if is_under_run and sys.stderr:  # without stderr, `print` would write to stdout
        print(f"mcp-shim: the shim is not applied, because {reason}", file=sys.stderr)
    if report_path:
        with suppress(OSError):
            Path(f"{report_path}.incompatible").write_text(reason, encoding="utf-8")


def _inspect_each_listing(report_path: str) -> None:
    """Append an inspection to the report whenever a `tools/list` result is created. The result is not changed."""
    result_class: Any = importlib.import_module("mcp.types").ListToolsResult
    original = result_class.__init__

    def initialize(self: Any, **fields: Any) -> None:
        original(self, **fields)
        with _expose_shim(), suppress(Exception):  # `check` then reports that it checked only the listing
            importlib.import_module(_INSPECTION_MODULE).write_inspection(report_path, self.tools)

    result_class.__init__ = initialize


def _inspect_uncaught_exception(report_path: str) -> None:
    original = sys.excepthook

    def excepthook(cls: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        original(cls, error, traceback)
        with _expose_shim(), suppress(Exception):
            importlib.import_module(_INSPECTION_MODULE).write_startup_failure(report_path, error)

    sys.excepthook = excepthook


if not any(type(finder).__name__ == "_SdkImportHook" for finder in sys.meta_path):
    sys.meta_path.insert(0, _SdkImportHook())
