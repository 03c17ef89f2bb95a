"""Generated return types and values, validated by the clients' own validators, with and without the shim."""

import json
import re
import subprocess
from typing import Annotated

import anyio
import jsonschema
import pytest
from hypothesis import assume, given, reject, settings, strategies as st
from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    ConfigDict,
    Field,
    WrapSerializer,
    computed_field,
    create_model,
)
from pydantic_core import PydanticOmit, to_json

import mcp_shim
from _mcp_shim.schema.editing import wrap_schema
from _mcp_shim.schema.patterns import compiles_in_all_clients
from _mcp_shim.schema.portable import make_portable
from fixtures.sample_server import add_tool
from fixtures.samples import count_calls
from fixtures.strategies import QUICK, TYPES, create_container_strategy
from support.environments import SUPPORT_DIRECTORY
from support.sdk import SDK, Server


@pytest.fixture(scope="module")
def ajv():
    command = ["node", SUPPORT_DIRECTORY / "validator.mjs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def validate_values(schema, *values):
            print(json.dumps([schema, values]), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield validate_values


@QUICK
@given(TYPES.flatmap(create_container_strategy), st.data())
def test_schema_accepts_valid_values_and_rejects_an_invalid_one(ajv, case, data):
    annotation, values, invalid_json = case
    server = Server(log_level="ERROR")
    tool = add_tool(server, "tool", annotation, data.draw(values))
    schema, result = tool.output_schema, anyio.run(server.call_tool, "tool", {})
    sent = result[1] if SDK < (2, 0) else result.structured_content
    if SDK >= (2, 0) and schema.get("type") != "object":  # what an older session is sent
        schema, sent = wrap_schema(schema), {"result": sent}
    assert schema["type"] == "object"
    is_wrapped = schema.get("required") == ["result"]
    assert ajv(schema, sent, {"result": invalid_json} if is_wrapped else invalid_json) == [True, False]


def get_structured_content(server):
    result = anyio.run(server.call_tool, "tool", {})
    return json.loads(to_json(result[1] if SDK < (2, 0) else result.structured_content, inf_nan_mode="null"))


def create_user_function_strategy(inner):
    """Return the same values under functions that change nothing, and whose annotations may be wrong."""
    annotation, values, invalid_json = inner
    same, passing = count_calls(lambda value: value), count_calls(lambda value, handler: handler(value))

    class Model(BaseModel):
        item: annotation

        @computed_field
        @property
        @count_calls
        def again(self) -> int:
            return 1.5

    return st.sampled_from(
        [
            (Annotated[annotation, AfterValidator(same)], values, invalid_json),
            (Annotated[annotation, WrapSerializer(passing)], values, invalid_json),
            (Annotated[annotation, WrapSerializer(passing, return_type=bool)], values, invalid_json),
            (Model, values.map(lambda value: Model(item=value)), invalid_json),
        ]
    )


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@QUICK
@given(
    st.one_of(
        TYPES,
        TYPES.flatmap(create_user_function_strategy),
        TYPES.flatmap(create_user_function_strategy).flatmap(create_container_strategy),
    ),
    st.data(),
)
def test_working_call_is_unchanged_and_valid_against_the_corrected_schema(ajv, case, data):
    server = Server(log_level="ERROR")
    tool = add_tool(server, "tool", case[0], data.draw(case[1]))
    mcp_shim.uninstall()
    schema = tool.output_schema
    assume(schema and schema.get("type") == "object")
    try:
        unpatched = get_structured_content(server)
    except Exception:
        reject()
    assume(ajv(schema, unpatched) == [True] or jsonschema.Draft202012Validator(schema).is_valid(unpatched))
    mcp_shim.install()
    assert get_structured_content(server) == unpatched
    assert ajv(tool.output_schema, unpatched) == [True]
    jsonschema.validate(unpatched, tool.output_schema)


@pytest.mark.parametrize("extra", ["forbid", "ignore"])
@pytest.mark.parametrize(
    ("field", "key"),
    [
        (Field(exclude=True), "item"),
        (Field(serialization_alias="out"), "item"),
        (Field(validation_alias="in"), "in"),
        (Field(validation_alias=AliasChoices(AliasPath("a", 0), "in"), serialization_alias="out"), "in"),
    ],
)
def test_corrected_schema_accepts_what_the_original_does(ajv, field, key, extra):
    tool = add_tool(Server(), "tool", create_model("Row", __config__=ConfigDict(extra=extra), item=(int, field)), None)
    assert ajv(tool.fn_metadata.output_schema, {key: 1}) == [True]
    assert ajv(tool.output_schema, {key: 1}, {}) == [True, bool(field.exclude)]


PATTERN_FRAGMENTS = [*"aé😀 -.^$|*+?()[]{},/", r"\d", r"\w", r"\b", r"\-", r"\.", r"\/", r"\n", r"\Z", r"\1"]
PATTERN_FRAGMENTS += ["(?:", "(?=", "(?<!", "(?P<n>", "(?i)", "(?i:", "{2}", "[^", "&&"]


@settings(QUICK, max_examples=800)
@given(st.lists(st.sampled_from(PATTERN_FRAGMENTS), max_size=6).map("".join), st.text("aé😀-./\r٣ &", max_size=3))
def test_kept_patterns_compile_and_agree(ajv, pattern, text):
    results = ajv({"pattern": pattern}, text)
    assert results is not None or not compiles_in_all_clients(pattern)
    if "pattern" in make_portable({"pattern": pattern}):
        assert results == [re.search(pattern, text) is not None]


def test_omitted_field_does_not_change_the_config_of_the_next():
    class Inner(BaseModel):
        @classmethod
        def __get_pydantic_json_schema__(cls, schema, handler):
            raise PydanticOmit

    class Outer(BaseModel, str_to_upper=True):
        skipped: Inner
        code: str = Field(pattern="^[a-z]+$")

    server = Server(log_level="ERROR")
    tool = add_tool(server, "tool", Outer, Outer(skipped=Inner(), code="ab"))
    jsonschema.validate(get_structured_content(server), tool.output_schema)
    assert get_structured_content(server)["code"] == "AB"
