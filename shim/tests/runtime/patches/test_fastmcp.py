"""Servers on the third-party `fastmcp` package. Each major version has an environment of its own."""

import functools
import json
import subprocess
import sys
from pathlib import Path

import pytest

from support.clients import create_call, get_output_schemas, run_over_stdio
from support.environments import FIXTURES_DIRECTORY, NEWEST_ONLY, WORK
from support.sdk import SDK

pytestmark = NEWEST_ONLY

BIN = WORK / "envs" / f"fastmcp-{3 if SDK < (2, 0) else 4}" / "bin"
SERVER = FIXTURES_DIRECTORY / "fastmcp_server.py"
CORRECTED = """naive_datetime naive_time part_second url_query unicode_word named_group inline_flag combined_flags
    masked_length float_step naive_in_dataclass openapi_keyword transformed renamed""".split()
UNDETECTABLE = ["formatted_datetime", "untyped_serializer"]
CORRECTED += UNDETECTABLE
UNCHANGED = "text numbers dataclass aware_datetime uuid tagged_union root_list typed_serializer given".split()
COMMANDS = {
    "unpatched": [BIN / "python", SERVER, "never"],
    "first": [BIN / "python", SERVER, "first"],
    "between": [BIN / "python", SERVER, "between"],
    "last": [BIN / "python", SERVER, "last"],
    # fastmcp 3 cannot be imported in this mode.
    "lazy": ["env", "PYTHON_LAZY_IMPORTS=all", BIN / "mcp-shim", "run", SERVER, "never"],
    "run": [BIN / "mcp-shim", "run", SERVER, "never"],
}


@functools.cache
def get_outcomes(client, mode, *names):
    listing, *results = run_over_stdio(client, [*COMMANDS[mode], *names], [None, *map(create_call, names)])
    return listing, dict(zip(names, results, strict=True))


def run_python(script):
    return subprocess.run([BIN / "python", "-c", script], capture_output=True, text=True, check=True)


@pytest.mark.parametrize("mode", ["first", "between", "last", "run", *(["lazy"] if SDK >= (2, 0) else [])])
def test_schemas_are_corrected_and_results_are_unchanged(mode):
    listing, results = get_outcomes("ts1", mode, *CORRECTED)
    assert all(get_output_schemas(listing).values())
    assert not [name for name, result in results.items() if "thrown" in result or result.get("isError")]
    for name, unpatched in get_outcomes("python-legacy", "unpatched", *CORRECTED)[1].items():
        if not ("thrown" in unpatched or unpatched.get("isError")):
            assert get_outcomes("python-legacy", "first", *CORRECTED)[1][name] == unpatched


def test_each_sample_fails_without_the_shim():
    compiling = [name for name in CORRECTED if name not in ("named_group", "inline_flag", "openapi_keyword")]
    assert all(
        "thrown" in result or result.get("isError")
        for result in get_outcomes("ts1", "unpatched", *compiling)[1].values()
    )
    assert "thrown" in get_outcomes("ts1", "unpatched", "named_group")[0]


def test_correct_and_explicit_schemas_are_unchanged():
    assert json.dumps(get_outcomes("ts1", "first", *UNCHANGED)) == json.dumps(
        get_outcomes("ts1", "unpatched", *UNCHANGED)
    )


def test_mounted_server_is_corrected():
    assert get_outcomes("ts1", "first", "inner_now")[1]["inner_now"]["structuredContent"] == {
        "value": "2026-03-01T12:00:00"
    }


def test_fastmcps_client_still_gets_a_datetime():
    completed = run_python("""
import asyncio, fastmcp, mcp_shim
from fixtures.fastmcp_server import create_server
async def main():
    async with fastmcp.Client(create_server(["naive_datetime"])) as client:
        print(repr((await client.call_tool("naive_datetime")).data.value), mcp_shim.status()["fastmcp"])
asyncio.run(main())
""")
    assert completed.stdout == "datetime.datetime(2026, 3, 1, 12, 0) applied\n"


def test_it_is_not_imported_for_a_server_that_does_not_use_it():
    script = """
import sys, mcp_shim
from fixtures.sample_server import create_sample_server
create_sample_server("text")
print("fastmcp" in sys.modules)
"""
    assert run_python(script).stdout == "False\n"


def test_unknown_release_disables_only_its_own_patch():
    completed = run_python("""
import fastmcp.tools.function_tool, fastmcp.tools.function_parsing as parsing
del parsing._WrappedResult
import mcp_shim
print(*map(mcp_shim.status().get, ("fastmcp", "results", "inputs")))
""")
    assert (completed.stdout, completed.stderr.count("\n")) == ("unsupported applied applied\n", 1)


def test_strict_install_applies_to_a_fastmcp_that_is_imported_later():
    completed = run_python("""
import mcp_shim
mcp_shim.install(strict=True)
import fastmcp.tools.function_tool, fastmcp.tools.function_parsing as parsing
vars(parsing).pop("_strip_input_required", None) or vars(parsing).pop("_resolve_output_by_alias")
try:
    fastmcp.FastMCP("late")
except RuntimeError as error:
    print(error)
""")
    assert "skips fastmcp" in completed.stdout


def test_check_reads_its_return_types():
    command = [Path(sys.executable).with_name("mcp-shim"), "check", "--json", "--", *COMMANDS["unpatched"]]
    completed = subprocess.run([*command, *CORRECTED, *UNCHANGED, "inner_now"], capture_output=True, check=False)
    report = json.loads(completed.stdout)
    expected = {*CORRECTED, "inner_now"} - {*UNDETECTABLE}
    assert {diagnostic["tool"]: diagnostic["shim"] for diagnostic in report["faults"]} == dict.fromkeys(
        expected, "mends it"
    )
    assert report["tools"] - report["tools_judged_by_types"] == 1  # the one that was given its schema
