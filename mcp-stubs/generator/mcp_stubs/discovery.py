"""Finds the SDK that is installed in this environment, without importing it."""

from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from _mcp_shim.versions import parse_version
from mcp_stubs.errors import StubGenerationError
from mcp_stubs.source.sdk_source import SdkSource


class InstalledSdk(NamedTuple):
    versions: dict[str, str]  # of each of its packages
    source: SdkSource


def find_installed_sdk() -> InstalledSdk:
    """Return the SDK of this environment, or raise if it is missing or unsupported."""
    sdk = _find_package("mcp")
    if sdk is None:
        raise StubGenerationError("the MCP SDK is not installed in this environment; install `mcp` first")
    release = parse_version(sdk.version)
    if not (1, 21, 1) <= release < (3,):
        raise StubGenerationError(f"mcp {sdk.version} is not supported; the stubs are for mcp>=1.21.1,<3")
    packages = {"mcp": sdk}
    if release >= (2,) and (types := _find_package("mcp_types")):
        packages["mcp_types"] = types
    versions = {name: package.version for name, package in packages.items()}
    return InstalledSdk(versions, SdkSource({name: package.directory for name, package in packages.items()}, release))


class _Package(NamedTuple):
    version: str
    directory: Path


def _find_package(name: str) -> _Package | None:
    distribution, spec = next(iter(metadata.distributions(name=name)), None), find_spec(name)
    if not (distribution and spec and spec.origin):
        return None
    # A project's own package of this name may come first on the path; an editable SDK is only on the path.
    installed = Path(str(distribution.locate_file(name)))
    has_init_file = (installed / "__init__.py").is_file()
    return _Package(distribution.version, installed if has_init_file else Path(spec.origin).parent)
