"""The text and JSON reports: locations, grouping and `--ignore`."""

import json
import runpy
import sys

import pytest

from _mcp_shim.cli.check.rules.catalog import RULES
from support.commands import describe_scope, get_json_report, run_check
from support.environments import DOCS_DIRECTORY, NEWEST_ONLY, TESTS_DIRECTORY
from support.listings import OBJECT_SCHEMA, check_pages, create_definition, create_page
from support.sdk import Server

pytestmark = NEWEST_ONLY

MODELS = '''
import dataclasses, datetime
from typing import TypedDict
from pydantic import AwareDatetime, BaseModel

class Stamped(BaseModel):
    """A base class."""

    created_at: datetime.datetime

class Order(Stamped):
    total: int

class Refund(BaseModel):
    created_at: AwareDatetime

class Page[T](BaseModel):
    items: list[T]

@dataclasses.dataclass
class Event:
    at: datetime.datetime
'''
SERVICE = f"""
import datetime
from typing import NewType
from models import *
from {Server.__module__} import {Server.__name__} as Server
app = Server()
Note = NewType("Note", str)
@app.tool()
def get_order(note: Note) -> Refund | Order: ...
@app.tool()
def list_orders(note: Note) -> Page[Order]: ...
@app.tool()
def get_event() -> Event: ...
@app.tool()
def get_times() -> list[datetime.datetime]: ...
app.run()
"""
MESSAGE = RULES["naive-datetime"].message


@pytest.fixture
def project(tmp_path):
    (tmp_path / "models.py").write_text(MODELS)
    (tmp_path / "app.py").write_text(SERVICE)
    return tmp_path


@pytest.mark.parametrize("target", [["app.py"], ["--", sys.executable, "app.py"]], ids=["imported", "started"])
def test_field_is_reported_once_at_its_definition(target, project):
    completed = run_check(*target, cwd=project)
    assert completed.returncode == 1
    assert [line for line in completed.stdout.splitlines() if ": note: " not in line] == [
        f"models.py:9: error: Stamped.created_at: {MESSAGE}"
        " (affects tools 'get_order', 'list_orders')  [naive-datetime]",
        f"app.py:9: warning: {RULES['decoded-string'].message}"
        " (affects 'note' of tool 'get_order', 'note' of tool 'list_orders')  [decoded-string]",
        f"models.py:22: error: Event.at: {MESSAGE} (affects tool 'get_event')  [naive-datetime]",
        f"app.py:15: error: 'result' of tool 'get_times': {MESSAGE}  [naive-datetime]",
        "The shim would fix 3 errors and 1 warning: call `mcp_shim.install()`, or use `mcp-shim run`.",
        f"Found 3 errors and 1 warning. {describe_scope(4)}",
    ]


def test_json_has_an_entry_for_each_tool(project):
    report = get_json_report("app.py", cwd=project)
    keys = {"tool", "field", "effect", "cause", "advice", "shim", "rule", "file", "line"}
    assert all(diagnostic.keys() == keys for diagnostic in report["faults"] + report["warnings"])
    assert [(item["tool"], item["field"], item["file"], item["line"]) for item in report["faults"][:2]] == [
        ("get_order", "result.created_at", "models.py", 9),
        ("list_orders", "items.created_at", "models.py", 9),
    ]
    assert [(item["tool"], item["line"]) for item in report["warnings"]] == [("get_order", 9), ("list_orders", 11)]


@pytest.mark.parametrize(
    ("ignored", "exit_code", "error_tools", "warning_count"),
    [
        (["naive-datetime"], 0, [], 2),
        (["naive-datetime", "decoded-string"], 0, [], 0),
        (["naive-datetime:get_order", "naive-datetime:get_times"], 1, ["list_orders", "get_event"], 2),
    ],
)
def test_ignored_rule_is_silent(ignored, exit_code, error_tools, warning_count, project):
    completed = run_check("--json", *(f"--ignore={value}" for value in ignored), "app.py", cwd=project)
    report = json.loads(completed.stdout)
    assert (completed.returncode, [diagnostic["tool"] for diagnostic in report["faults"]]) == (exit_code, error_tools)
    assert (len(report["warnings"]), report["ignored"]) == (warning_count, 6 - len(error_tools) - warning_count)


def test_ignored_rule_does_not_hide_another_of_the_same_field(tmp_path):
    schema = OBJECT_SCHEMA | {"properties": {"a": {"pattern": "(?P<n>a)", "nullable": True}}}
    page = create_page(create_definition(outputSchema=schema))
    completed = check_pages(tmp_path, page, options=("--json", "--ignore=unsupported-keyword"))
    assert [diagnostic["rule"] for diagnostic in json.loads(completed.stdout)["faults"]] == ["invalid-pattern"]


@pytest.mark.parametrize(
    ("value", "message"), [("naive-datetimes", "did you mean 'naive-datetime'?"), ("naive-datetime:", "no tool name")]
)
def test_invalid_ignore_option_gives_exit_code_2(value, message, project):
    completed = run_check("--json", "--ignore", value, "app.py", cwd=project)
    assert (completed.returncode, message in json.loads(completed.stdout)["error"]) == (2, True)


def test_rule_table_is_up_to_date():
    script = runpy.run_path(str(TESTS_DIRECTORY.parent / "scripts" / "generate_rule_table.py"))
    sys.path.pop(0)  # the script adds the source, and the other tests must use the wheel
    assert script["format_page"]() == script["PAGE_PATH"].read_text()


def test_each_row_of_the_fixes_names_a_rule_or_says_why_there_is_none():
    """`test_each_suggested_fix_clears_its_diagnostic` shows that a server without the shim gets each rule."""
    lines = (DOCS_DIRECTORY / "fixes.md").read_text().splitlines()
    last_cells = [line.removesuffix(" |").rpartition(" | ")[2] for line in lines if line.startswith("| ")]
    rule_cells = [cell for cell in last_cells if cell != "Rule" and not cell.startswith("None: ")]
    assert len(rule_cells) > 25
    assert {name for cell in rule_cells for name in cell.replace("`", "").split(", ")} - RULES.keys() == set()
