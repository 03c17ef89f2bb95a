"""User-defined output schemas: unchanged, still enforced, and withheld if a client would reject them."""

import copy
import sys

import jsonschema
import pytest
from mcp import types
from mcp.server.lowlevel import Server as LowLevel
from pydantic import create_model

import mcp_shim
from fixtures.hand_built_server import (
    ACCEPTED_SCHEMAS,
    HAND_BUILT_SCHEMAS,
    MODERN_ONLY_SCHEMAS,
    REJECTED_SCHEMAS,
    create_hand_built_server,
    create_text_schema,
)
from fixtures.sample_server import add_tool, create_sample_server
from fixtures.samples import Short
from support.clients import CLIENTS, PYTHON_CLIENTS, create_call, get_output_schemas, run_in_process, run_over_stdio
from support.environments import HAND_BUILT_SERVER
from support.outcomes import get_unpatched_effects
from support.sdk import SDK, Server


@pytest.mark.parametrize("client", CLIENTS)
def test_rejected_schema_does_not_affect_other_tools(client):
    listing, *results = run_over_stdio(
        client, [sys.executable, HAND_BUILT_SERVER, "shim"], [None, *map(create_call, HAND_BUILT_SCHEMAS)]
    )
    expected = (
        dict.fromkeys(HAND_BUILT_SCHEMAS) | ACCEPTED_SCHEMAS | (MODERN_ONLY_SCHEMAS if "modern" in client else {})
    )
    data = {name: {"text": "a"} for name in HAND_BUILT_SCHEMAS}
    if SDK >= (2, 4) and "modern" not in client:  # the SDK wraps it
        expected["no_type"] = {
            "type": "object",
            "properties": {"result": HAND_BUILT_SCHEMAS["no_type"]},
            "required": ["result"],
        }
        data["no_type"] = {"result": {"text": "a"}}
    if client.startswith("ts2"):  # as on the unpatched SDK
        data["draft4"] = None
    assert get_output_schemas(listing) == expected
    assert [result.get("structuredContent") for result in results] == list(data.values())


def test_schema_is_withheld_only_if_a_real_client_rejects_it():
    assert {
        name for name, effect in get_unpatched_effects().items() if effect
    } - MODERN_ONLY_SCHEMAS.keys() == REJECTED_SCHEMAS.keys()


def test_schema_that_is_not_json_is_withheld():
    server = create_sample_server("text", "closed")
    server._tool_manager.get_tool("closed").fn_metadata.output_schema = create_text_schema({"default": len})
    assert [bool(schema) for schema in get_output_schemas(run_in_process(server, [None])[0]).values()] == [True, False]


@pytest.mark.parametrize("client", ["ts1", "ts2-legacy"])
def test_tools_that_share_an_id_keep_their_own_schemas(client):
    listing, first, second = run_over_stdio(
        client, [sys.executable, HAND_BUILT_SERVER, "ids"], [None, create_call("a"), create_call("b")]
    )
    assert [(schema.get("$id"), schema["required"]) for schema in get_output_schemas(listing).values()] == [
        ("urn:example:row", ["a"]),
        (None, ["b"]),
    ]
    assert (first["structuredContent"], second["structuredContent"]) == ({"a": 1}, {"b": 1})


def test_warns_once_and_modifies_nothing(caplog):
    before, server = copy.deepcopy(HAND_BUILT_SCHEMAS), create_hand_built_server()
    for client in PYTHON_CLIENTS:
        run_in_process(server, [None, None, create_call("dangling")], client)
    warnings = [record.getMessage() for record in caplog.records if record.name == "mcp_shim"]
    assert [warning for warning in warnings if "dangling" in warning] == [
        "Tool 'dangling' is listed without its output schema: clients reject '$ref' at text"
    ]
    assert before == HAND_BUILT_SCHEMAS
    assert server._tool_manager.get_tool("dangling").output_schema is HAND_BUILT_SCHEMAS["dangling"]


@pytest.mark.parametrize("how", ["tool", "metadata", "in place"])
def test_user_defined_schema_is_published_unchanged(how):
    server = create_sample_server("naive_datetime")
    tool = server._tool_manager.get_tool("naive_datetime")
    schema = copy.deepcopy(tool.fn_metadata.output_schema) | {"description": "Mine"}
    if how == "tool":
        tool.output_schema = schema
    elif how == "metadata":
        tool.fn_metadata.output_schema = schema
    else:
        tool.fn_metadata.output_schema["description"] = "Mine"
    assert get_output_schemas(run_in_process(server, [None])[0]) == {"naive_datetime": schema}


@pytest.mark.parametrize("name", ["naive_datetime", "date"], ids=["corrected", "correct"])
@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_edit_after_a_listing_is_seen(client, name):
    server = create_sample_server(name)
    run_in_process(server, [None, create_call(name), None], client)
    schema = server._tool_manager.get_tool(name).fn_metadata.output_schema
    schema["properties"]["value"]["description"] = "Mine"
    assert get_output_schemas(run_in_process(server, [None], client)[0]) == {name: schema}
    schema["properties"]["value"]["pattern"] = "(?P<a>a)"
    assert get_output_schemas(run_in_process(server, [None], client)[0]) == {name: None}


def test_schema_can_be_removed():
    server = create_sample_server("root_list")
    server._tool_manager.get_tool("root_list").fn_metadata.output_schema = None
    listing, result = run_in_process(server, [None, create_call("root_list")])
    assert get_output_schemas(listing) == {"root_list": None}
    assert "a" in result["content"][0]["text"]


def test_low_level_listing_withholds_rejected_schemas_too():
    tools = [
        types.Tool.model_validate(
            {"name": name, "inputSchema": {"type": "object"}, "outputSchema": HAND_BUILT_SCHEMAS[name]}
        )
        for name in ("anchor", "no_type")
    ]

    async def list_tools(*_):
        return tools if SDK < (2, 0) else types.ListToolsResult(tools=tools)

    server = LowLevel("low", **({} if SDK < (2, 0) else {"on_list_tools": list_tools}))
    if SDK < (2, 0):
        server.list_tools()(list_tools)
    assert get_output_schemas(run_in_process(server, [None])[0]) == {
        "anchor": HAND_BUILT_SCHEMAS["anchor"],
        "no_type": None,
    }


@pytest.mark.skipif(SDK >= (2, 0), reason="only 1.x servers validate with jsonschema")
class TestServerSideValidation:
    def test_hand_built_schema_is_enforced(self):
        server = create_sample_server("text")
        add_tool(server, "short", Short, Short(text="a")).fn_metadata.output_schema = create_text_schema(
            {"minLength": 2}
        )
        _, result = run_in_process(server, [create_call("text"), create_call("short")])
        assert result["content"][0]["text"].startswith("Output validation error")

    @pytest.mark.parametrize(("edited", "other"), ["ab", "ba"])
    def test_edit_of_one_schema_does_not_affect_an_equal_one(self, edited, other):
        server, model = Server(log_level="CRITICAL"), create_model(f"Twin_{edited}", size=(int, ...))
        tools = {name: add_tool(server, name, model, model.model_construct()) for name in "ab"}
        run_in_process(server, [None])
        del tools[edited].output_schema["required"]
        [result] = run_in_process(server, [create_call(other)])
        assert result["content"][0]["text"].startswith("Output validation error")

    def test_structured_content_changed_by_a_subclass_is_validated(self):
        class EditingServer(Server):
            async def call_tool(self, name, arguments):
                content, data = await super().call_tool(name, arguments)
                data["text"] = 1
                return content, data

        server = EditingServer()
        add_tool(server, "short", Short, Short(text="a"))
        assert run_in_process(server, [create_call("short")])[0]["content"][0]["text"].startswith(
            "Output validation error"
        )

    def test_low_level_input_and_output_are_checked(self):
        server, schema = LowLevel("low"), create_text_schema({"type": "string"})

        @server.list_tools()
        async def list_tools():
            return [types.Tool(name="echo", inputSchema=schema, outputSchema=schema)]

        @server.call_tool()
        async def call_tool(name, arguments):
            return {"text": 1}

        texts = [
            result["content"][0]["text"]
            for result in run_in_process(server, [create_call("echo", text=1), create_call("echo")])
        ]
        assert [text.partition(" ")[0] for text in texts] == ["Input", "Output"]

    def test_schemas_are_checked_once_and_messages_are_jsonschemas(self, monkeypatch):
        server, schema = LowLevel("low"), create_text_schema({"type": "string", "description": "checked once"})
        checked, validator = [], jsonschema.Draft202012Validator
        check = validator.check_schema
        monkeypatch.setattr(validator, "check_schema", lambda schema: (checked.append(schema), check(schema)))

        @server.list_tools()
        async def list_tools():
            return [types.Tool(name="echo", inputSchema=schema)]

        @server.call_tool()
        async def call_tool(name, arguments):
            return []

        steps = [create_call("echo", text="a"), create_call("echo", text=1), create_call("echo", text="b")]
        patched = run_in_process(server, steps)
        assert checked == [schema]
        mcp_shim.uninstall()
        assert patched == run_in_process(server, steps)
