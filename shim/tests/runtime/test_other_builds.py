"""The shim on an SDK whose private names have changed, and in a frozen build. It must never be partly applied."""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import mcp
import pytest

import _mcp_shim
from support.clients import CLIENTS, create_call, run_over_stdio
from support.environments import NEWEST_ONLY, TESTS_DIRECTORY
from support.sdk import SDK, Server

SDK_DIRECTORY = Path(mcp.__file__).parent
# These names exist only in some releases, so the shim must not detect a release by them.
VERSION_SPECIFIC_NAMES = {"_call_and_wrap_for_legacy", "_returns_content", "_takes_text", "_keep_instance"}
UNUSED_PRIVATE_NAMES = {"_request_context", "_tool_manager"}
OUTCOMES = """
import json, sys
import mcp_shim
if sys.argv[1] == "unpatched":
    mcp_shim.uninstall()
import logging
from fixtures.sample_server import SAMPLES, create_tool_function
from support.clients import PYTHON_CLIENTS, create_call, run_in_process
from support.sdk import Server
logging.disable()
server = Server()
names = [name for name in SAMPLES if "deep" not in name]
for name in names:
    server.add_tool(create_tool_function(name, *SAMPLES[name][:2]))
steps = [None, *map(create_call, names)]
print(json.dumps([mcp_shim.status(), [run_in_process(server, steps, client) for client in PYTHON_CLIENTS]]))
"""


def read_sources(*folders):
    return "".join(path.read_text() for directory in folders for path in directory.rglob("*.py"))


def find_private_names():
    """Return each private name that this release defines, and that the shim has as an attribute or a string."""
    shim_source = read_sources(Path(_mcp_shim.__file__).parent)
    mentioned = (
        set(re.findall(r"""(?:\w\.|\)\.|")(_[a-z]\w*)""", shim_source)) | VERSION_SPECIFIC_NAMES | UNUSED_PRIVATE_NAMES
    )
    defined = set(re.findall(r"(?:def |self\.)(_\w+)", read_sources(SDK_DIRECTORY)))
    return sorted(mentioned & defined - {"_meta"})  # that is an attribute of ORM classes


@functools.cache
def get_outcomes(mode, sdk_path=""):
    command = [sys.executable, "-W", "ignore", "-c", OUTCOMES, mode]
    environment = os.environ | {"PYTHONPATH": str(sdk_path)}
    completed = subprocess.run(
        command, cwd=TESTS_DIRECTORY, env=environment, capture_output=True, text=True, check=True
    )
    status, results = json.loads(re.sub("0x[0-9a-f]+", "", completed.stdout))
    return status, results, completed.stderr.splitlines()


def test_private_names_are_found():
    assert {"_convert_to_content", "_tool_cache" if SDK < (2, 0) else "_serialize"} <= set(find_private_names())


@pytest.mark.parametrize("name", find_private_names())
def test_renamed_private_name_changes_nothing_or_is_reported(name, tmp_path):
    for path in shutil.copytree(SDK_DIRECTORY, tmp_path / "mcp").rglob("*.py"):
        text, count = re.subn(rf"\b{name}\b", f"{name}_renamed", path.read_text())
        if count:
            path.write_text(text)
    status, results, warnings = get_outcomes("shim", tmp_path)
    if "unsupported" not in status.values():
        assert (status, results, warnings) == get_outcomes("shim")
        return
    if name == "_type_hints":  # its patch can be unsupported on its own
        assert (status, results) == (
            get_outcomes("shim")[0] | {"aliased-resolvers": "unsupported"},
            get_outcomes("shim")[1],
        )
    else:
        assert set(status.values()) == {"unsupported"}
        assert results == get_outcomes("unpatched")[1] != get_outcomes("shim")[1]
    [warning] = warnings
    assert name in warning


def test_version_is_inferred_without_its_metadata():
    if Server.__name__ == "FastMCP":
        pytest.skip("1.x does not import without it")
    hide = (
        "import importlib.metadata as m\nm.version = lambda name, real=m.version: real(name.replace('mcp', 'gone'))\n"
    )
    flags = "from _mcp_shim.compat import features\nprint({k: v for k, v in vars(features).items() if type(v) is bool})"
    assert len({subprocess.check_output([sys.executable, "-c", item + flags]) for item in ("", hide)}) == 1


FROZEN_SERVER = f"""
import datetime, sys
from typing import Annotated
import mcp_shim
from {Server.__module__} import {Server.__name__} as Server
from pydantic import BaseModel, Field, RootModel, SecretStr

mcp_shim.install(strict=True)
server = Server("frozen", log_level="CRITICAL")

class Login(BaseModel, extra="forbid"):
    code: Annotated[str, Field(pattern="^[a-z]+$")]
    token: SecretStr
    at: datetime.datetime

@server.tool()
def login() -> Login:
    return {{"code": "a", "token": "hunter2", "at": "2026-03-01T12:00:00"}}

@server.tool()
def refused() -> Login:
    return Login.model_construct(code="A")

@server.tool()
def names() -> RootModel[list[str]]:
    return ["a"]

@server.tool()
def state() -> dict[str, object]:
    return mcp_shim.status() | {{"has_fast_validator": "jsonschema_rs" in sys.modules}}

server.run()
"""


ANALYSIS = """
import json, PyInstaller.config
from PyInstaller.depend.analysis import initialize_modgraph
PyInstaller.config.CONF.update(workpath=".", pathex=[])
graph = initialize_modgraph()
graph.add_script("server.py")
print(json.dumps([node.identifier for node in graph.iter_graph() if "Missing" not in type(node).__name__]))
"""
EVERY_CALL = """
import json, sys
exec(open("server.py").read().removesuffix("server.run()\\n"))
import anyio
for name in ("login", "refused", "names", "state"):
    try:
        anyio.run(server.call_tool, name, {})
    except Exception:
        assert name == "refused"
print(json.dumps([name for name, module in sys.modules.items() if getattr(module, "__file__", None)]))
"""


@NEWEST_ONLY
def test_pyinstallers_analysis_finds_each_module_that_the_shim_loads(tmp_path):
    (tmp_path / "server.py").write_text(FROZEN_SERVER)
    report, loaded = (
        set(json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)))
        for script in (ANALYSIS, EVERY_CALL)
    )
    packages = {
        "mcp",
        "mcp_types",
        "mcp_shim",
        "_mcp_shim",
        "jsonschema",
        "jsonschema_rs",
        "referencing",
        "regress",
    }
    needed = {name for name in loaded if name.partition(".")[0] in packages}
    assert {"_mcp_shim.runtime.results.guarded", "jsonschema.validators", "jsonschema_rs", "regress"} <= needed
    assert needed - report == set()


@NEWEST_ONLY
def test_frozen_build_works_as_its_source_does(tmp_path):
    from PyInstaller.depend.bindepend import get_python_library_path
    from PyInstaller.exceptions import PythonLibraryNotFoundError

    try:
        get_python_library_path()
    except PythonLibraryNotFoundError:
        pytest.skip("this Python has no shared library, which PyInstaller needs")
    (tmp_path / "server.py").write_text(FROZEN_SERVER)
    subprocess.run([sys.executable, "-m", "PyInstaller", "server.py"], cwd=tmp_path, capture_output=True, check=True)
    built = tmp_path / "dist" / "server"
    if Server.__name__ != "FastMCP":  # 1.x does not import without it
        for metadata in built.rglob("mcp*.dist-info"):
            shutil.rmtree(metadata)
    steps = [None, *map(create_call, ("login", "refused", "names", "state"))]
    for client in CLIENTS[0], CLIENTS[-1]:
        frozen = run_over_stdio(client, [built / "server"], steps)
        assert frozen == run_over_stdio(client, [sys.executable, tmp_path / "server.py"], steps)
        assert frozen[1]["structuredContent"]["token"] == "*" * 10
