"""The rules about handlers. Each reports a server that a real client shows to be wrong, and its fix clears it."""

import json
import sys

import pytest

import mcp_shim
from _mcp_shim.cli.check.rules.catalog import RULES
from fixtures.rule_cases import PRELUDE, RULE_CASES
from support.clients import PYTHON_CLIENTS, get_output_schemas, run_in_process, run_over_stdio
from support.commands import run_check
from support.environments import NEWEST_ONLY
from support.sdk import SDK

APPLICABLE_CASES = [pytest.param(case, id=name) for name, case in RULE_CASES.items() if case.applies]


def has_symptom(case, source):
    """Return whether the server of `source` fails to start, fails the step of `case`, or shows its symptom."""
    namespace = {"__name__": "server"}
    try:
        exec(PRELUDE + source, namespace)
    except Exception:
        return True
    [result] = run_in_process(namespace["app"], [case.step])
    if case.symptom == "no structured content":
        return not result.get("structuredContent")
    return "thrown" in result or bool(result.get("isError")) or bool(case.symptom and case.symptom in str(result))


def get_diagnostics(source, directory, *target):
    (directory / "server.py").write_text(f"{PRELUDE}{source}\napp.run()")
    completed = run_check("--json", *(target or ["server.py"]), cwd=directory)
    report = json.loads(completed.stdout)
    assert completed.returncode == (not report["ok"]), completed.stderr
    return report, report["faults"] + report["warnings"]


@pytest.mark.parametrize("case", APPLICABLE_CASES)
def test_rule_reports_a_real_failure_and_its_fix_clears_it(case, tmp_path):
    report, [diagnostic] = get_diagnostics(case.source, tmp_path)
    line = (PRELUDE + case.source).rpartition("def handler")[0].count("\n") + 1
    assert (diagnostic["rule"], diagnostic["file"], diagnostic["line"]) == (case.rule_id, "server.py", line)
    assert report["ok"] == (RULES[case.rule_id].severity == "warning")
    assert get_diagnostics(case.fixed_source, tmp_path)[1] == []

    assert has_symptom(case, case.source) == (diagnostic["shim"] == "cannot mend it")
    mcp_shim.uninstall()
    assert has_symptom(case, case.source)
    assert not has_symptom(case, case.fixed_source)


@NEWEST_ONLY
@pytest.mark.parametrize("case", APPLICABLE_CASES)
def test_both_forms_of_check_agree(case, tmp_path):
    by_stdio = get_diagnostics(case.source, tmp_path, "--", sys.executable, "server.py")
    assert by_stdio == get_diagnostics(case.source, tmp_path)


def test_shim_prevents_each_diagnostic_that_it_fixes(tmp_path):
    cases = [case for case in RULE_CASES.values() if case.applies and RULES[case.rule_id].shim_action == "mends it"]
    sources = (case.source.replace("handler", f"handler_{index}") for index, case in enumerate(cases))
    source = "\n".join(source.replace("a://", f"a{index}://") for index, source in enumerate(sources))
    report, diagnostics = get_diagnostics(f"import mcp_shim\n{source}", tmp_path)
    assert (report["ok"], {diagnostic["shim"] for diagnostic in diagnostics}) == (True, {"mends it"})


def test_working_handlers_get_no_diagnostic(tmp_path):
    source = """
import datetime, enum, pathlib, typing
class Color(enum.Enum):
    RED = 1
class Described:
    def __str__(self): return "a"
type Reply = CallToolResult
type Ctx = Context
@app.tool(structured_output=False)
def unstructured(query: str, schema: str = "", limit: int | None = None) -> BaseModel: ...
@app.tool(structured_output=False)
def explicit() -> Reply: ...
@app.tool(structured_output=False)
def others() -> list[Color | datetime.date | pathlib.Path | Described | Image | typing.Any | object | None]: ...
@app.tool()
def unannotated(): ...
@app.tool()
def choices() -> set[typing.Literal["password"] | typing.Literal["otp"]]: ...
@app.prompt()
def prompt(ctx: Context) -> str: ...
@app.resource("a://{name}")
def template(name: str, ctx: Context): ...
"""
    assert get_diagnostics(source, tmp_path)[1] == []


@pytest.mark.skipif(SDK >= (2, 3), reason="the SDK refuses to register the tool")
def test_invalid_header_is_reported_where_the_python_client_drops_the_tool(tmp_path):
    source = """
@app.tool()
def handler(region: Annotated[int | None, Field(json_schema_extra={"x-mcp-header": "Region"})] = None): ...
"""
    for target in ([], ["--", sys.executable, "server.py"]):
        rule_ids = [diagnostic["rule"] for diagnostic in get_diagnostics(source, tmp_path, *target)[1]]
        [listing] = run_over_stdio(PYTHON_CLIENTS[-1], [sys.executable, tmp_path / "server.py"], [None])
        assert rule_ids == ([] if "handler" in get_output_schemas(listing) else ["invalid-header"])
        assert bool(rule_ids) == (SDK >= (2, 0))
