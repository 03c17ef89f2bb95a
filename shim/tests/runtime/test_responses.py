"""A large 2.x listing, whose schemas the shim copies only once, is the same as on the unpatched SDK."""

import datetime as dt
import enum
import json
import math
from decimal import Decimal

import mcp.server
import pytest
from mcp import types
from pydantic import AnyUrl, BaseModel

import mcp_shim
from support.clients import PYTHON_CLIENTS, run_in_process
from support.listings import ROW, VALID_DEFINITION
from support.sdk import SDK

pytestmark = pytest.mark.skipif(SDK < (2, 0), reason="1.x dumps a response once")


class Property(BaseModel):
    type: str = "string"
    description: str | None = None


JsonType = enum.Enum("JsonType", {"OBJECT": "object"})
INPUT_SCHEMAS = {
    "plain": ROW,
    "nulls": ROW | {"default": None, "required": None, "$defs": {"Any": {"default": None}}},
    "tuple": ROW | {"required": ("id",)},
    "set": ROW | {"required": {"id"}},
    "enum": ROW | {"type": JsonType.OBJECT},
    "url": ROW | {"$schema": AnyUrl("https://json-schema.org/draft/2020-12/schema")},
    "integer_key": ROW | {"properties": {1: {}}},
    "model": ROW | {"properties": {"id": Property()}, "$defs": {"Id": Property()}},
    "values": ROW | {"properties": {"id": {"examples": [Decimal("1.0"), math.inf, b"a", dt.timedelta(1)]}}},
    "no_type": {"properties": {}},
    "invalid_required": ROW | {"required": True},
    "not_serializable": ROW | {"default": len},
}


def create_server(input_schema, **options):
    tools = [types.Tool.model_validate(VALID_DEFINITION | {"name": f"tool_{index}"}) for index in range(20)]
    tools.append(types.Tool(name="last", input_schema=input_schema))
    listing = types.ListToolsResult(tools=tools, next_cursor="next", _meta={"page": 1})

    async def list_tools(context, params):
        return listing

    return mcp.server.Server("low", on_list_tools=list_tools, **options)


def assert_same_as_unpatched(server, client, caplog):
    def list_tools():
        caplog.clear()
        return json.dumps(run_in_process(server, [None], client)), caplog.messages

    actual = list_tools()
    mcp_shim.uninstall()
    assert actual == list_tools()


@pytest.mark.parametrize("name", INPUT_SCHEMAS)
@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_listing_is_sent_or_reported_as_on_the_unpatched_sdk(client, name, caplog):
    assert_same_as_unpatched(create_server(INPUT_SCHEMAS[name]), client, caplog)


@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_schemas_are_copied_once(client, monkeypatch):
    from mcp_types import methods

    received_schemas = []
    serialize = methods.serialize_server_result

    def record_schemas(method, version, result, **options):
        received_schemas.extend(tool["inputSchema"] for tool in result.get("tools", ()))
        return serialize(method, version, result, **options)

    monkeypatch.setattr(methods, "serialize_server_result", record_schemas)
    run_in_process(create_server(ROW), [None], client)
    assert any(schema["properties"] is ROW["properties"] for schema in received_schemas)


def test_cache_hint_is_kept(caplog):
    server = create_server(ROW, cache_hints={"tools/list": mcp.server.caching.CacheHint(ttl_ms=5000, scope="public")})
    assert run_in_process(server, [None], "python-modern")[0]["ttlMs"] == 5000
    assert_same_as_unpatched(server, "python-modern", caplog)


@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_middleware_cannot_edit_the_schemas_of_the_server(client):
    async def remove_bound(context, call_next):
        result = await call_next(context)
        if context.method == "tools/list":
            del result["tools"][-1]["inputSchema"]["properties"]["id"]["minimum"]
        return result

    schema = json.loads(json.dumps(ROW))
    server = create_server(schema)
    server.middleware.append(remove_bound)
    [listing] = run_in_process(server, [None], client)
    assert listing["tools"][-1]["inputSchema"]["properties"] == {"id": {"type": "integer"}}
    assert schema == ROW
