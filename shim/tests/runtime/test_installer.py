"""Applying and reverting the shim."""

import contextlib
import dataclasses
import datetime as dt
import functools
import gc
import importlib
import subprocess
import sys
import weakref
from typing import Annotated

import cloudpickle
import pytest
from mcp.server.lowlevel import Server as LowLevelServer
from mcp.types import ListToolsResult
from pydantic import PlainSerializer, create_model

import mcp_shim
from fixtures.sample_server import add_tool, create_sample_server
from fixtures.samples import FOLDER_DATA, NOON, SECRET
from support.clients import PYTHON_CLIENTS, create_call, get_output_schemas, run_in_process
from support.sdk import SDK, SERVER_PACKAGE, Server

FuncMetadata = importlib.import_module(f"{SERVER_PACKAGE}.utilities.func_metadata").FuncMetadata


def run_python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)


def snapshot_sdk_namespaces():
    modules = [module for name, module in sys.modules.items() if name.startswith("mcp.")]
    classes = [value for module in modules for value in vars(module).values() if isinstance(value, type)]
    return {(owner, name): id(value) for owner in (*modules, *classes) for name, value in vars(owner).items()}


@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_install_and_uninstall_apply_to_a_running_server(client):
    mcp_shim.uninstall()
    server = create_sample_server("serialized_as_text", "typed_serializer", "recursive", "text")
    steps = [create_call("typed_serializer"), None, create_call("recursive"), create_call("text")]
    unpatched = run_in_process(server, steps, client)
    assert "structuredContent" not in unpatched[0]

    mcp_shim.install()
    serialized, listing, recursive, text = run_in_process(server, steps, client)
    assert serialized["structuredContent"] == {"value": "1"}
    assert get_output_schemas(listing)["recursive"]["type"] == "object"
    assert recursive["structuredContent"] == FOLDER_DATA
    assert text["structuredContent"] == {"result": "a"}

    mcp_shim.uninstall()
    assert run_in_process(server, steps, client) == unpatched


def test_install_is_idempotent_and_uninstall_is_exact():
    mcp_shim.uninstall()
    before = snapshot_sdk_namespaces()
    mcp_shim.install()
    once = snapshot_sdk_namespaces()
    mcp_shim.install()
    assert snapshot_sdk_namespaces() == once != before
    mcp_shim.uninstall()
    mcp_shim.uninstall()
    assert snapshot_sdk_namespaces() == before
    assert set(mcp_shim.status().values()) <= {"not applied", "not needed"}


def test_status_has_the_state_of_each_patch():
    on_v1 = "applied" if SDK < (2, 0) else "not needed"
    assert mcp_shim.status() == {
        "output-schemas": "applied",
        "results": "applied",
        "listing": "applied",
        "root-wrapping": "applied" if SDK < (2, 4) else "not needed",
        "fast-validation": on_v1,
        "context-defaults": on_v1,
        "fastmcp": "not needed",
        "inputs": "applied",
        "aliased-context": "applied",
        "live-context": "applied" if SDK < (2, 3) else "not needed",
        "media-types": "applied" if SDK < (2, 4) else "not needed",
        "aliased-resolvers": "not needed" if SDK < (2, 0) else "applied",
        "elicitation": "applied" if SDK < (2, 4) else "not needed",
        "fast-generation": "applied",
        "fast-serialization": on_v1,
    }


def test_uninstall_leaves_a_later_patch_in_place():
    shim_patch = FuncMetadata.convert_result
    other = FuncMetadata.convert_result = functools.wraps(shim_patch)(lambda self, result: shim_patch(self, result))
    try:
        mcp_shim.uninstall()
        assert FuncMetadata.convert_result is other
        assert "cannot send" not in str(run_in_process(create_sample_server("binary"), [create_call("binary")]))
    finally:
        FuncMetadata.convert_result = shim_patch.__wrapped__


@pytest.mark.parametrize(
    "change",
    [
        "del tools.Tool.output_schema",
        "del tools.Tool.run",
        "conversion.FuncMetadata.convert_result = lambda self, result, session: None",
        "tools.Tool.run = lambda self, arguments, context=None, convert_result=False: None",
        "from mcp.server.runner import ServerRunner as R; R._serialize = lambda _, method, version, result, x: None"
        if SDK >= (2, 0)
        else "from mcp.server import Server; Server._handle_request = lambda self, session, message: None",
    ],
)
def test_unknown_sdk_gets_one_warning_and_no_patch(change):
    completed = run_python(f"""
import importlib, sys
tools = importlib.import_module("{SERVER_PACKAGE}.tools")
conversion = importlib.import_module("{SERVER_PACKAGE}.utilities.func_metadata")
{change}
namespaces = lambda: [dict(vars(each)) for each in (tools.Tool, tools.base, conversion.FuncMetadata)]
before = namespaces()
import mcp_shim
mcp_shim.install()
assert namespaces() == before
assert set(mcp_shim.status().values()) == {{"unsupported"}}
""")
    assert completed.stdout == ""
    assert completed.stderr.count("\n") == completed.stderr.count("does not recognize") == 1


@pytest.mark.parametrize(
    ("broken", "expected_text"),
    [
        ("pydantic.json_schema", "cannot import the SDK"),
        ("_mcp_shim.runtime.redaction.redactor", "cannot import one of its modules"),
    ],
)
def test_failed_import_is_named(broken, expected_text):
    completed = run_python(f"import sys; sys.modules[{broken!r}] = None; import mcp_shim; mcp_shim.install()")
    assert completed.stderr.count("\n") == 1
    assert expected_text in completed.stderr
    assert f"import of {broken} halted" in completed.stderr


def test_strict_install_raises_only_if_a_patch_is_unsupported():
    mcp_shim.install(strict=True)
    completed = run_python(f"""
from {SERVER_PACKAGE}.tools import Tool
del Tool.model_fields["parameters"]
import mcp_shim
try:
    mcp_shim.install(strict=True)
except RuntimeError as error:
    print(error)
mcp_shim.install()
""")
    assert completed.stdout == completed.stderr
    assert "skips inputs" in completed.stdout


def test_import_is_silent_and_does_not_load_the_stub_generator():
    completed = run_python(
        "import sys, mcp_shim; assert mcp_shim.status()['results'] == 'applied'; assert 'mcp_stubs' not in sys.modules"
    )
    assert (completed.stdout, completed.stderr) == ("", "")


def test_tool_can_be_deep_copied():
    server = create_sample_server("naive_datetime")
    listing = run_in_process(server, [None, create_call("naive_datetime")])[0]
    duplicate = server._tool_manager.get_tool("naive_datetime").model_copy(deep=True)
    assert duplicate.output_schema == get_output_schemas(listing)["naive_datetime"]


@pytest.mark.skipif(SDK < (2, 0), reason="1.x wraps results as it converts them")
def test_tool_that_calls_another_server_keeps_its_own_form():
    from mcp import Client
    from pydantic import RootModel

    server = Server()

    @server.tool()
    async def relay() -> RootModel[dict | list]:
        async with Client(create_sample_server("text")) as client:
            return (await client.call_tool("text")).structured_content

    assert run_in_process(server, [create_call("relay")])[0]["structuredContent"] == {"result": {"result": "a"}}


@pytest.mark.skipif(SDK < (2, 0), reason="1.x wraps results as it converts them")
def test_tool_that_calls_another_gets_an_unwrapped_result():
    from mcp.server.mcpserver import Context

    server = create_sample_server("root_list")

    @server.tool()
    async def relay(ctx: Context) -> str:
        inner = await server.call_tool("root_list", {}, ctx)
        return repr(inner.structured_content)

    direct, relayed = run_in_process(server, [create_call("root_list"), create_call("relay")])
    assert (direct["structuredContent"], relayed["content"][0]["text"]) == ({"result": ["a"]}, "['a']")


@pytest.mark.parametrize("module", ["pydantic_models", "pydantic_core_types.rows"])
def test_module_named_like_pydantic_is_user_defined(module):
    def as_text(number):
        return str(number)

    as_text.__module__ = module
    server = Server(log_level="CRITICAL")
    add_tool(server, "tool", list[Annotated[int, PlainSerializer(as_text)]], [1])
    assert run_in_process(server, [None, create_call("tool")])[1]["structuredContent"] == {"result": ["1"]}


def test_removed_tools_classes_are_freed():
    server, model = Server(log_level="ERROR"), create_model("Passing", at=(dt.datetime, ...))
    add_tool(server, "passing", model, model(at=NOON))
    assert run_in_process(server, [None, create_call("passing")])[1]["structuredContent"] == {
        "at": "2026-03-01T12:00:00"
    }
    model = weakref.ref(model)
    del server._tool_manager._tools["passing"]
    gc.collect()
    gc.collect()
    assert model() is None


def test_server_that_has_served_can_be_pickled():
    server = create_sample_server("naive_datetime", "absent_keys")
    steps = [None, create_call("naive_datetime"), create_call("absent_keys")]
    before = run_in_process(server, steps)
    copied = cloudpickle.loads(cloudpickle.dumps(server if SDK < (2, 0) else server._tool_manager._tools))
    if SDK >= (2, 0):  # an unpatched 2.x server holds keys that cannot be pickled
        copied = Server(tools=list(copied.values()), log_level="ERROR")
    assert run_in_process(copied, steps) == before


@pytest.mark.parametrize(
    "broken",
    [
        "_mcp_shim.analysis.tool_analysis.build_output_schemas",
        "_mcp_shim.analysis.tool_analysis.ReturnTypeInfo",
        "_mcp_shim.runtime.listings.iter_rejections",
    ],
)
def test_exception_in_the_shim_logs_one_warning(broken, monkeypatch, caplog):
    model = create_model(broken, size=(int, 1))  # a schema that nothing has cached
    server, steps = Server(log_level="ERROR"), [None, create_call("tool"), None, create_call("tool")]
    add_tool(server, "tool", model, model())
    monkeypatch.setattr(broken, lambda *_, **__: 1 / 0)
    caplog.set_level("WARNING", "mcp_shim")
    patched = run_in_process(server, steps)
    assert [record.getMessage() for record in caplog.records if record.name == "mcp_shim"] == [
        "mcp_shim raised an exception on tool 'tool', and leaves it unpatched"
    ]
    mcp_shim.uninstall()
    assert patched == run_in_process(server, steps)


@pytest.mark.parametrize("broken", ["create_content", "validate_structured_content"])
def test_failure_on_a_guarded_call_is_an_error_for_that_call_alone(broken, monkeypatch):
    server = create_sample_server("raw_secret")
    with monkeypatch.context() as patches:
        patches.setattr(f"_mcp_shim.runtime.results.guarded.{broken}", lambda *_: 1 / 0)
        [failed] = run_in_process(server, [create_call("raw_secret")])
    [later] = run_in_process(server, [create_call("raw_secret")])
    assert (failed["isError"], later["structuredContent"]) == (True, {"token": "*" * 10})
    assert SECRET not in str([failed, later])


def test_generator_that_raises_is_an_error(caplog):
    server = Server(log_level="CRITICAL")
    add_tool(server, "rows", list[int], lambda: ({1: 1}[n] for n in (1, 2)))
    assert run_in_process(server, [create_call("rows")])[0]["isError"]
    assert not [record for record in caplog.records if record.name == "mcp_shim"]


@pytest.mark.skipif(SDK >= (2, 0), reason="2.x has these defaults itself")
def test_context_takes_as_few_arguments_as_the_stubs_allow():
    from typing import Any

    from mcp import ServerSession
    from mcp.server.fastmcp import Context
    from mcp.shared.context import RequestContext

    assert Context[ServerSession] is Context[ServerSession, Any, Any]
    assert RequestContext[ServerSession] == RequestContext[ServerSession, Any, Any]
    mcp_shim.uninstall()
    with pytest.raises(TypeError):
        Context[ServerSession]


@pytest.mark.parametrize("is_optional", [False, True])
def test_prompt_and_template_get_the_live_context(is_optional):
    from mcp import ServerSession

    context = importlib.import_module(SERVER_PACKAGE).Context[(ServerSession, dict) if SDK < (2, 0) else dict]
    mcp_shim.uninstall()

    @contextlib.asynccontextmanager
    async def lifespan(_):
        yield {"owner": "ada"}

    def greet(name: str, ctx: (context | None) if is_optional else context) -> str:
        return f"{name} and {ctx.request_context.lifespan_context['owner']}"

    server = Server(lifespan=lifespan, log_level="CRITICAL")
    server.prompt()(greet)
    server.resource("greeting://{name}")(greet)
    steps = [("get_prompt", "greet", {"name": "bo"}), ("read_resource", "greeting://bo")]
    assert all("thrown" in client_name for client_name in run_in_process(server, steps)) == (SDK < (2, 3))
    mcp_shim.install()
    prompt, resource = run_in_process(server, steps)
    assert prompt["messages"][0]["content"]["text"] == resource["contents"][0]["text"] == "bo and ada"


def test_importing_the_private_package_patches_nothing():
    completed = run_python("""
import importlib, pkgutil, sys, _mcp_shim
for module in pkgutil.walk_packages(_mcp_shim.__path__, "_mcp_shim."):
    if not module.name.endswith("__main__") and ".bootstrap." not in module.name:
        importlib.import_module(module.name)
from _mcp_shim.runtime.installer import status
print("mcp_shim" in sys.modules, set(status().values()), "_mcp_shim.cli.check.rules.startup" in sys.modules)
""")
    assert completed.stdout == "False {'not applied'} True\n"


def test_pytest_plugin_option_applies_the_shim(tmp_path):
    test = "import sys\ndef test_applied(): assert sys.modules['mcp_shim'].status()['results'] == 'applied'"
    (tmp_path / "test_server.py").write_text(test)
    subprocess.run([sys.executable, "-m", "pytest", "-p", "mcp_shim"], cwd=tmp_path, capture_output=True, check=True)


def test_unhashable_low_level_server_works():
    @dataclasses.dataclass
    class Service(LowLevelServer):
        port: int = 80

        def __post_init__(self):
            if SDK >= (2, 0):
                super().__init__("service", on_list_tools=list_tools)
            else:
                super().__init__("service")
                self.list_tools()(list_tools)

    async def list_tools(*_):
        return ListToolsResult(tools=[])

    assert run_in_process(Service(), [None])[0]["tools"] == []
