"""`mcp-shim check`, by import and by command."""

import json
import os
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import pytest

from fixtures.hand_built_server import HAND_BUILT_SCHEMAS, RECENT_NODE_SCHEMAS
from fixtures.sample_server import SAMPLES
from fixtures.samples import APPLIES_MODEL_DUMP, CORRECT_SAMPLES, AsUnpatched, SerializationFailure
from fixtures.working_code import SENSITIVE_SAMPLES
from support.commands import CLOCK_SOURCE, create_clock_report, describe_scope, get_json_report, run_check
from support.environments import HAND_BUILT_SERVER, NEWEST_ONLY, SAMPLE_SERVER, WORK
from support.outcomes import get_outcome, get_unpatched_effects
from support.sdk import SDK, Server

NOISY_CLOCK_SOURCE = CLOCK_SOURCE + 'print("starting")\nos.system("echo starting")\napp = make()\n'
# These depend on the value or on a user-defined function. The last needs a digit from another script.
UNDETECTABLE_SAMPLES = """map_as_list iterator_in_mapping iterator_in_union iterator_in_deque
    untyped_serializer formatted_datetime untyped_root_as_text overridden_model_dump
    overridden_model_dump_excludes changed_after_check scaled_after_check overlapping_union
    explicit_result_by_name explicit_result_with_more explicit_result_with_iterator
    explicit_result_holding_a_model explicit_error explicit_result_beyond_a_dataclass
    explicit_result_that_is_valid_with_secrets explicit_error_without_data explicit_error_with_binary
    explicit_error_with_secrets draft4_dialect range_in_mapping iterator_in_list iterator_in_frozendict
    iterator_in_frozen_dataclass explicit_result_as_output explicit_result_with_secret unicode_digit""".split()
# The sample's own value works, and the named sample has a value of the same type that does not.
COUNTEREXAMPLES = {
    "aware_value": "naive_datetime",
    "offset_without_colon": "naive_datetime",
    "explicit_result_with_objects": "naive_datetime",
    "root_with_default": "root_default_none",
    "explicit_result_that_is_valid": "typed_serializer",
    "inexact_model_serializer": "serialized_as_text",
}


def fails_unpatched(name):
    unpatched = [get_outcome(client, "unpatched", name) for client in ("ts1", "ts2-legacy", "python-legacy")]
    return (
        not all(result.works for result in unpatched) or unpatched[0].result != get_outcome("ts1", "shim", name).result
    )


def concerns_older_node(diagnostic):
    return "Node 22 and older" in diagnostic["cause"]


@pytest.fixture(scope="module")
def sample_diagnostics():
    """The errors of all samples that the clients reproduce on this version of Node."""
    diagnostics = get_json_report("fixtures.sample_server:create_full_server")["faults"]
    assert [diagnostic["tool"] for diagnostic in diagnostics if concerns_older_node(diagnostic)] == ["group_with_flags"]
    return [diagnostic for diagnostic in diagnostics if not concerns_older_node(diagnostic)]


def test_listing_errors_are_exactly_those_of_the_real_client(sample_diagnostics):
    lost = {name for name in SAMPLES if "thrown" in get_outcome("ts1", "unpatched", name).listing}
    flagged = {diagnostic["tool"] for diagnostic in sample_diagnostics if diagnostic["effect"] == "loses the listing"}
    assert {name for name in flagged if not SAMPLES[name].crashes_unpatched} == lost


def test_every_error_fails_with_a_real_client(sample_diagnostics):
    flagged = {diagnostic["tool"] for diagnostic in sample_diagnostics}
    assert {name for name in flagged if not fails_unpatched(COUNTEREXAMPLES.get(name, name))} == set()
    assert flagged & CORRECT_SAMPLES.keys() == set()
    assert {diagnostic["shim"] for diagnostic in sample_diagnostics} == {"mends it"}


def test_errors_that_the_type_shows_are_reported(sample_diagnostics):
    fixable = {
        name for name, case in SAMPLES.items() if not isinstance(case.expected, SerializationFailure | AsUnpatched)
    }
    fixable -= {
        name for name, case in SAMPLES.items() if case.difference_reason == APPLIES_MODEL_DUMP
    } | SENSITIVE_SAMPLES.keys()
    failing = set(filter(fails_unpatched, fixable - set(UNDETECTABLE_SAMPLES)))
    assert failing - {diagnostic["tool"] for diagnostic in sample_diagnostics} == set()


def test_import_and_stdio_give_the_same_diagnostics(sample_diagnostics):
    diagnostics = get_json_report("--", sys.executable, SAMPLE_SERVER, "unpatched")["faults"]
    assert [diagnostic for diagnostic in diagnostics if not concerns_older_node(diagnostic)] == sample_diagnostics


@NEWEST_ONLY
def test_effects_of_hand_built_schemas_are_those_in_real_clients():
    diagnostics = get_json_report("--", sys.executable, HAND_BUILT_SERVER, "unpatched")["faults"]
    worst_effects = {
        diagnostic["tool"]: diagnostic["effect"]
        for diagnostic in sorted(diagnostics, key=lambda diagnostic: diagnostic["effect"])
    }
    effects = {name: effect for name in HAND_BUILT_SCHEMAS if (effect := get_unpatched_effects()[name])}
    assert worst_effects == effects | dict.fromkeys(RECENT_NODE_SCHEMAS, "loses the listing")
    assert {
        diagnostic["tool"] for diagnostic in diagnostics if concerns_older_node(diagnostic)
    } == RECENT_NODE_SCHEMAS.keys()
    assert {diagnostic["shim"] for diagnostic in diagnostics} == {"lists the tool without its schema"}


@NEWEST_ONLY
@pytest.mark.parametrize("target", ["clock.py", "clock.py:app", "clock:app", "clock:make"])
def test_error_is_reported_without_starting_the_server(target, tmp_path):
    (tmp_path / "clock.py").write_text(NOISY_CLOCK_SOURCE + "app.run()", encoding="utf-8-sig", newline="\r\n")
    completed = run_check(target, cwd=tmp_path)
    assert (completed.returncode, completed.stdout.splitlines()) == (1, create_clock_report())


@NEWEST_ONLY
def test_file_with_relative_imports_and_a_thread(tmp_path):
    (tmp_path / "clock").mkdir()
    (tmp_path / "clock" / "__init__.py").touch()
    (tmp_path / "clock" / "parts.py").write_text(CLOCK_SOURCE)
    script = "import threading\nfrom .parts import make\napp = make()\nthreading.Timer(600, print).start()"
    (tmp_path / "clock" / "server.py").write_text(script)
    assert run_check(tmp_path / "clock" / "server.py").stdout.splitlines() == create_clock_report(
        tmp_path / "clock" / "parts.py"
    )


@NEWEST_ONLY
@pytest.mark.parametrize("release", ["1.26.0", "2.0.1"])
def test_server_built_in_main_in_another_environment(release, tmp_path):
    server = "FastMCP" if release < "2" else "MCPServer"
    script = CLOCK_SOURCE.replace(f"{Server.__module__} import {Server.__name__}", f"mcp.server import {server}")
    (tmp_path / "clock.py").write_text(script + "if __name__ == '__main__':\n    make().run()")
    completed = run_check("--", WORK / "envs" / f"{release}-unpatched" / "bin" / "python", "clock.py", cwd=tmp_path)
    assert (completed.returncode, completed.stdout.splitlines(), completed.stderr) == (1, create_clock_report(), "")


@NEWEST_ONLY
@pytest.mark.parametrize(
    ("script", "target", "has_shim"),
    [
        ("import mcp_shim" + CLOCK_SOURCE, ["clock.py"], True),
        ("import mcp_shim" + CLOCK_SOURCE, ["--", sys.executable, "clock.py"], True),
        (CLOCK_SOURCE, ["--", "mcp-shim", "run", "clock.py"], True),
        (CLOCK_SOURCE.replace("datetime.datetime", "int"), ["--", sys.executable, "clock.py"], False),
    ],
    ids=["imported", "started", "under run", "valid"],
)
def test_server_without_unfixed_errors_passes(script, target, has_shim, tmp_path):
    (tmp_path / "clock.py").write_text(script + "make().run()")
    completed = run_check("--json", *target, cwd=tmp_path)
    report = json.loads(completed.stdout)
    assert (completed.returncode, report["ok"], report["imports_shim"], len(report["faults"])) == (
        0,
        True,
        has_shim,
        has_shim,
    )


@NEWEST_ONLY
def test_tuple_argument_is_reported(tmp_path):
    tool = "app = Server()\n@app.tool()\ndef move(corner: list[tuple[int, int]]): ...\n"
    (tmp_path / "clock.py").write_text(CLOCK_SOURCE + tool)
    [diagnostic] = get_json_report("clock.py", cwd=tmp_path)["faults"]
    assert (diagnostic["field"], diagnostic["effect"], diagnostic["shim"]) == (
        "corner",
        "loses the listing",
        "mends it",
    )


@NEWEST_ONLY
def test_passing_server_gets_only_a_summary_unless_verbose(tmp_path):
    (tmp_path / "clock.py").write_text("import mcp_shim" + NOISY_CLOCK_SOURCE)
    summary = f"Found no errors. {describe_scope(1)}"
    assert run_check("clock.py", cwd=tmp_path).stdout.splitlines() == [
        "The shim fixes 1 error; `--verbose` lists them.",
        summary,
    ]
    verbose = run_check("--verbose", "clock.py", cwd=tmp_path).stdout.splitlines()
    assert verbose == [
        create_clock_report()[0].replace("error:", "note: fixed by the shim:"),
        "The shim fixes 1 error.",
        summary,
    ]


@NEWEST_ONLY
def test_working_code_gets_no_diagnostic(tmp_path):
    tools = r"""
from typing import Annotated
from mcp.types import CallToolResult
from pydantic import Field
from typing_extensions import TypedDict
app = Server()
class Box(BaseModel):
    corner: tuple[int, int]
class Options(TypedDict, total=False):
    size: int
class Sized(BaseModel, extra="forbid"):
    size: int = None
class Stamped(BaseModel, extra="forbid"):
    at: datetime.datetime = Field(None, exclude=True)
@app.tool()
def move(box: Box) -> Annotated[str, Field(pattern=r"^\d{4}-[\d-]+$")]: ...
@app.tool()
def options() -> Annotated[CallToolResult, Options]: ...
@app.tool()
def sized() -> Annotated[CallToolResult, Sized]: ...
@app.tool()
def stamped() -> Stamped: ...
"""
    (tmp_path / "clock.py").write_text(CLOCK_SOURCE + tools)
    completed = run_check("clock.py", cwd=tmp_path)
    guard = "Without the shim, hidden fields can appear in the text content of 1 tool; `--verbose` lists them."
    assert (completed.returncode, completed.stdout) == (
        0,
        f"{guard}\nFound no errors. {describe_scope(4)}\n",
    )


@NEWEST_ONLY
def test_table_that_derives_from_a_public_model_is_reported(tmp_path):
    tools = """
from sqlmodel import Field, SQLModel
app = Server()
class Public(SQLModel):
    name: str
class Apart(Public):
    id: int
class User(Public, table=True):
    id: int = Field(primary_key=True)
    password_hash: str
class Page(BaseModel):
    users: list[Public]
@app.tool()
def users() -> list[Public] | None: ...
@app.tool(structured_output=False)
def user() -> Public: ...
@app.tool()
def safe() -> tuple[Apart, Page, User]: ...
"""
    (tmp_path / "clock.py").write_text("import mcp_shim" + CLOCK_SOURCE + tools)
    report = get_json_report("clock.py", cwd=tmp_path)
    cause = "the table `User` derives from `Public`, so a returned row is sent with 'id', 'password_hash'"
    diagnostics = [(diagnostic["tool"], diagnostic["cause"], diagnostic["shim"]) for diagnostic in report["faults"]]
    assert (report["ok"], diagnostics) == (False, [(name, cause, "cannot mend it") for name in ("users", "user")])


GUARDED_TOOLS = """
from typing import Annotated, TypedDict
from mcp.types import CallToolResult
app = Server()
class Public(BaseModel, from_attributes=True):
    name: str
class Login(TypedDict, closed=True):
    name: str
@app.tool()
def user() -> Public: ...
@app.tool()
def login() -> Login: ...
@app.tool()
def plain() -> int: ...
@app.tool(structured_output=False)
def unstructured() -> Public: ...
@app.tool()
def own() -> Annotated[CallToolResult, Public]: ...
"""


@pytest.mark.parametrize(
    ("prelude", "expected_text"),
    [
        ("", "Without the shim, hidden fields can appear in the text content of 2 tools"),
        ("import mcp_shim", "The shim redacts hidden fields from the text content of 2 tools"),
    ],
)
def test_report_names_the_guarded_tools(prelude, expected_text, tmp_path):
    (tmp_path / "clock.py").write_text(prelude + CLOCK_SOURCE + GUARDED_TOOLS)
    completed = run_check("clock.py", cwd=tmp_path)
    assert (completed.returncode, completed.stdout) == (
        0,
        f"{expected_text}; `--verbose` lists them.\nFound no errors. {describe_scope(5)}\n",
    )
    report = get_json_report("clock.py", cwd=tmp_path)
    assert (report["tools_needing_the_guard"], report["guarded_tools"]) == (2, ["user", "login"])
    assert f"{expected_text}: 'user', 'login'." in run_check("--verbose", "clock.py", cwd=tmp_path).stdout


@NEWEST_ONLY
@pytest.mark.parametrize("future", ["", "from __future__ import annotations"])
@pytest.mark.parametrize("target", [["clock.py"], ["--", sys.executable, "clock.py"]], ids=["imported", "started"])
def test_type_checking_import_gets_a_fix_that_works(target, future, tmp_path):
    tools = f"""{future}
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from decimal import Context, Decimal
def price(amount: Decimal) -> str: ...
"""
    (tmp_path / "tools.py").write_text(tools)
    (tmp_path / "clock.py").write_text(
        CLOCK_SOURCE + "import tools\napp = Server()\napp.add_tool(tools.price)\napp.run()"
    )
    completed = run_check(*target, cwd=tmp_path)
    assert (completed.returncode, completed.stderr.count("\n")) == (2, 1)
    assert "tools.py:4: 'Decimal' is imported only under TYPE_CHECKING" in completed.stderr
    suggested_fix = completed.stderr.rpartition(" as ")[2].strip("`\n")
    assert suggested_fix == "lazy from decimal import Decimal"
    (tmp_path / "tools.py").write_text(tools.replace("if TYPE", f"{suggested_fix}\nif TYPE").replace(", Decimal", ""))
    assert run_check(*target, cwd=tmp_path).returncode == 0


@NEWEST_ONLY
def test_command_leaves_no_pipe_open(tmp_path):
    (tmp_path / "clock.py").write_text(CLOCK_SOURCE + "make().run()")
    command = [sys.executable, "-X", "dev", "-m", "_mcp_shim.cli", "check", "--", sys.executable, "clock.py"]
    completed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (completed.stdout.splitlines(), completed.stderr) == (create_clock_report(), "")


@NEWEST_ONLY
def test_import_error_of_the_sdk_is_reported_as_such(tmp_path):
    (tmp_path / "mcp.py").write_text("from pydantic import gone")
    command = [sys.executable, "-m", "_mcp_shim.cli", "check", "clock.py"]
    completed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert completed.stderr.startswith("mcp-shim: the MCP SDK fails to import: ImportError: cannot import name 'gone'")


@pytest.mark.parametrize("command", ["mcp-shim", "mcp-stubs"])
def test_version(command):
    printed = subprocess.check_output([Path(sys.executable).with_name(command), "--version"], text=True)
    assert printed == f"{command} {version('mcp-stubs')}\n"


@pytest.mark.parametrize("prelude", ["", "import mcp_shim"])
def test_image_that_is_sent_twice_is_reported(prelude, tmp_path):
    tools = """
from mcp.types import ContentBlock, ImageContent
app = Server()
@app.tool()
def plot() -> list[str | ImageContent]: ...
@app.tool(structured_output=True)
def asked() -> ImageContent: ...
"""
    (tmp_path / "clock.py").write_text(prelude + CLOCK_SOURCE + tools)
    report = get_json_report("clock.py", cwd=tmp_path)
    shim_actions = {
        diagnostic["tool"]: diagnostic["shim"]
        for diagnostic in report["faults"]
        if diagnostic["effect"] == "gets an image twice"
    }
    assert (shim_actions.pop("plot", None), list(shim_actions)) == ("mends it" if SDK < (2, 1) else None, ["asked"])
    assert not report["ok"]


@NEWEST_ONLY
def test_report_counts_the_checked_return_types(tmp_path):
    edit = (
        'app = make()\napp.add_tool(now, name="b")\napp._tool_manager.get_tool("b").output_schema = {"type": "object"}'
    )
    (tmp_path / "clock.py").write_text(CLOCK_SOURCE + edit)
    report = get_json_report("clock.py", cwd=tmp_path)
    assert (report["tools"], report["tools_judged_by_types"], report["not_judged"]) == (2, 1, ["prompts", "resources"])


@pytest.mark.skipif(SDK < (2, 0), reason="2.x answers such a listing with an error")
@pytest.mark.parametrize(
    ("schemas", "key"),
    [
        ('input_schema={"type": "object"}, output_schema={"type": "array"}', "outputSchema.type"),
        ("input_schema={}", "inputSchema.type"),
        ('input_schema={"type": "object", "required": [1]}', "inputSchema.required.0"),
    ],
)
def test_low_level_listing_that_the_sdk_rejects(schemas, key):
    script = f"""
import anyio, mcp, mcp.server.lowlevel
async def tools(*_):
    return mcp.types.ListToolsResult(tools=[mcp.Tool(name="a", {schemas})])
async def main(server=mcp.server.lowlevel.Server("low", on_list_tools=tools)):
    async with mcp.stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())
anyio.run(main)
"""
    diagnostic = get_json_report("--", sys.executable, "-c", script)["faults"][0]
    assert (diagnostic["tool"], diagnostic["effect"]) == ("a", "loses the listing")
    assert diagnostic["cause"].startswith(f"`{key}`")


@NEWEST_ONLY
@pytest.mark.parametrize(
    ("target", "script", "message"),
    [
        (["gone.py"], "", "there is no file 'gone.py'"),
        (["gone:app"], "", "No module named 'gone'"),
        (["clock.py"], "raise KeyError('TOKEN')", "fails to import: KeyError: 'TOKEN'"),
        (["clock.py"], "raise SystemExit('two\\nlines')", "SystemExit: two lines"),
        (["clock.py"], CLOCK_SOURCE, "mcp-shim check -- COMMAND"),
        (["clock.py"], CLOCK_SOURCE + "app = Server()", "has no tools"),
        (["clock.py:app"], "", "has no object 'app'"),
        (["clock:build"], "def build(settings): ...", "needs arguments"),
        (["mcp-stubs"], "", "use `mcp-shim check -- mcp-stubs`"),
        (["https://example.org/mcp"], "", "a URL cannot be checked; name the server's file"),
        (["--", "http://localhost:8000"], "", "a URL cannot be checked"),
        (["--", "gone"], "", "there is no command 'gone'"),
        (["--", sys.executable, "clock.py"], "exit('no\\n\\x1b[1mTOKEN')", "code 1 before it answered initialize"),
        (["--", sys.executable, "clock.py"], "exit('no\\n\\x1b[1mTOKEN')", "ends: no \\x1b[1mTOKEN"),
        (["--", sys.executable, "-u", "clock.py"], "print('Ready')\ninput()", "to stdout: 'Ready'"),
        (["--", sys.executable, "clock.py"], CLOCK_SOURCE + "Server().run()", "lists no tools"),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_invalid_target_gets_one_line(target, script, message, tmp_path):
    (tmp_path / "clock.py").write_text(script)
    completed = run_check(*target, cwd=tmp_path)
    assert (completed.returncode, completed.stdout, completed.stderr.count("\n")) == (2, "", 1)
    assert message in completed.stderr


@NEWEST_ONLY
@pytest.mark.parametrize("arguments", [["gone.py"], [], ["--timeout", "soon", "gone.py"], ["--", "false"]])
def test_failure_is_json_too(arguments):
    completed = run_check("--json", *arguments)
    report = json.loads(completed.stdout)
    assert (completed.returncode, report["ok"], report["faults"]) == (2, False, [])
    assert completed.stderr == f"mcp-shim: {report['error']}\n"


@NEWEST_ONLY
def test_unresponsive_server_and_its_child_are_stopped(tmp_path):
    script = "trap '' TERM; sleep 600 & echo $$ $! > pids; setsid sleep 600 & echo $! >> pids; wait"
    completed = run_check("--timeout", "1", "--", "sh", "-c", script, cwd=tmp_path)
    assert (completed.returncode, completed.stderr) == (2, "mcp-shim: 'sh' did not answer initialize within 1 s\n")
    for pid in (tmp_path / "pids").read_text().split():
        for _ in range(100):
            if is_gone := not os.path.exists(f"/proc/{pid}/cwd"):
                break
            time.sleep(0.1)
        assert is_gone


@NEWEST_ONLY
@pytest.mark.parametrize("target", [["clock.py"], ["--", sys.executable, "clock.py"]], ids=["imported", "started"])
def test_circular_type_checking_import_gets_a_fix_that_works(target, tmp_path):
    tools = """
from typing import TYPE_CHECKING
from clock_app import app
if TYPE_CHECKING:
    from models import Price
@app.tool()
def get_price() -> Price: ...
"""
    definition = "class Price(BaseModel):\n    cents: int\n"
    (tmp_path / "clock_app.py").write_text(CLOCK_SOURCE + "app = Server()")
    (tmp_path / "clock.py").write_text("import models\nfrom clock_app import app\napp.run()")
    (tmp_path / "models.py").write_text(f"from pydantic import BaseModel\nimport tools\n{definition}")
    (tmp_path / "tools.py").write_text(tools)
    error = run_check(*target, cwd=tmp_path).stderr
    assert ("would be circular, so move its definition to a new module" in error, "lazy" in error) == (True, False)
    (tmp_path / "prices.py").write_text(f"from pydantic import BaseModel\n{definition}")
    (tmp_path / "tools.py").write_text(tools.replace("if TYPE_CHECKING:\n    from models", "from prices"))
    assert run_check(*target, cwd=tmp_path).returncode == 0
