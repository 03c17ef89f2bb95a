"""`type` aliases, which the SDK does not expand. Each result is compared with the unpatched SDK's."""

import contextlib
import json
from typing import TYPE_CHECKING, Annotated, Any

import pydantic
import pytest
from mcp import ServerSession
from mcp.types import CallToolResult, ImageContent, TextContent
from pydantic import Field, PydanticSchemaGenerationError

import mcp_shim
from fixtures.sample_server import SAMPLES, add_tool, create_alias
from fixtures.samples import SECRET, AsUnpatched, ExplicitError, SerializationFailure, Short, create_explicit_result
from fixtures.working_code import Customer, CustomerRow
from support.clients import CLIENTS, PYTHON_CLIENTS, create_call, get_output_schemas, run_in_process
from support.commands import CLOCK_SOURCE, get_json_report
from support.outcomes import SERIALIZED_ONCE, get_outcome
from support.sdk import SDK, SERVER_PACKAGE, Context, Image, Server
from support.tools import (
    IMAGE,
    create_constant,
    create_echo_tool,
    create_value_server,
    get_text,
    run_unpatched_and_patched,
)

if TYPE_CHECKING:
    from decimal import Decimal


# Behind an alias a model is a field of the SDK's wrapper. There, pydantic calls no overridden `model_dump`,
IGNORED_MODEL_DUMP = {"overridden_model_dump_excludes", "left_out_by_model_dump", "masked_by_model_dump"}
# it serializes a subclass as the annotated class,
AS_ANNOTATED = {"subclass_of_closed", "narrowing_subclass"}
# and it validates a TypedDict itself, as it does on every release from 2.1.
VALIDATED_BY_PYDANTIC = {"closed_Signup", "closed_LateSignup"}
DIFFERENT_CONTENT = IGNORED_MODEL_DUMP | AS_ANNOTATED | {"overridden_model_dump", "api_model", "dump_by_name"}
SOME_DEFAULTS = pytest.mark.skipif(
    pydantic.VERSION in ("2.14.0", "2.14.1", "2.14.2", "2.14.3"),
    reason="pydantic itself cannot read an alias that is given only some of its arguments",
)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("client", CLIENTS)
def test_sample_behind_an_alias(client, name):
    if pydantic.VERSION == "2.14.0" and name in ("closed_LateSignup", "inherited_extra_items"):
        pytest.skip("pydantic itself validates the class here, and before 2.14.1 ignores what it inherits")
    case, inline = SAMPLES[name], get_outcome(client, "shim", name)
    unpatched, shim = (get_outcome(client, mode, name, "aliased") for mode in ("unpatched", "shim"))
    assert "thrown" not in shim.listing
    if isinstance(case.expected, AsUnpatched) or name in IGNORED_MODEL_DUMP:
        assert shim.result == unpatched.result or not unpatched.works
        return
    assert SECRET not in json.dumps([shim.listing, shim.result])
    if unpatched.works and not (case.difference_reason or name in AS_ANNOTATED):
        assert shim.result == unpatched.result
        assert shim.runs == unpatched.runs or name in SERIALIZED_ONCE
    elif unpatched.works:
        assert shim.result["structuredContent"].keys() == {"result"}
    if name in DIFFERENT_CONTENT or name in VALIDATED_BY_PYDANTIC:
        assert shim.works == (name in DIFFERENT_CONTENT)
        return
    assert bool(shim.result.get("isError")) == isinstance(case.expected, SerializationFailure | ExplicitError)
    assert shim.works or not inline.works
    if inline.works and case.expected is not ...:
        data = inline.result["structuredContent"]
        assert shim.result["structuredContent"] in (data, {"result": data})


def create_context_type(state):
    return Context[(ServerSession, state) if SDK < (2, 0) else state]


type Bare = Context
type WithState = create_context_type(dict)
type Generic[State] = create_context_type(State)
type Maybe[T] = T | None
type MaybeGeneric[State] = create_context_type(State) | None
type Nested = Maybe[Generic[dict]]
type Marked = Annotated[WithState, "the request"]


@pytest.mark.parametrize(
    "context",
    [Bare, WithState, Generic[dict], Generic, MaybeGeneric[dict], Nested, Marked, WithState | None, Maybe[Maybe[Bare]]],
    ids=str,
)
@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_context_is_injected(client, context):
    @contextlib.asynccontextmanager
    async def lifespan(_):
        yield {"owner": "ada"}

    def greet(name: str, ctx: context) -> str:
        return f"{name} and {ctx.request_context.lifespan_context['owner']}"

    server = Server(lifespan=lifespan, log_level="CRITICAL")
    server.tool()(greet)
    server.prompt()(greet)
    server.resource("greeting://{name}")(greet)
    steps = [
        create_call("greet", name="bo"),
        ("get_prompt", "greet", {"name": "bo"}),
        ("read_resource", "greeting://bo"),
    ]
    listing, tool, prompt, resource = run_in_process(server, [None, *steps], client)
    assert list(listing["tools"][0]["inputSchema"]["properties"]) == ["name"]
    assert get_text(tool) == prompt["messages"][0]["content"]["text"] == resource["contents"][0]["text"] == "bo and ada"

    mcp_shim.uninstall()
    unpatched = Server(log_level="CRITICAL")
    unpatched.tool()(greet)
    assert run_in_process(unpatched, steps[:1], client)[0]["isError"]


type Json = dict[str, Json] | list[Json] | str | None
type Pictures = list[Pictures] | ImageContent
type OnlyForCheckers = Decimal


def test_recursive_and_unreadable_aliases_change_nothing(caplog):
    def echo(value: Json) -> Json:
        return value

    def price() -> OnlyForCheckers:
        return "1"

    def list_and_call():
        server = Server(log_level="CRITICAL")
        server.add_tool(echo)
        server.add_tool(price, structured_output=False)
        return run_in_process(server, [None, create_call("echo", value={"a": ["b", None]}), create_call("price")])

    patched = list_and_call()
    assert patched[1]["structuredContent"] == {"result": {"a": ["b", None]}}
    assert [record for record in caplog.records if record.name == "mcp_shim"] == []
    mcp_shim.uninstall()
    assert list_and_call() == patched


class Unmodelled:
    size: int = 1


type Items[T] = list[T]
type Explicit[Data] = Annotated[CallToolResult, Data]
type Reply = CallToolResult
type Shots[T = Image, Many = list[T]] = Many | None


@pytest.mark.parametrize(
    ("alias", "inline", "value"),
    [
        (create_alias(Image), Image, Image(data=b"1")),
        (create_alias(Image | None), Image | None, Image(data=b"1")),
        (Maybe[Image], Image | None, None),
        (Shots, list[Image] | None, [Image(data=b"1")]),
        pytest.param(Shots[str | Image], list[str | Image] | None, ["a", Image(data=b"1")], marks=SOME_DEFAULTS),
        (Items[create_alias(str | Image)], list[str | Image], ["a", Image(data=b"1")]),
        (create_alias(list[TextContent | ImageContent]), list[TextContent | ImageContent], [IMAGE]),
        (Items[ImageContent], list[ImageContent], [IMAGE]),
        (Pictures, list[ImageContent], [IMAGE]),
        (Reply, CallToolResult, create_explicit_result(None)),
        (create_alias(Reply), CallToolResult, create_explicit_result({"a": 1})),
        (Explicit[Short], Annotated[CallToolResult, Short], create_explicit_result({"text": "a"})),
        (Annotated[Reply, Short], Annotated[CallToolResult, Short], create_explicit_result({"text": "a"})),
        (create_alias(Unmodelled), Unmodelled, Unmodelled()),
    ],
    ids=lambda value: str(value)[:40].partition(" at ")[0],
)
@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_aliased_return_type_equals_the_inline_one(client, alias, inline, value):
    def call_tool(annotation):
        return run_in_process(
            create_value_server(create_constant(annotation, value)), [None, create_call("tool")], client
        )

    expected = call_tool(inline)
    assert not expected[1].get("isError")
    assert call_tool(alias) == expected
    mcp_shim.uninstall()
    with contextlib.suppress(PydanticSchemaGenerationError):
        assert call_tool(alias) != expected


def test_aliased_explicit_result_is_validated_against_its_model():
    assert run_in_process(
        create_value_server(create_constant(Explicit[Short], create_explicit_result({"size": 1}))),
        [create_call("tool")],
    )[0]["isError"]


@pytest.mark.skipif(SDK < (2, 0), reason="1.x has no `InputRequiredResult`")
def test_aliased_explicit_result_beside_input_required():
    from mcp.types import InputRequiredResult

    server = create_value_server(
        create_constant(create_alias(Explicit[Short] | InputRequiredResult), create_explicit_result({"text": "a"}))
    )
    assert run_in_process(server, [None, create_call("tool")])[1]["structuredContent"] == {"text": "a"}


def test_union_that_the_sdk_would_reject_still_registers():
    server = create_value_server(create_constant(create_alias(CallToolResult | str), "a"))
    assert run_in_process(server, [create_call("tool")])[0]["structuredContent"] == {"result": "a"}


def test_tool_that_loses_its_schema_stays_guarded():
    server = create_value_server(
        create_constant(create_alias(list[Customer | ImageContent]), [CustomerRow(id=1, token=SECRET), IMAGE])
    )
    listing, result = run_in_process(server, [None, create_call("tool")])
    assert (get_output_schemas(listing)["tool"], result.get("structuredContent")) == (None, None)
    assert (json.loads(get_text(result)), result["content"][1]["type"]) == ({"id": 1}, "image")


def test_image_stays_structured_if_that_is_requested():
    def asked() -> Items[ImageContent]:
        return [IMAGE]

    server = Server(log_level="CRITICAL")
    server.add_tool(asked, structured_output=True)
    assert "aGk=" in str(run_in_process(server, [create_call("asked")])[0]["structuredContent"])


type Outcome[T, Error = dict[str, Any]] = T | Error


@pytest.mark.parametrize(
    "annotation",
    [
        Maybe[Customer | create_alias(dict[str, create_alias(Any)])],
        pytest.param(Outcome[Customer], marks=SOME_DEFAULTS),
    ],
    ids=str,
)
def test_any_dict_behind_an_alias_keeps_an_error(annotation):
    server = Server(log_level="CRITICAL")
    add_tool(server, "tool", annotation, {"error": "gone", "id": 7})
    assert json.loads(get_text(run_in_process(server, [create_call("tool")])[0])) == {"error": "gone", "id": 7}


@pytest.mark.parametrize(
    "annotation", [create_alias(str), Maybe[str], Maybe[create_alias(Annotated[str, Field(min_length=1)])]]
)
def test_string_argument_is_not_decoded(annotation):
    _, [patched] = run_unpatched_and_patched(create_echo_tool(annotation), create_call("tool", value="[1]"))
    assert get_text(patched) == "'[1]'"


TOOLS = f"""
from typing import Annotated
from mcp.types import CallToolResult, ImageContent
from sqlmodel import Field, SQLModel
from {SERVER_PACKAGE} import Context
class Public(SQLModel):
    name: str
class User(Public, table=True):
    id: int = Field(primary_key=True)
type Ctx = Context
type Reply = Annotated[CallToolResult, dict[str, int]]
type Many[T] = list[T]
app = Server()
@app.tool()
def asks(ctx: Ctx) -> str: ...
@app.tool()
def works(ctx: Ctx | None = None) -> Many[int]: ...
@app.tool()
def replies() -> Reply: ...
@app.tool()
def plots() -> Many[ImageContent]: ...
@app.tool()
def users() -> Many[Public]: ...
"""


@pytest.mark.parametrize(
    ("script", "shim_action"),
    [
        (CLOCK_SOURCE + TOOLS, "mends it"),
        ("import mcp_shim" + CLOCK_SOURCE + TOOLS, "mends it"),
        (CLOCK_SOURCE + TOOLS + "import mcp_shim", "cannot mend it"),
    ],
    ids=["no shim", "shim first", "shim too late"],
)
def test_check_expands_aliases(script, shim_action, tmp_path):
    (tmp_path / "clock.py").write_text(script)
    diagnostics = get_json_report("clock.py", cwd=tmp_path)["faults"]
    assert [
        (diagnostic["tool"], diagnostic["field"], diagnostic["effect"], diagnostic["shim"])
        for diagnostic in diagnostics
    ] == [
        ("asks", "ctx", "fails some calls", shim_action),
        ("replies", "", "fails some calls", shim_action),
        ("plots", "", "gets an image twice", "mends it"),
        ("users", "", "gets undeclared fields", "cannot mend it"),
    ]
