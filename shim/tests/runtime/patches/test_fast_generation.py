"""The SDK generates the same schemas with the `fast-generation` patch, and does less work for them."""

import datetime as dt
import enum
import json
import math
from typing import Annotated, Any

import pytest
from hypothesis import given, strategies as st
from pydantic import ConfigDict, Field, TypeAdapter, create_model
from pydantic.json_schema import GenerateJsonSchema

import mcp_shim
from fixtures.sample_server import SAMPLES, add_tool
from fixtures.strategies import QUICK
from support.sdk import Server


class Label(str):
    __slots__ = ()


Level = enum.IntEnum("Level", ["LOW"])
DEFAULTS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.text(),
    st.sampled_from([2**200, "\ud800", math.nan, 1.5, Level.LOW, Label("a"), b"a", dt.timedelta(1), [], len]),
)
CONFIGS = [
    ConfigDict(),
    ConfigDict(str_to_upper=True, str_max_length=1, coerce_numbers_to_str=True, strict=True),
    ConfigDict(ser_json_inf_nan="strings", ser_json_bytes="hex", ser_json_temporal="seconds"),
    ConfigDict(json_encoders={int: str, str: str.upper, bool: int, type(None): repr}),
]


def get_original_schemas(tool):
    return json.dumps([vars(tool)["parameters"], tool.fn_metadata.output_schema], default=repr)


def assert_same_as_unpatched(create_tool):
    mcp_shim.install()
    actual = get_original_schemas(create_tool())
    mcp_shim.uninstall()
    assert actual == get_original_schemas(create_tool())


def create_search_tool(model, default):
    def search(options: model, limit: Annotated[Any, Field(description="Rows")] = default) -> model: ...

    server = Server(log_level="CRITICAL")
    server.add_tool(search)
    return server._tool_manager.get_tool("search")


@pytest.mark.filterwarnings("ignore")
@QUICK
@given(DEFAULTS, st.sampled_from(CONFIGS))
def test_default_is_encoded_as_on_the_unpatched_sdk(default, config):
    model = create_model("Options", __config__=config, value=(Any, default))
    assert_same_as_unpatched(lambda: create_search_tool(model, default))


@pytest.mark.parametrize("name", SAMPLES)
def test_sample_has_the_original_schemas_of_the_unpatched_sdk(name):
    assert_same_as_unpatched(lambda: add_tool(Server(log_level="CRITICAL"), name, SAMPLES[name].annotation, None))


def test_no_adapter_is_built_for_a_scalar_default(monkeypatch):
    adapted_types = []
    initialize = TypeAdapter.__init__

    def record_type(adapter, annotation, **options):
        adapted_types.append(annotation)
        initialize(adapter, annotation, **options)

    model = create_model("Options", value=(int, 1))
    monkeypatch.setattr(TypeAdapter, "__init__", record_type)
    create_search_tool(model, 10)
    assert int not in adapted_types
    model.model_json_schema()  # outside the SDK, pydantic is unpatched
    assert adapted_types.count(int) == 1
    mcp_shim.uninstall()
    create_search_tool(model, 10)
    assert adapted_types.count(int) == 4


def test_method_that_a_user_replaces_in_pydantic_is_called(monkeypatch):
    mcp_shim.uninstall()
    monkeypatch.setattr(GenerateJsonSchema, "any_schema", lambda generator, schema: {"title": "Any"})
    mcp_shim.install(strict=True)
    monkeypatch.setattr(GenerateJsonSchema, "int_schema", lambda generator, schema: {"type": "number"})
    tool = create_search_tool(create_model("Options", value=(int, ...)), None)
    assert tool.parameters["$defs"]["Options"]["properties"]["value"]["type"] == "number"
    assert tool.fn_metadata.output_schema["properties"]["value"]["type"] == "number"


def test_arguments_model_accepts_another_generator():
    class TaggedGenerator(GenerateJsonSchema):
        def generate(self, schema, mode="validation"):
            return super().generate(schema, mode) | {"$comment": mode}

    model = create_search_tool(int, None).fn_metadata.arg_model
    assert model.model_json_schema(schema_generator=TaggedGenerator)["$comment"] == "validation"
    assert model.model_json_schema(True, "{model}", TaggedGenerator, "serialization")["$comment"] == "serialization"


def test_unknown_pydantic_disables_only_this_patch(monkeypatch):
    mcp_shim.uninstall()
    monkeypatch.setattr(GenerateJsonSchema, "encode_default", lambda generator, dft, schema: dft)
    mcp_shim.install()
    assert [name for name, state in mcp_shim.status().items() if state == "unsupported"] == ["fast-generation"]
