"""Writes the shipped stubs and the table of corrections: `generate_stubs.py DIRECTORY...`, one per minor release."""

import itertools
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

STUBS_ROOT = Path(__file__).parents[1]
sys.path[:0] = str(STUBS_ROOT / "generator"), str(STUBS_ROOT.parent / "shim")

from _mcp_shim.versions import parse_version  # noqa: E402
from mcp_stubs.fitting import HIGH_LEVEL_PACKAGES, create_shipped_stubs, fit_stubs  # noqa: E402
from mcp_stubs.releases import NEWEST  # noqa: E402
from mcp_stubs.source.sdk_source import PACKAGES, SdkSource  # noqa: E402
from mcp_stubs.transforms.application import CorrectionResult  # noqa: E402
from mcp_stubs.transforms.correction_files import read_correction_files  # noqa: E402

SHIPPED_DIRECTORY, CORRECTIONS_DIRECTORY, TABLE_PATH = (
    STUBS_ROOT / "shipped",
    STUBS_ROOT / "corrections",
    STUBS_ROOT.parent / "docs" / "corrections.md",
)
INTRODUCTION = """\
# Corrections

These are the types that the stubs change. A row marked *fit* needs [fitting](fit.md). `*` stands for each class or
member that a correction matches, and a type in brackets for the parameters that it widens.
`python tasks.py generate` writes this table.

| Symbols | Reason | Releases | Needs |
|---|---|---|---|
"""


def load_sdk_source(directory: Path) -> SdkSource:
    """Return the SDK in `directory`, which is an environment or a directory of packages."""
    record = next(itertools.chain(directory.glob("mcp-*.dist-info"), directory.glob("[lL]ib/**/mcp-*.dist-info")))
    directories = {package: record.with_name(package) for package in PACKAGES if record.with_name(package).is_dir()}
    return SdkSource(directories, parse_version(record.stem.removeprefix("mcp-")))


def create_shipped_tree(newest: Iterable[Path]) -> dict[str, str]:
    """Return the shipped stubs by path. `newest` has the directory of the newest release of each major version."""
    files = {
        name: text
        for directory in newest
        for name, text in create_shipped_stubs(load_sdk_source(directory), CORRECTIONS_DIRECTORY).items()
    }
    files = {name.removeprefix("mcp-stubs/"): text for name, text in files.items()}
    return {name: format_stub(name, text) for name, text in files.items()} | {"py.typed": "partial\n"}


def find_unknown_modules(directories: Iterable[Path], corrections: Path) -> list[str]:
    """Return a message for each module that a correction file names and no release has. Fitting would skip it."""
    named: set[tuple[Path, str]] = set()
    found: set[tuple[Path, str]] = set()
    for source in map(load_sdk_source, directories):
        targets = {
            (item.module.path, name)
            for item in read_correction_files(corrections, source.version)
            for name in item.targets
        }
        named |= targets
        found |= {(path, name) for path, name in targets if source.load_module(name)}
    return [
        f"{path.parent.name}/{path.name} names {name}, which no release has" for path, name in sorted(named - found)
    ]


def format_stub(name: str, text: str) -> str:
    """Return the stub `text` with a header, and formatted by ruff."""
    text = "# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.\n" + text
    for step in (["check", "--fix-only", "--select", "I,F401,UP037,PYI020,PYI026"], ["format"]):
        command = ["ruff", *step, "--quiet", "--stdin-filename", f"mcp-stubs/shipped/{name}"]
        text = subprocess.check_output(command, input=text, cwd=STUBS_ROOT.parent, text=True)
    return text


def get_applied_results(environment: Path) -> list[CorrectionResult]:
    return [
        result
        for result in fit_stubs(load_sdk_source(environment), CORRECTIONS_DIRECTORY).results
        if result.state == "applied"
    ]


def list_corrected_symbols(environment: Path) -> list[tuple[str, str, str]]:
    """Return each symbol whose correction changes a checker's errors, with the reason and "fit" if it needs fitting."""
    results = [item for item in get_applied_results(environment) if item.affects_errors]
    return [
        (item.symbol, item.reason, "" if item.module.startswith(HIGH_LEVEL_PACKAGES) else "fit") for item in results
    ]


def format_table(environments: Sequence[Path]) -> str:
    minors = [".".join(map(str, load_sdk_source(item).version[:2])) for item in environments]
    releases: dict[tuple[str, str, str], set[str]] = {}
    for minor, environment in zip(minors, environments, strict=True):
        for correction in list_corrected_symbols(environment):
            releases.setdefault(correction, set()).add(minor)
    rows: dict[tuple[str, str, str], list[str]] = {}
    for (symbol, reason, needs), needed in releases.items():
        keys = {minor: (minor[0], minor in needed) for minor in minors}
        runs = [list(run) for (_, is_needed), run in itertools.groupby(minors, keys.__getitem__) if is_needed]
        span = ", ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
        rows.setdefault((needs, reason, span), []).append(f"`{symbol}`")
    ordered = sorted(rows.items(), key=lambda row: (row[0][0], row[1]))
    lines = [f"| {', '.join(symbols)} | {reason} | {span} | {needs} |\n" for (needs, reason, span), symbols in ordered]
    return INTRODUCTION + "".join(lines)


if __name__ == "__main__":
    directories = list(map(Path, sys.argv[1:]))
    if errors := find_unknown_modules(directories, CORRECTIONS_DIRECTORY):
        sys.exit("\n".join(errors))
    tree = create_shipped_tree(directory for directory in directories if directory.name in NEWEST)
    shutil.rmtree(SHIPPED_DIRECTORY)
    for stub, content in tree.items():
        (SHIPPED_DIRECTORY / stub).parent.mkdir(parents=True, exist_ok=True)
        (SHIPPED_DIRECTORY / stub).write_text(content)
    TABLE_PATH.write_text(format_table(directories))
