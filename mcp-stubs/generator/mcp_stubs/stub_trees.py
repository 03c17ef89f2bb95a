"""The sets of stub files that can be installed. Their paths are relative to `site-packages`."""

from pathlib import Path

from mcp_stubs.discovery import InstalledSdk
from mcp_stubs.errors import StubGenerationError
from mcp_stubs.fitting import fit_stubs
from mcp_stubs.source.sdk_source import get_stub_directory
from mcp_stubs.transforms.application import CorrectionResult

VERSION_FILE = "FITTED"  # in each directory of fitted stubs, it has the version that they were fitted to


def create_fitted_tree(sdk: InstalledSdk, corrections: Path) -> tuple[dict[str, str], list[CorrectionResult]]:
    """Return the stub files for `sdk` by path, and the result of each correction."""
    files, results = fit_stubs(sdk.source, corrections)
    if not files:
        directory = sdk.source.directories["mcp"]
        raise StubGenerationError(
            f"no correction applies to mcp {sdk.versions['mcp']} in {directory}; the stubs are unchanged"
        )
    for package, version in sdk.versions.items():
        name = get_stub_directory(package)
        files |= {f"{name}/py.typed": "partial\n", f"{name}/{VERSION_FILE}": f"{version}\n"}
    return files, results


def read_shipped_tree(directory: Path) -> dict[str, str]:
    """Return the shipped stubs in `directory`. Only `mcp` has any, or `mcp_types` would appear to exist on 1.x."""
    return read_stubs(directory, "mcp")


def read_stubs(directory: Path, package: str) -> dict[str, str]:
    """Return the text of each stub file in `directory`, by its installed path for `package`."""
    name = get_stub_directory(package)
    paths = [*directory.rglob("*.pyi"), *directory.glob("py.typed"), *directory.glob(VERSION_FILE)]
    return {f"{name}/{path.relative_to(directory).as_posix()}": path.read_text("utf-8", "replace") for path in paths}
