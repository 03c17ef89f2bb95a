"""The maintenance tasks: the report of `upcoming`, the validation in `generate`, and `pytest` without environments."""

import os
import shutil
import subprocess
import sys

import pytest
from generate_stubs import CORRECTIONS_DIRECTORY, NEWEST as SHIPPED_FOR, find_unknown_modules

from harness.environments import NEWEST, ROOT, get_environment
from harness.project import Project


def run_upcoming(project, *options):
    command = [
        sys.executable,
        ROOT / "mcp-stubs" / "scripts" / "check_upcoming.py",
        project.directory,
        get_environment(NEWEST[1], "unpatched"),
    ]
    completed = subprocess.run([*command, *options], capture_output=True, text=True, check=False)
    assert completed.stderr == ""
    return completed.returncode, completed.stdout.splitlines()


@pytest.mark.skipif(
    tuple(NEWEST) != SHIPPED_FOR, reason="`upcoming` is running, on releases that the stubs are not for"
)
def test_upcoming_fails_on_an_edited_sdk_and_says_what_to_change(tmp_path):
    project = Project(tmp_path, NEWEST[1])
    assert run_upcoming(project) == (0, ["The newest releases need no change."])
    assert run_upcoming(project, "--failed=types") == (1, ["Tests fail. Their output is above, under '--- types'."])

    project.edit_sdk_file("server/mcpserver/utilities/func_metadata.py", "def _output_adapter(", "def _adapter_for(")
    project.edit_sdk_file("client/client.py", "def __aenter__(self) -> Client", "def __aenter__(self) -> object")
    project.edit_sdk_file(
        "server/mcpserver/server.py", "    def tool(\n        self,\n", "    def tool(self, retries=0,\n"
    )
    code, [patches, correction, stubs] = run_upcoming(project)
    assert code == 1
    assert all(keywords in patches for keywords in ("unsupported patches", "_output_adapter", "_mcp_shim/compat/"))
    assert "Client.__aenter__ no longer applies (not recognized). Change it in mcp-stubs/corrections/" in correction
    assert "behind (server/mcpserver/server.pyi). Set NEWEST" in stubs


def test_correction_for_a_module_that_no_release_has_is_an_error(tmp_path):
    corrections = shutil.copytree(CORRECTIONS_DIRECTORY, tmp_path / "corrections")
    releases = [get_environment(release, "unpatched") for release in NEWEST]
    assert find_unknown_modules(releases, corrections) == []
    correction_file = corrections / "v2" / "client.pyi"
    correction_file.write_text(correction_file.read_text().replace("mcp.client.client", "mcp.client.cleint"))
    assert find_unknown_modules(releases, corrections) == [
        "v2/client.pyi names mcp.client.cleint, which no release has"
    ]


@pytest.mark.parametrize("task", ["demo", "test"])
def test_node_that_is_too_old_gets_one_line(task, tmp_path):
    (tmp_path / "node").write_text("#!/bin/sh\necho v24.1.0")
    (tmp_path / "node").chmod(0o755)
    path = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    completed = subprocess.run(
        [sys.executable, ROOT / "tasks.py", task], env=path, capture_output=True, text=True, check=False
    )
    assert (completed.returncode, completed.stderr) == (
        1,
        "This task needs Node.js 26 or later, and this is Node.js 24.1.0.\n",
    )


@pytest.mark.parametrize("arguments", [[], ["shim/tests/runtime/test_samples.py"], ["typetests"], ["mcp-stubs/tests"]])
def test_bare_pytest_says_what_to_run(arguments):
    plain_environment = {name: value for name, value in os.environ.items() if not name.startswith("MCP_")}
    completed = subprocess.run(
        ["pytest", *arguments], cwd=ROOT, env=plain_environment, capture_output=True, text=True, check=False
    )
    [line] = (completed.stdout + completed.stderr).splitlines()
    assert (completed.returncode, "Run: python tasks.py test" in line) == (1, True)
