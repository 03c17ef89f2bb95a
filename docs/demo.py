"""Runs the README's two examples, without and with the package: `demo.py PYTHON_WITHOUT PYTHON_WITH`."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
CLIENT = ROOT / "shim" / "tests" / "support" / "client.mjs"
TYPED, SERVER = re.findall("```python\n(.*?)```", (ROOT / "README.md").read_text(), re.S)


def run_mypy(python, directory):
    Path(directory, "files.py").write_text(TYPED)
    command = ["mypy", "--strict", "--no-incremental", "--python-executable", python, "files.py"]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False).stdout.splitlines()[0]


def call_with_typescript_client(python, directory, code):
    Path(directory, "clock.py").write_text(code)
    steps = json.dumps([None, {"name": "now", "arguments": {}}])
    command = ["node", CLIENT, "ts1", steps, python, "clock.py"]
    _, result = json.loads(subprocess.run(command, cwd=directory, capture_output=True, check=True).stdout)
    return result.get("thrown") or json.dumps(result["structuredContent"])


python_without, python_with = sys.argv[1:]
with tempfile.TemporaryDirectory() as temporary_directory:
    print(f"1. A type bug, and what mypy --strict says\n\n{TYPED}")
    print("Before:", run_mypy(python_without, temporary_directory))
    print("After: ", run_mypy(python_with, temporary_directory))
    print(f"\n2. A tool, and what the TypeScript client gets\n\n{SERVER}")
    print(
        "Before:",
        call_with_typescript_client(python_without, temporary_directory, re.sub(".*mcp_shim.*\n", "", SERVER)),
    )
    print("After: ", call_with_typescript_client(python_with, temporary_directory, SERVER))
