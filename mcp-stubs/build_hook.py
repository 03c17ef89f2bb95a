"""Selects the wheel's stubs: fitted to the SDK if the build environment has one, or else the shipped ones."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STUBS_ROOT = Path(__file__).parent
sys.path[:0] = str(STUBS_ROOT / "generator"), str(STUBS_ROOT.parent / "shim")

from mcp_stubs.discovery import find_installed_sdk  # noqa: E402
from mcp_stubs.errors import StubGenerationError  # noqa: E402
from mcp_stubs.stub_trees import create_fitted_tree, read_shipped_tree  # noqa: E402


class StubBuildHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.output_directory = tempfile.TemporaryDirectory()
        try:
            files, _ = create_fitted_tree(find_installed_sdk(), STUBS_ROOT / "corrections")
        except StubGenerationError, SyntaxError:  # there is no SDK, or its source cannot be parsed
            files = read_shipped_tree(STUBS_ROOT / "shipped")
        for name, text in files.items():
            (path := Path(self.output_directory.name, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        for directory in Path(self.output_directory.name).iterdir():
            build_data["force_include"][str(directory)] = directory.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.output_directory.cleanup()
