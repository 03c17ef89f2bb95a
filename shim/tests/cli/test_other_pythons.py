"""The shim and its commands under lazy imports, and with a server whose Python cannot run the shim."""

import subprocess
import sys
from importlib.metadata import version

import pytest

from fixtures.sample_server import SAMPLES
from support.clients import create_call, get_output_schemas, run_over_stdio
from support.commands import (
    CLOCK_SOURCE,
    RUN_COMMAND,
    create_clock_report,
    get_json_report,
    run_check,
    run_to_completion,
)
from support.environments import DOCS_DIRECTORY, NEWEST_ONLY, TESTS_DIRECTORY, WORK

pytestmark = NEWEST_ONLY

CLOCK = CLOCK_SOURCE.replace('raise SystemExit("the tool was called")', 'return Reading(at="2026-03-01T12:00:00")')
SHIM_PYTHON = f"mcp-shim on Python {sys.version.split()[0]}"


@pytest.fixture
def all_lazy(monkeypatch):
    monkeypatch.setenv("PYTHON_LAZY_IMPORTS", "all")


@pytest.mark.usefixtures("all_lazy")
@pytest.mark.parametrize(
    ("prelude", "start", "is_corrected"),
    [
        ("import mcp_shim\nmcp_shim.install(strict=True)", [sys.executable], True),
        ("import mcp_shim", [sys.executable], False),
        ("", RUN_COMMAND, True),
    ],
    ids=["install", "import alone", "run"],
)
def test_shim_applies_when_all_imports_are_lazy(prelude, start, is_corrected, tmp_path):
    (tmp_path / "clock.py").write_text(prelude + CLOCK + "make().run()")
    command = ["env", "PYTHON_LAZY_IMPORTS=all", *start, tmp_path / "clock.py"]  # the client passes on few variables
    _, result = run_over_stdio("ts1", command, [None, create_call("now")])
    assert ("thrown" not in result) == is_corrected


def test_every_result_is_the_same_when_all_imports_are_lazy():
    script = f"""
import runpy, sys
sys.set_lazy_imports_filter(lambda importer, *_: not importer.startswith("sql"))  # SQLAlchemy needs that
sys.path.insert(0, {str(TESTS_DIRECTORY)!r})
runpy.run_module("fixtures.sample_server", run_name="__main__", alter_sys=True)
"""
    steps = [None, *map(create_call, SAMPLES)]
    eager, lazy = (
        run_over_stdio("ts1", ["env", f"PYTHON_LAZY_IMPORTS={mode}", sys.executable, "-c", script, "shim"], steps)
        for mode in ("normal", "all")
    )
    assert get_output_schemas(lazy[0]).keys() >= SAMPLES.keys()
    assert lazy == eager


@pytest.mark.usefixtures("all_lazy")
@pytest.mark.parametrize("target", [["clock.py"], ["clock:make"], ["--", sys.executable, "clock.py"]], ids=str)
def test_check_when_all_imports_are_lazy(target, tmp_path):
    (tmp_path / "clock.py").write_text(CLOCK_SOURCE + "app = make()\napp.run()")
    completed = run_check(*target, cwd=tmp_path)
    assert (completed.returncode, completed.stdout.splitlines(), completed.stderr) == (1, create_clock_report(), "")


@pytest.mark.parametrize("target", ["entry.py", "entry.py:server", "entry.py:build"])
def test_check_finds_a_server_that_is_imported_lazily(target, tmp_path):
    (tmp_path / "app.py").write_text(CLOCK_SOURCE + "server = make()\nprint('loaded')")
    (tmp_path / "entry.py").write_text("""
from typing import TYPE_CHECKING
lazy import an_optional_package
lazy from app import server
if TYPE_CHECKING:
    from app import Server
def build() -> Server:
    return server
""")
    assert run_check(target, cwd=tmp_path).stdout.splitlines() == create_clock_report("app.py")


def test_check_names_a_lazy_import_that_fails(tmp_path):
    (tmp_path / "entry.py").write_text("lazy from gone import server")
    assert "No module named 'gone'" in get_json_report("entry.py", cwd=tmp_path)["error"]


def find_older_python():
    """Return any Python before 3.15 that the SDK supports, or skip the test."""
    command = ["uv", "python", "find", "--no-project", "--no-python-downloads", ">=3.10,<3.15"]
    report = subprocess.run(command, cwd="/", capture_output=True, text=True, check=False).stdout.strip()
    return report or pytest.skip("there is no older Python here")


def test_server_on_an_older_python_starts_with_a_warning(tmp_path):
    python = tmp_path / "older" / "bin" / "python"
    subprocess.run(["uv", "venv", "--quiet", "--python", find_older_python(), python.parents[1]], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", python, f"mcp=={version('mcp')}"], check=True)
    other = subprocess.check_output([python, "-V"], text=True).strip()
    reason = f"the server runs on {other}, and {SHIM_PYTHON}"
    (tmp_path / "clock.py").write_text(CLOCK + "make().run()")

    assert run_to_completion([*RUN_COMMAND, python, "-c", "print(1)"], tmp_path) == (0, "1\n", "")
    warning = f"mcp-shim: the shim is not applied, because {reason}\n"
    assert run_to_completion([*RUN_COMMAND, python, "-c", "import mcp.server; print(1)"], tmp_path) == (
        0,
        "1\n",
        warning,
    )
    steps = [None, create_call("now")]
    unpatched = run_over_stdio("ts1", [python, tmp_path / "clock.py"], steps)
    assert run_over_stdio("ts1", [*RUN_COMMAND, python, tmp_path / "clock.py"], steps) == unpatched

    completed = run_check("--", python, "clock.py", cwd=tmp_path)
    scope = f"Checked the listing of 1 tool. Return types, prompts and resources were not checked, because {reason}."
    assert (completed.returncode, completed.stdout, completed.stderr) == (0, f"Found no errors. {scope}\n", "")
    assert get_json_report("--", python, "clock.py", cwd=tmp_path)["types_unread_because"] == reason


def test_python_that_cannot_import_regress_runs_unpatched(tmp_path):
    """A later Python, for which the installed `regress` is not built, fails in the same way."""
    (tmp_path / "regress.py").write_text("raise ImportError('built for another Python')")
    script = "import sys, mcp.server; print('mcp_shim' in sys.modules)"
    python = WORK / "envs" / "1.26.0-unpatched" / "bin" / "python"
    code, printed, warning = run_to_completion([*RUN_COMMAND, python, "-c", script], tmp_path)
    assert (code, printed, warning.count("\n")) == (0, "False\n", 1)
    assert warning.startswith("mcp-shim: the shim is not applied, because the library `regress` cannot be imported")


def test_editable_install_applies_the_shim_in_another_environment(tmp_path):
    python = tmp_path / "editable" / "bin" / "python"
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, python.parents[1]], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", python, "-e", DOCS_DIRECTORY.parent], check=True)
    script = "import sys, mcp.server; print(sys.modules['mcp_shim'].status()['results'])"
    command = [python.with_name("mcp-shim"), "run", WORK / "envs" / "1.26.0-unpatched" / "bin" / "python", "-c", script]
    assert run_to_completion(command, tmp_path) == (0, "applied\n", "")
