"""The `mcp-stubs` command."""

import argparse
import os
import sys
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from mcp_stubs.discovery import find_installed_sdk
from mcp_stubs.errors import StubGenerationError
from mcp_stubs.installer import StubInstaller
from mcp_stubs.releases import NEWEST
from mcp_stubs.source.sdk_source import get_stub_directory
from mcp_stubs.stub_trees import VERSION_FILE, create_fitted_tree, read_shipped_tree
from mcp_stubs.transforms.application import CorrectionResult

_SHIPPED, _CORRECTIONS = Path(__file__).with_name("shipped"), Path(__file__).with_name("corrections")
_SKIP_REASONS = {
    "missing": "this release does not have it",
    "no defect": "this release does not have the defect",
    "not recognized": "it has changed, and is not recognized",
    "missing dependency": "it needs {}, which this release does not have",
}
_FIT_SUGGESTION = "To correct the protocol's models, clients and transports too, run: mcp-stubs fit"
_UNREGISTERED_NOTE = "An upgrade of the SDK will not remove them, so fit again after one."


class _CommandResult(NamedTuple):
    lines: list[str]
    exit_code: int = 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="mcp-stubs", description="Keep the stubs exact for the installed MCP SDK.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {metadata.version('mcp-stubs')}")
    commands = parser.add_subparsers(dest="command", required=True)
    fit_parser = commands.add_parser("fit", help="rewrite the installed stubs from the installed SDK's source")
    fit_parser.add_argument("--reset", action="store_true", help="restore the stubs as shipped")
    commands.add_parser("status", help="say whether the stubs match the SDK; exit 1 if not")
    arguments = parser.parse_args()
    command = _run_status if arguments.command == "status" else _run_reset if arguments.reset else _run_fit
    try:
        result = command()
    except (StubGenerationError, SyntaxError, OSError) as error:
        print(f"mcp-stubs: {_describe_error(error)}", file=sys.stderr)
        return 2
    try:
        print(*result.lines, sep="\n", flush=True)
    except BrokenPipeError:  # the reader has closed the pipe; Python would report it again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return result.exit_code


def _describe_error(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        return f"cannot read the SDK's {error.filename}, line {error.lineno}: {error.msg}"
    if isinstance(error, OSError):
        return f"cannot update the stubs: {error.strerror}: {error.filename}"
    return str(error)


def _run_fit() -> _CommandResult:
    sdk, stubs = find_installed_sdk(), StubInstaller()
    files, results = create_fitted_tree(sdk, _CORRECTIONS)
    with stubs.lock_installation():
        # Reinstalling this package restores the shipped files, which an SDK upgrade must then remove together.
        stubs.replace_files(files, other_sdk_files=read_shipped_tree(_SHIPPED))
    applied = {(result.symbol, result.reason) for result in results if result.state == "applied"}
    skipped = _describe_skipped(results, applied)
    release = sdk.versions["mcp"]
    summary = f"Fitted the stubs to mcp {release}: {len(applied)} corrections applied, {len(skipped)} skipped."
    is_registered_with_sdk = all(map(stubs.find_record_file, sdk.versions))
    return _CommandResult([summary, *skipped, *([] if is_registered_with_sdk else [_UNREGISTERED_NOTE])])


def _describe_skipped(results: list[CorrectionResult], applied: set[tuple[str, str]]) -> list[str]:
    """Return a line for each skipped correction. One that was applied in another module is not skipped."""
    lines = [
        f"  skipped {result.symbol}: {_SKIP_REASONS[result.state].format(result.missing_name)}"
        for result in results
        if result.state in ("not recognized", "missing dependency") or (result.symbol, result.reason) not in applied
    ]
    return list(dict.fromkeys(lines))


def _run_reset() -> _CommandResult:
    stubs = StubInstaller()
    with stubs.lock_installation():
        stubs.replace_files(read_shipped_tree(_SHIPPED))
    return _CommandResult([f"Restored the shipped stubs, which are for mcp {' and '.join(NEWEST)}."])


class _StubState(NamedTuple):
    description: str
    matches_sdk: bool
    is_fitted: bool = False


def _run_status() -> _CommandResult:
    versions, stubs = find_installed_sdk().versions, StubInstaller()
    with stubs.lock_installation():
        states = {package: _get_stub_state(stubs, package, version) for package, version in versions.items()}
    main = states.pop("mcp")
    lines = [f"SDK:   mcp {versions['mcp']}", f"Stubs: {main.description}"]
    lines += [f"For {package} {versions[package]}: {state.description}" for package, state in states.items()]
    # Nothing is shipped for `mcp_types`, so it has no stubs until they are fitted.
    do_others_match = all(state.matches_sdk if main.is_fitted else state is _ABSENT for state in states.values())
    if not (main.matches_sdk and do_others_match):
        return _CommandResult([*lines, "They disagree. Run: mcp-stubs fit"], exit_code=1)
    if main.is_fitted:
        return _CommandResult([*lines, "They agree. Nothing to run."])
    return _CommandResult([*lines, f"They agree. {_FIT_SUGGESTION}"])


_ABSENT = _StubState("none; the SDK's own types apply", matches_sdk=False)


def _get_stub_state(stubs: StubInstaller, package: str, version: str) -> _StubState:
    files = stubs.read_files(package)
    if not any(name.endswith(".pyi") for name in files):
        return _ABSENT
    if not stubs.is_unmodified(package):
        return _StubState("partly fitted, or edited", matches_sdk=False)
    if fitted_to := files.get(f"{get_stub_directory(package)}/{VERSION_FILE}", "").strip():
        return _StubState(f"fitted to {package} {fitted_to}", matches_sdk=fitted_to == version, is_fitted=True)
    return _StubState(f"as shipped, for mcp {' and '.join(NEWEST)}", matches_sdk=version in NEWEST)
