"""Reports the changes that newer releases require of this project, and exits with 1 if there are any.

Usage: check_upcoming.py (ENVIRONMENT SOURCE)... [--failed=JOB...]. For each major version of the SDK, ENVIRONMENT has
the newer releases and this package, and the directory SOURCE has the release that the shipped stubs are for.
"""

import json
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "typetests"))

from generate_stubs import CORRECTIONS_DIRECTORY, SHIPPED_DIRECTORY, create_shipped_tree, load_sdk_source

from harness.environments import SCRIPTS
from mcp_stubs.fitting import fit_stubs

STATUS = """
import importlib.util, json, mcp_shim
if has_fastmcp := bool(importlib.util.find_spec("fastmcp")):
    import fastmcp
    fastmcp.FastMCP("upcoming")
print(json.dumps([has_fastmcp, mcp_shim.status()]))
"""


def check_patches(environment):
    completed = subprocess.run(
        [environment / SCRIPTS / "python", "-c", STATUS], capture_output=True, text=True, check=False
    )
    last_line = completed.stderr.strip().rpartition("\n")[2]
    if completed.returncode:
        yield f"the shim fails to import: {last_line}", "Find the release that fails, and report it to its project"
        return
    has_fastmcp, status = json.loads(completed.stdout)
    if unsupported := [name for name, state in status.items() if state == "unsupported"]:
        suggested_fix = "Follow the change in shim/_mcp_shim/compat/"
        yield f"unsupported patches: {', '.join(unsupported)}: {last_line}", suggested_fix
    elif has_fastmcp and status["fastmcp"] != "applied":
        yield "the shim does not find fastmcp's tools", "Follow the change in shim/_mcp_shim/compat/fastmcp.py"


def find_skipped_corrections(directory):
    """Return the corrections that cannot be applied. One whose defect the SDK has fixed does not count."""
    results = fit_stubs(load_sdk_source(directory), CORRECTIONS_DIRECTORY).results
    return {(result.symbol, result.state) for result in results if result.state not in ("applied", "no defect")}


def check_corrections(environment, shipped_source):
    for symbol, state in sorted(find_skipped_corrections(environment) - find_skipped_corrections(shipped_source)):
        yield f"the correction of {symbol} no longer applies ({state})", "Change it in mcp-stubs/corrections/"


def check_shipped_stubs(environment, shipped_source):
    stale = [
        name
        for name, text in create_shipped_tree([environment]).items()
        if text != read_text_if_exists(SHIPPED_DIRECTORY / name)
    ]
    if stale or load_sdk_source(environment).version != load_sdk_source(shipped_source).version:
        suggested_fix = "Set NEWEST in mcp-stubs/generator/mcp_stubs/releases.py, and run `python tasks.py generate`"
        yield (
            f"the shipped stubs are behind ({', '.join(sorted(stale)) or 'in their release number alone'})",
            suggested_fix,
        )


def read_text_if_exists(path):
    return path.read_text() if path.exists() else None


def list_required_changes(environment, shipped_source):
    release = ".".join(map(str, load_sdk_source(environment).version))
    collected = [
        *check_patches(environment),
        *check_corrections(environment, shipped_source),
        *check_shipped_stubs(environment, shipped_source),
    ]
    return [f"On mcp {release}, {problem}. {suggested_fix}." for problem, suggested_fix in collected]


if __name__ == "__main__":
    failed = [keyword.removeprefix("--failed=") for keyword in sys.argv[1:] if keyword.startswith("--failed=")]
    directories = [Path(keyword) for keyword in sys.argv[1:] if not keyword.startswith("--")]
    lines = [f"Tests fail. Their output is above, under '--- {job}'." for job in failed]
    lines += [
        line for pair in zip(directories[::2], directories[1::2], strict=True) for line in list_required_changes(*pair)
    ]
    print(*(lines or ["The newest releases need no change."]), sep="\n")
    sys.exit(bool(lines))
