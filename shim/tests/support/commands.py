"""Runs `mcp-shim`, and has the source of a small server to run it on."""

import json
import os
import subprocess
import sys
from pathlib import Path

from support.environments import TESTS_DIRECTORY
from support.sdk import Server

CLOCK_SOURCE = f"""
import datetime, os
from {Server.__module__} import {Server.__name__} as Server
from pydantic import BaseModel

class Reading(BaseModel):
    at: datetime.datetime

def now() -> Reading:
    raise SystemExit("the tool was called")

def make():
    server = Server("clock")
    server.add_tool(now)
    return server
"""


def describe_scope(tool_count):
    """Return the end of the text report for a Python server all of whose return types are checked."""
    tools = f"{tool_count} tool{'s' * (tool_count != 1)}"
    not_checked = "What prompts and resources return was not checked."
    return f"Checked {tools}, including the return types of {tool_count}. {not_checked}"


def create_clock_report(file="clock.py"):
    """Return the lines of the text report for a server that defines `CLOCK_SOURCE` in `file`."""
    return [
        f"{file}:7: error: Reading.at: JSON Schema format `date-time` requires a UTC offset,"
        " which a `datetime` can lack (affects tool 'now')  [naive-datetime]",
        f"{file}:7: note: To fix it, use `AwareDatetime`, and give each value a time zone. The shim also fixes this.",
        "The shim would fix 1 error: call `mcp_shim.install()`, or use `mcp-shim run`.",
        f"Found 1 error. {describe_scope(1)}",
    ]


def run_check(*arguments, cwd=TESTS_DIRECTORY):
    command = [Path(sys.executable).with_name("mcp-shim"), "check", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120, check=False)


def get_json_report(*arguments, cwd=TESTS_DIRECTORY):
    return json.loads(run_check("--json", *arguments, cwd=cwd).stdout)


RUN_COMMAND = [Path(sys.executable).with_name("mcp-shim"), "run"]


def run_to_completion(command, cwd, **environment):
    options = {"input": "typed", "capture_output": True, "text": True, "timeout": 60}
    completed = subprocess.run(command, cwd=cwd, env=os.environ | environment, check=False, **options)
    return completed.returncode, completed.stdout, completed.stderr
