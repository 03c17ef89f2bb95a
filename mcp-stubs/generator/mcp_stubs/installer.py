"""Replaces the installed stub directories safely."""

import base64
import csv
import hashlib
import io
import os
import sys
from collections.abc import Generator, Iterable
from contextlib import contextmanager
from pathlib import Path
lazy import fcntl
lazy import msvcrt

from mcp_stubs.errors import StubGenerationError
from mcp_stubs.source.sdk_source import PACKAGES, get_stub_directory
from mcp_stubs.stub_trees import VERSION_FILE, read_stubs

_TEMPORARY_FILE = "mcp-stubs/.partial"
_MARKER_FILE = "mcp-stubs/py.typed"  # it belongs to this package, and not to a release of the SDK


class StubInstaller:
    """Manages the stub directories that were installed together with this package."""

    def __init__(self) -> None:
        self.site = Path(__file__).parent.parent
        record = self.find_record_file("mcp_stubs")
        if record is None:
            raise StubGenerationError(
                "mcp-stubs is running from a checkout; install it, not as editable, to fit its stubs"
            )
        self.record = record

    def find_record_file(self, distribution: str) -> Path | None:
        return next(self.site.glob(f"{distribution}-[0-9]*.dist-info/RECORD"), None)

    @contextmanager
    def lock_installation(self) -> Generator[None]:
        """Hold an exclusive lock, which the system releases when the process ends for any reason."""
        with self.record.with_name("METADATA").open("rb") as file:
            if sys.platform == "win32":
                file.seek(1 << 30)  # Windows blocks reads of a locked byte, so lock one beyond the end
                msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
            else:
                fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def read_files(self, package: str) -> dict[str, str]:
        return read_stubs(self.site / get_stub_directory(package), package)

    def is_unmodified(self, package: str) -> bool:
        """Return whether the stubs of `package` are exactly those that were installed, or last written completely."""
        recorded = [row for row in _read_rows(self.record) if row and _belongs_to_package(package, row[0])]
        return sorted(recorded) == self._create_hashed_rows(self.read_files(package))

    def replace_files(self, files: dict[str, str], other_sdk_files: Iterable[str] = ()) -> None:
        """Install `files`, and register them and `other_sdk_files` with the SDK if they are fitted.

        After each step the stubs are usable, `status` is right and uninstalling removes them all.
        """
        if sys.prefix != sys.base_prefix and not self.site.resolve().is_relative_to(Path(sys.prefix).resolve()):
            raise StubGenerationError(
                f"the stubs in {self.site} belong to another environment; install mcp-stubs in this one"
            )
        before = {name: text for package in PACKAGES for name, text in self.read_files(package).items()}
        is_fitted = any(name.endswith(VERSION_FILE) for name in files)
        sdk_files = {*files, *other_sdk_files} if is_fitted else set[str]()
        self._update_record_file(self.record, _create_unhashed_rows({*before, *files, _TEMPORARY_FILE}))
        if is_fitted:
            self._register_with_sdk(sdk_files.union(before))
        for name in sorted(files, key=_get_write_order):
            if before.get(name) != files[name]:
                self._write_atomically(self.site / name, files[name])
        for name in sorted(before.keys() - files.keys(), key=_get_write_order, reverse=True):
            (self.site / name).unlink()
        self._remove_empty_directories()
        self._register_with_sdk(sdk_files)
        self._update_record_file(self.record, self._create_hashed_rows(files))

    def _register_with_sdk(self, names: set[str]) -> None:
        """List `names` in the SDK's `RECORD`. pip and uv then delete them when they replace the SDK."""
        for package in PACKAGES:
            if record := self.find_record_file(package):
                self._update_record_file(
                    record,
                    _create_unhashed_rows(
                        name for name in names - {_MARKER_FILE} if _belongs_to_package(package, name)
                    ),
                )

    def _remove_empty_directories(self) -> None:
        for stub_directory in map(get_stub_directory, PACKAGES):
            for directory, _, _ in os.walk(self.site / stub_directory, topdown=False):
                if not os.listdir(directory):
                    os.rmdir(directory)

    def _create_hashed_rows(self, names: Iterable[str]) -> list[list[str]]:
        return [_create_hashed_row(name, (self.site / name).read_bytes()) for name in sorted(names)]

    def _update_record_file(self, record: Path, stubs: list[list[str]]) -> None:
        """Replace the stubs' rows in the file `record`, and keep its other lines unchanged."""
        lines = record.read_bytes().decode().splitlines(keepends=True)
        others = "".join(line for line in lines if not _is_stub_row(next(csv.reader([line]))))
        text = io.StringIO(others if others.endswith("\n") else f"{others}\n", newline="")
        text.seek(0, io.SEEK_END)
        csv.writer(text, lineterminator="\n").writerows(stubs)
        if text.getvalue() != "".join(lines):
            self._write_atomically(record, text.getvalue())

    def _write_atomically(self, path: Path, text: str) -> None:
        # Renaming is atomic, and it replaces a link into uv's cache where writing would go through it.
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary_path = self.site / _TEMPORARY_FILE
        temporary_path.parent.mkdir(exist_ok=True)
        temporary_path.write_bytes(text.encode())
        temporary_path.replace(path)


def _get_write_order(name: str) -> tuple[bool, bool, bool, bool]:
    """Return a sort key that puts dependencies first.

    Without `py.typed` a directory hides its package. A package needs its modules, and modules need `func_metadata`.
    """
    return (
        not name.endswith("py.typed"),
        name.endswith(VERSION_FILE),
        name.endswith("__init__.pyi"),
        not name.endswith("func_metadata.pyi"),
    )


def _read_rows(record: Path) -> list[list[str]]:
    return list(csv.reader(record.read_text("utf-8").splitlines()))


def _belongs_to_package(package: str, name: str) -> bool:
    return name.startswith(f"{get_stub_directory(package)}/")


def _is_stub_row(row: list[str]) -> bool:
    return bool(row) and any(_belongs_to_package(package, row[0]) for package in PACKAGES)


def _create_unhashed_rows(names: Iterable[str]) -> list[list[str]]:
    return [[name, "", ""] for name in sorted(names)]


def _create_hashed_row(name: str, data: bytes) -> list[str]:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
    return [name, f"sha256={digest}", str(len(data))]
