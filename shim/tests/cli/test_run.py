"""`mcp-shim run`."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

from support.clients import create_call, get_output_schemas, run_over_stdio
from support.commands import RUN_COMMAND, run_to_completion
from support.environments import NEWEST_ONLY, SAMPLE_SERVER, TESTS_DIRECTORY, WORK

pytestmark = NEWEST_ONLY

ECHO = """
import json, sys
print(json.dumps([__name__, sys.argv[1:], sys.path, sys.stdin.read(), "mcp" in sys.modules]))
sys.exit(7)
"""
PRINT_STATUS = "import sys, mcp.server\nprint(sys.modules['mcp_shim'].status()['results'])\n"


def test_server_that_does_not_import_the_shim_is_patched():
    listing, result = run_over_stdio(
        "ts1", [*RUN_COMMAND, SAMPLE_SERVER, "unpatched"], [None, create_call("root_list")]
    )
    assert "named_group" in get_output_schemas(listing)
    assert result["structuredContent"] == {"result": ["a"]}


@pytest.mark.parametrize("target", [["my server.py"], ["-m", "echo"]])
def test_behaves_as_if_started_directly(target, tmp_path):
    for name in ("my server.py", "echo.py"):
        (tmp_path / name).write_text(ECHO)
    arguments = [*target, "--help", "--", "-m", "a b", "$HOME;é"]
    direct = run_to_completion([sys.executable, *arguments], tmp_path)
    assert direct[0] == 7
    assert run_to_completion([*RUN_COMMAND, *arguments], tmp_path) == direct


@pytest.mark.parametrize("shebang", ["{}", "{} -E", "/usr/bin/env -S {} -E", "/usr/bin/env -S {} -u -E"])
def test_command_from_an_environment_without_the_shim(shebang, tmp_path):
    command = tmp_path / "serve"
    command.write_text("#!" + shebang.format(WORK / "envs/1.26.0-unpatched/bin/python") + f"\n{PRINT_STATUS}")
    command.chmod(0o755)
    assert run_to_completion([*RUN_COMMAND, "serve"], TESTS_DIRECTORY, PATH=f"{tmp_path}:{os.environ['PATH']}") == (
        0,
        "applied\n",
        "",
    )


def test_unrelated_module_named_mcp(tmp_path):
    (tmp_path / "mcp.py").write_text("PINS = 8")
    (tmp_path / "board.py").write_text("import mcp, sys\nprint(mcp.PINS, 'mcp_shim' in sys.modules)")
    assert run_to_completion([*RUN_COMMAND, "board.py"], tmp_path) == (0, "8 False\n", "")


def test_own_sitecustomize_still_runs(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('mine')")
    (tmp_path / "server.py").write_text(PRINT_STATUS)
    assert run_to_completion([*RUN_COMMAND, "server.py"], tmp_path, PYTHONPATH=str(tmp_path))[1].endswith(
        "mine\napplied\n"
    )


def test_signals_reach_the_server(tmp_path):
    (tmp_path / "server.py").write_text("import os\nprint(os.getpid(), flush=True)\ninput()")
    with subprocess.Popen(
        [*RUN_COMMAND, tmp_path / "server.py"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        assert int(process.stdout.readline()) == process.pid
        process.terminate()
        assert process.wait(30) == -signal.SIGTERM


@pytest.mark.parametrize("option", ["--workers=2", "--reload"])
def test_http_workers_get_the_shim(option, tmp_path):
    (tmp_path / "web.py").write_text("""
import os, sys, mcp.server
from starlette.responses import JSONResponse
app = JSONResponse([os.getpid(), sys.modules["mcp_shim"].status()["results"]])
""")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*RUN_COMMAND, "uvicorn", "web:app", "--lifespan=off", "--host=127.0.0.1", f"--port={port}", option]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, cwd=tmp_path) as process:
        try:
            for _ in range(300):
                try:
                    worker, state = json.load(direct.open(f"http://127.0.0.1:{port}", timeout=30))
                    break
                except OSError:
                    time.sleep(0.1)
        finally:
            process.terminate()
    assert state == "applied"
    assert worker != process.pid


@pytest.mark.skipif(not shutil.which("setpriv"), reason="needs to drop root's exemption")
def test_program_that_cannot_be_read_still_runs(tmp_path):
    program = Path(shutil.copy(shutil.which("echo"), tmp_path / "echo"))
    program.chmod(0o111)
    unprivileged = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    assert run_to_completion([*unprivileged, *RUN_COMMAND, program, "ran"], tmp_path) == (0, "ran\n", "")


def test_missing_target(tmp_path):
    assert run_to_completion([*RUN_COMMAND, "nope.py"], tmp_path) == (
        2,
        "",
        "mcp-shim: no script or installed command is named 'nope.py'\n",
    )
