"""Reads the files that the bootstrap code and the inspection write in a server's process."""

import json
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from _mcp_shim.cli.check.models import Diagnostic, Inspection

_INSPECTION_ADAPTER = TypeAdapter(Inspection)
_DIAGNOSTIC_ADAPTER = TypeAdapter(Diagnostic)


def read_inspection(report_path: Path) -> Inspection | None:
    """Return the last page's inspection, with the tools of all pages. The last line may have been cut off."""
    inspections: list[Inspection] = []
    with suppress(OSError, ValueError):
        lines = report_path.read_bytes().splitlines()
        inspections.extend(_INSPECTION_ADAPTER.validate_python(json.loads(line)) for line in lines)
    if not inspections:
        return None
    return inspections[-1]._replace(tools={name: tool for item in inspections for name, tool in item.tools.items()})


def read_startup_failure(report_path: Path) -> Diagnostic | None:
    path = report_path.with_suffix(".startup")
    return _DIAGNOSTIC_ADAPTER.validate_python(json.loads(path.read_bytes())) if path.exists() else None


def read_incompatibility(report_path: Path) -> str | None:
    path = report_path.with_suffix(".incompatible")
    return path.read_text("utf-8") if path.exists() else None
