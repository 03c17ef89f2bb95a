"""The source of the SDK, which is parsed and never imported."""

import ast
from collections.abc import Iterator
from pathlib import Path

from mcp_stubs.source.module import Module
from mcp_stubs.source.syntax import get_last_name

PACKAGES = ("mcp", "mcp_types")  # from 2.0, the protocol's models are a distribution of their own


def get_stub_directory(package: str) -> str:
    return f"{package}-stubs"


class SdkSource:
    """The packages of one SDK release."""

    def __init__(self, directories: dict[str, Path], version: tuple[int, ...]) -> None:
        self.directories = directories
        self.version = version
        self._modules: dict[str, Module | None] = {}

    def load_module(self, name: str) -> Module | None:
        """Return the parsed module `name`, or None if this release lacks it."""
        if name not in self._modules:
            path = self._find_path(name)
            self._modules[name] = Module(name, path, ast.parse(path.read_bytes(), path)) if path else None
        return self._modules[name]

    def _find_path(self, name: str) -> Path | None:
        package, *rest = name.split(".")
        if package not in self.directories:
            return None
        stem = self.directories[package].joinpath(*rest)
        return next(filter(Path.is_file, (stem / "__init__.py", stem.with_suffix(".py"))), None)

    def get_stub_path(self, module: Module) -> str:
        """Return the path of the stub of `module`, relative to `site-packages`."""
        package = module.name.partition(".")[0]
        return f"{get_stub_directory(package)}/{module.path.relative_to(self.directories[package]).as_posix()}i"

    def find_definition(self, module: Module, name: str) -> tuple[Module, ast.stmt] | None:
        """Return the SDK module and the statement that define `name`, following imports from `module`."""
        statement = module.find_binding(name)
        if isinstance(statement, ast.ImportFrom):
            origin = self.load_module(statement.module or "")
            return self.find_definition(origin, statement.names[0].name) if origin and origin is not module else None
        return (module, statement) if statement and not isinstance(statement, ast.Import) else None

    def can_import(self, origin: str, name: str) -> bool:
        """Return whether `name` can be imported from `origin`. A module outside the SDK is assumed to have it."""
        if origin.partition(".")[0] not in PACKAGES:
            return True
        if (module := self.load_module(origin)) is None:
            return False
        return any((module.find_binding(name), module.find_binding("*"), self.load_module(f"{origin}.{name}")))

    def iter_ancestors(self, module: Module, cls: ast.ClassDef) -> Iterator[tuple[Module, ast.ClassDef]]:
        """Yield `cls` and then its ancestors in the SDK, each with its module."""
        yield module, cls
        for base in cls.bases:
            found = self.find_definition(module, get_last_name(base))
            if found and isinstance(found[1], ast.ClassDef) and found[1] is not cls:
                yield from self.iter_ancestors(found[0], found[1])
