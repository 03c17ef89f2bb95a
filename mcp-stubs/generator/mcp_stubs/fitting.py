"""Generates the stubs of one SDK release from its source and the corrections."""

from pathlib import Path
from typing import NamedTuple

from mcp_stubs.source.sdk_source import SdkSource
from mcp_stubs.stubgen.render import render_stub
from mcp_stubs.transforms.application import CorrectionResult, apply_corrections

HIGH_LEVEL_PACKAGES = ("mcp.server.fastmcp.", "mcp.server.mcpserver.")


class FitResult(NamedTuple):
    files: dict[str, str]
    results: list[CorrectionResult]


def fit_stubs(source: SdkSource, corrections: Path) -> FitResult:
    """Return the stubs for one release, with its docstrings and the `__init__.pyi` files that zuban needs."""
    results = apply_corrections(source, corrections)
    modules = {result.module for result in results if result.state == "applied"}
    packages = {name.rsplit(".", up)[0] for name in modules for up in range(1, name.count(".") + 1)}
    return FitResult(_render_modules(source, modules | packages, with_sdk_docstrings=True), results)


def create_shipped_stubs(source: SdkSource, corrections: Path) -> dict[str, str]:
    """Return one major version's part of the shipped stubs. It has modules that only older releases get wrong."""
    modules = {
        result.module
        for result in apply_corrections(source, corrections)
        if result.module.startswith(HIGH_LEVEL_PACKAGES)
    }
    return _render_modules(source, modules, with_sdk_docstrings=False)


def _render_modules(source: SdkSource, names: set[str], *, with_sdk_docstrings: bool) -> dict[str, str]:
    return {
        source.get_stub_path(module): render_stub(source, module, with_sdk_docstrings=with_sdk_docstrings)
        for module in filter(None, map(source.load_module, sorted(names)))
    }
