"""The `mcp-stubs` command, in environments of its own."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from generate_stubs import SHIPPED_DIRECTORY, TABLE_PATH, create_shipped_tree, list_corrected_symbols

from harness.checkers import CHECKERS
from harness.environments import NEWEST, SCRIPTS, WHEEL, get_environment
from harness.project import Project, run_uv

# It crashes on 2.x, and a checker says so unless it sees stubs for 1.x.
ONLY_FOR_V1 = """\
from mcp.server import Server
Server("a").list_tools()
"""
BY_ALIAS = """\
from mcp.types import ToolAnnotations
ToolAnnotations(readOnlyHint=True)
"""


def read_contents(directory):
    return {path.relative_to(directory).as_posix(): path.read_text() for path in directory.rglob("*") if path.is_file()}


def assert_one_line(completed, text):
    assert (completed.returncode, completed.stdout, completed.stderr.count("\n")) == (2, "", 1)
    assert text in completed.stderr


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path, "1.26.0")


def test_shipped_tree_is_up_to_date():
    assert read_contents(SHIPPED_DIRECTORY) == create_shipped_tree(
        get_environment(release, "unpatched") for release in NEWEST
    )


@pytest.mark.parametrize("release", NEWEST)
def test_table_lists_each_correction(release):
    rows = TABLE_PATH.read_text().splitlines()
    for symbol, reason, _ in list_corrected_symbols(get_environment(release, "unpatched")):
        assert any(f"`{symbol}`" in row and reason in row for row in rows)


def test_status_follows_fitting_upgrading_and_resetting(project):
    shipped = f"Stubs: as shipped, for mcp {' and '.join(NEWEST)}"
    assert project.run_command("status").stdout == f"SDK:   mcp 1.26.0\n{shipped}\nThey disagree. Run: mcp-stubs fit\n"
    assert project.run_command("fit").returncode == 0
    assert project.get_status() == (0, "Stubs: fitted to mcp 1.26.0")
    project.install(f"mcp=={NEWEST[1]}")
    assert project.get_status() == (1, "Stubs: none; the SDK's own types apply")
    assert "skipped Tool.run: this release does not have the defect" in project.run_command("fit").stdout
    assert not (project.stubs / "server" / "fastmcp").exists()
    assert project.run_command("fit", "--reset").returncode == 0
    assert project.get_status() == (0, shipped)
    project.install(f"mcp=={NEWEST[0]}")
    assert read_contents(project.stubs) == read_contents(SHIPPED_DIRECTORY)
    (project.stubs / "server" / "fastmcp" / "server.pyi").unlink()
    assert project.get_status() == (1, "Stubs: partly fitted, or edited")


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_no_checker_sees_the_stubs_of_an_earlier_release(project, installer):
    def install(*arguments):
        if installer == "uv":
            return project.install(*arguments)
        return subprocess.run([project.python, "-m", "pip", "install", "--quiet", *arguments], check=True)

    project.install("pip")
    project.run_command("fit")
    assert 2 not in project.get_error_lines(ONLY_FOR_V1)
    install(f"mcp=={NEWEST[1]}")
    assert read_contents(project.stubs) == {"py.typed": "partial\n"}
    for checker in CHECKERS:
        assert set(project.get_error_lines(ONLY_FOR_V1, checker)) == {2}, checker
    project.run_command("fit")
    install("--force-reinstall", "--no-deps", WHEEL)
    assert read_contents(project.stubs) == read_contents(SHIPPED_DIRECTORY)
    install(f"mcp=={NEWEST[0]}")  # the shipped files go together, or not at all
    assert read_contents(project.stubs) == {"py.typed": "partial\n"}
    run_uv("pip", "uninstall", "--python", project.python, "mcp-stubs")
    assert read_contents(project.stubs) == {}


def test_it_installs_over_stubs_that_an_earlier_release_fitted(project):
    """Those were listed in this package's `RECORD` alone."""
    record = next(project.site.glob("mcp-*.dist-info/RECORD"))
    original_record = record.read_bytes()
    project.run_command("fit")
    record.write_bytes(original_record)
    project.install(f"mcp=={NEWEST[1]}")
    assert project.get_status() == (1, "Stubs: fitted to mcp 1.26.0")
    project.install("--reinstall-package", "mcp-stubs", WHEEL)
    assert read_contents(project.stubs) == read_contents(SHIPPED_DIRECTORY)


def test_stubs_of_mcp_types_follow_their_own_release(tmp_path):
    project = Project(tmp_path, "2.0.1")
    stubs = project.site / "mcp_types-stubs"
    assert not stubs.exists()
    project.run_command("fit")
    assert project.run_command("status").stdout.splitlines()[2:] == [
        "For mcp_types 2.0.1: fitted to mcp_types 2.0.1",
        "They agree. Nothing to run.",
    ]
    assert project.get_error_lines(BY_ALIAS) == []
    (stubs / "_types.pyi").unlink()
    assert "For mcp_types 2.0.1: partly fitted, or edited" in project.run_command("status").stdout
    project.run_command("fit")
    project.install("--no-deps", f"mcp-types=={NEWEST[1]}")
    assert read_contents(stubs) == {}
    assert project.get_status() == (1, "Stubs: fitted to mcp 2.0.1")
    project.install(f"mcp=={NEWEST[1]}")
    for undo in (
        lambda: project.run_command("fit", "--reset"),
        lambda: project.install("--reinstall-package", "mcp-stubs", WHEEL),
    ):
        project.run_command("fit")
        undo()
        assert (read_contents(stubs), project.get_status()[0]) == ({}, 0)
        assert set(project.get_error_lines(BY_ALIAS)) == {2}
    project.run_command("fit")
    run_uv("pip", "uninstall", "--python", project.python, "mcp-stubs")
    assert list(project.site.glob("mcp*stubs*")) == []


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_stubs_of_mcp_types_are_removed_with_their_package(tmp_path, installer):
    project = Project(tmp_path, NEWEST[1])
    project.run_command("fit")
    if installer == "pip":
        project.install("pip")
        subprocess.run([project.python, "-m", "pip", "uninstall", "--quiet", "--yes", "mcp", "mcp-types"], check=True)
    else:
        run_uv("pip", "uninstall", "--python", project.python, "mcp", "mcp-types")
    project.install(f"mcp=={NEWEST[0]}")
    assert read_contents(project.site / "mcp_types-stubs") == {}
    assert project.get_error_lines("from mcp_types import Tool\n", "mypy") == [1]


def test_closed_stdout_is_not_an_error(project):
    read, write = os.pipe()
    os.close(read)
    command = [project.directory / SCRIPTS / "mcp-stubs", "fit"]
    completed = subprocess.run(command, stdout=write, stderr=subprocess.PIPE, check=False)
    os.close(write)
    assert (completed.returncode, completed.stderr, project.get_status()[0]) == (0, b"", 0)


def test_concurrent_runs_leave_exact_stubs(project):
    project.run_command("fit")
    exact = read_contents(project.stubs)
    for _ in range(3):
        project.run_command("fit", "--reset")
        runs = [
            subprocess.Popen([project.directory / SCRIPTS / "mcp-stubs", "fit"], stdout=subprocess.DEVNULL)
            for _ in range(4)
        ]
        assert [run.wait() for run in runs] == [0] * 4
        assert (read_contents(project.stubs), project.get_status()[0]) == (exact, 0)


def test_fit_changes_only_its_own_files_and_uninstall_removes_them(project, tmp_path):
    link = tmp_path / "link"
    link.hardlink_to(project.stubs / "server" / "fastmcp" / "server.pyi")
    shipped = link.read_text()
    before = {path: path.stat().st_mtime_ns for path in project.site.rglob("*") if path.is_file()}
    record = next(project.site.glob("mcp-*.dist-info/RECORD"))
    rows = record.read_bytes()
    report = "import atexit, sys; atexit.register(lambda: print({'mcp', 'mcp_shim', 'pydantic'} & set(sys.modules)))"
    assert project.run_command("fit", prelude=report).stdout.endswith("set()\n")
    assert link.read_text() == shipped
    changed = {path for path, time in before.items() if not path.exists() or path.stat().st_mtime_ns != time}
    assert {path.name for path in changed if project.stubs not in path.parents} == {"RECORD"}
    assert all(row.startswith(b"mcp-stubs/") for row in record.read_bytes().removeprefix(rows).splitlines())
    run_uv("pip", "uninstall", "--python", project.python, "mcp-stubs")
    assert [*project.site.glob("mcp?stubs*"), *project.site.glob("*mcp_shim*")] == []


@pytest.mark.parametrize("writes", [1, 3, 20])
def test_interrupted_fit_leaves_usable_stubs(project, writes):
    kill = f"""
import itertools, os, sys
count = itertools.count()
sys.addaudithook(lambda event, args: event == "os.rename" and ".partial" in str(args[0]) and next(count) == {writes} and os.kill(os.getpid(), 9))
"""  # noqa: E501
    assert project.run_command("fit", prelude=kill).returncode == -signal.SIGKILL
    assert project.run_command("status").returncode == 1
    code = "from mcp.server.fastmcp import FastMCP\n@FastMCP().tool()\ndef f(a: int) -> None: ...\nf('a')\n"
    assert project.get_error_lines(code) == [4]
    run_uv("pip", "uninstall", "--python", project.python, "mcp-stubs")
    assert read_contents(project.stubs) == {}


def test_future_release(project):
    server = "server/fastmcp/server.py"
    project.edit_sdk_file(
        server, "    def tool(\n        self,\n", "    def tool(\n        self,\n        retries: int = 0,\n"
    )
    project.edit_sdk_file(server, "    def completion(self):", "    def drain(self, seconds: float) -> bool:")
    project.edit_sdk_file(server, "        self._setup_handlers()\n", "        self.label = name or 'none'\n")
    project.edit_sdk_file(server, '"""FastMCP', '\ufeff"""FastMCP')
    code = """\
from mcp.server.fastmcp import FastMCP
server = FastMCP()
@server.tool(retries=2)
def f(a: int) -> bool: return server.drain(a) and server.label.islower()
f("a")
server.completion
"""
    assert 3 in project.get_error_lines(code)
    assert "skipped FastMCP.completion: this release does not have it" in project.run_command("fit").stdout
    assert set(project.get_error_lines(code)) == {5, 6}


def test_respelled_union_is_corrected_and_a_changed_one_is_reported(project):
    project.edit_sdk_file(
        "server/fastmcp/resources/templates.py", "-> dict[str, Any] | None", "-> None | dict[str, Any]"
    )
    project.edit_sdk_file("server/fastmcp/resources/resource_manager.py", "-> Resource | None", "-> Resource | str")
    output = project.run_command("fit").stdout
    assert "skipped ResourceManager.get_resource: it has changed, and is not recognized" in output
    assert "-> dict[str, str] | None" in (project.stubs / "server/fastmcp/resources/templates.pyi").read_text()


def test_correction_with_a_missing_dependency_is_skipped(project):
    helpers = project.site / "mcp/server/lowlevel/helper_types.py"
    helpers.rename(helpers.with_name("helpers.py"))
    project.edit_sdk_file(
        "server/lowlevel/server.py", "from mcp.server.lowlevel.helper_types import ReadResourceContents", ""
    )
    project.edit_sdk_file("types.py", "class GetPromptResult(", "class PromptResult(")
    output = project.run_command("fit").stdout
    assert "Server.read_resource: it needs mcp.server.lowlevel.helper_types.ReadResourceContents, which" in output
    assert "Server.get_prompt: it needs mcp.types.GetPromptResult, which" in output
    assert "helper_types" not in (project.stubs / "server/lowlevel/server.pyi").read_text()


def test_notation_is_enforced(project):
    correction_file, right = "corrections/v1/lowlevel.pyi", "if sdk >= (1, 23)"
    invalid_lines = {
        "if sdk > (1, 23)": "`if sdk > (1, 23)` must be",
        "if sdk <= (1, 23)": "`if sdk <= (1, 23)` must be",
        "if sdk == (1, 23)": "`if sdk == (1, 23)` must be",
        f"class Server: ...\n{right}": "declared more than once",
        f"def helper(): ...\n{right}": "`helper` needs a docstring",
    }
    for invalid_line, message in invalid_lines.items():
        project.edit_sdk_file(correction_file, right, invalid_line, "mcp_stubs")
        assert_one_line(project.run_command("fit"), message)
        project.edit_sdk_file(correction_file, invalid_line, right, "mcp_stubs")
    project.edit_sdk_file(correction_file, "__modules__", "modules", "mcp_stubs")
    assert_one_line(project.run_command("fit"), "does not list its `__modules__`")


def test_fitted_stubs_keep_the_sdks_documentation(project):
    project.run_command("fit")
    script = "import inspect, mcp.server; print(inspect.getdoc(mcp.server.FastMCP.tool))"
    documentation = subprocess.check_output([project.python, "-c", script], text=True).splitlines()
    stub = (project.stubs / "server" / "fastmcp" / "server.pyi").read_text()
    assert all(line in stub for line in documentation[:5])
    assert "Annotated[CallToolResult, Model]" in stub


def test_missing_unsupported_and_unreadable_sdk(project):
    project.edit_sdk_file("types.py", "class ", "klass ")
    assert_one_line(project.run_command("fit"), "types.py, line")
    project.install("mcp==1.21.0")
    assert_one_line(project.run_command("fit"), "mcp 1.21.0 is not supported")
    run_uv("pip", "uninstall", "--python", project.python, "mcp")
    for command in ("fit", "status"):
        assert_one_line(project.run_command(command), "not installed")
    assert read_contents(project.stubs) == read_contents(SHIPPED_DIRECTORY)


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("setpriv"), reason="needs to drop root's exemption")
def test_read_only_environment(project):
    project.stubs.chmod(0o555)
    unprivileged = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    command = [*unprivileged, project.directory / SCRIPTS / "mcp-stubs", "fit"]
    assert_one_line(subprocess.run(command, capture_output=True, text=True, check=False), "Permission denied")
    assert read_contents(project.stubs) == read_contents(SHIPPED_DIRECTORY)
    project.stubs.chmod(0o755)
