"""Skipping the analysis of a simple type, or sharing a correction between tools, changes no schema."""

import dataclasses
import datetime as dt
import enum
import json
import math
import types
from typing import Annotated, Any, Literal, NotRequired, TypedDict
from uuid import UUID

import pytest
from hypothesis import given, reject, settings, strategies as st
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PydanticUserError,
    RootModel,
    TypeAdapter,
    WithJsonSchema,
    create_model,
)
from pydantic.alias_generators import to_camel

from _mcp_shim.analysis import output_schemas, tool_analysis
from _mcp_shim.runtime.cache import get_tool_analysis
from fixtures.sample_server import SAMPLES, add_tool
from fixtures.strategies import QUICK, TYPES
from support.clients import PYTHON_CLIENTS, get_output_schemas, run_in_process
from support.sdk import Server

Color = enum.StrEnum("Color", ["RED", "BLUE"])
SIMPLE_SCALARS = [int, float, str, bool, Any, None, dt.date, UUID, Color, Literal["a", "b"], list, dict]
CONSTRAINED_SCALARS = [
    Annotated[int, Field(ge=1, lt=9)],
    Annotated[int, Field(lt=2**63)],
    Annotated[float, Field(gt=0.5)],
    Annotated[float, Field(le=float("inf"))],
    Annotated[str, Field(min_length=2, description="Text")],
    Annotated[str, WithJsonSchema({"type": "string", "id": "text"})],
    Annotated[list[int], Field(min_length=1, max_length=1)],
    Annotated[int, Field(examples=[1, {"$id": 1}], deprecated=True)],
    Annotated[int, Field(gt=0)] | Annotated[str, Field(max_length=0)],
    dt.datetime,
]
DEFAULTS = [..., ..., ..., None, 0, 1.5, True, "", "a", [], [1], {}, {"a": 1}, Color.RED]
DEFAULTS += [1, 9, "ab", "red", math.nan, enum.StrEnum("Color", ["GREEN"]).GREEN]
FIELD_OPTIONS = [{}] * 4 + [{"alias": "first_key"}, {"serialization_alias": "out"}, {"exclude": True}, {"title": "Key"}]
DATACLASS_FIELD_OPTIONS = [{}] * 3 + [{"init": False}, {"kw_only": True}, {"metadata": {"exclude": True}}]
TYPED_DICT_OPTIONS = [{}] * 3 + [{"total": False}, {"closed": True}, {"extra_items": int}]
CONFIGS = [
    *[ConfigDict()] * 3,
    ConfigDict(extra="forbid", frozen=True),
    ConfigDict(extra="allow", from_attributes=True),
    ConfigDict(alias_generator=to_camel, populate_by_name=True),
    ConfigDict(alias_generator=to_camel, validate_by_alias=False, validate_by_name=True),
    ConfigDict(str_strip_whitespace=True, validate_assignment=True, serialize_by_alias=True, protected_namespaces=()),
    ConfigDict(arbitrary_types_allowed=True, title="Title"),
    ConfigDict(json_schema_extra={"id": "row"}),
]


@st.composite
def create_model_strategy(draw, annotations):
    fields = {
        name: (draw(annotations), Field(draw(st.sampled_from(DEFAULTS)), **draw(st.sampled_from(FIELD_OPTIONS))))
        for name in ("first_key", "second_key")[: draw(st.integers(1, 2))]
    }
    return create_model("Row", __config__=draw(st.sampled_from(CONFIGS)), **fields)


@st.composite
def create_class_strategy(draw, annotations):
    """Draw a dataclass or a `TypedDict`, or a subclass of one."""
    key = draw(st.sampled_from(["first_key", "first_key", "_key"]))
    annotation = draw(annotations)
    if options := draw(st.sampled_from(FIELD_OPTIONS)):
        annotation = Annotated[annotation, Field(**options)]
    if draw(st.booleans()):
        default = draw(st.sampled_from([dataclasses.MISSING, None, 1, "a", Color.RED]))
        field = dataclasses.field(default=default, **draw(st.sampled_from(DATACLASS_FIELD_OPTIONS)))
        cls = dataclasses.make_dataclass("Row", [(key, annotation, field), ("other_key", int, 1)])
    else:
        keys = {key: draw(st.sampled_from([annotation, NotRequired[annotation]])), "other_key": int}
        cls = TypedDict("Row", keys, **draw(st.sampled_from(TYPED_DICT_OPTIONS)))
    if config := draw(st.sampled_from(CONFIGS)):
        cls.__pydantic_config__ = config
    try:
        TypeAdapter(cls)
    except PydanticUserError:  # as for `init=False` with `extra="allow"`
        reject()
    return draw(st.sampled_from([cls, types.new_class("Child", (cls,))]))


def create_composite_strategy(annotations):
    containers = annotations.flatmap(
        lambda item: st.sampled_from([list[item], dict[str, item], dict[int, item], list[item] | None, RootModel[item]])
    )
    return containers | create_model_strategy(annotations) | create_class_strategy(annotations)


ANNOTATIONS = st.recursive(
    st.sampled_from(SIMPLE_SCALARS * 2 + CONSTRAINED_SCALARS), create_composite_strategy, max_leaves=4
)


def get_schemas(annotation, names=("first", "second")):
    """Return the JSON of each form of the schemas of two tools that return `annotation`."""
    server = Server(log_level="ERROR")
    tools = [add_tool(server, name, annotation, None) for name in names]
    published = [tool.output_schema for tool in tools]
    analyzed = [get_tool_analysis(tool).sent_schemas for tool in tools]
    return json.dumps([published, [schemas and (schemas.modern, schemas.legacy) for schemas in analyzed]], default=repr)


def assert_paths_agree(annotation):
    actual = get_schemas(annotation)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tool_analysis, "has_simple_output", lambda function, metadata: False)
        patch.setattr(output_schemas, "get_shared_correction", lambda *arguments: (None, arguments[-1]()))
        assert actual == get_schemas(annotation)


@pytest.mark.filterwarnings("ignore")
@settings(QUICK, max_examples=1000)
@given(st.one_of(ANNOTATIONS, create_composite_strategy(ANNOTATIONS), TYPES.map(lambda case: case[0])))
def test_generated_type_has_the_schemas_of_the_full_analysis(annotation):
    assert_paths_agree(annotation)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("annotation", SIMPLE_SCALARS + CONSTRAINED_SCALARS, ids=str)
def test_each_default_has_the_schemas_of_the_full_analysis(annotation):
    for default in DEFAULTS:
        assert_paths_agree(create_model("Row", key=(annotation, default)))


@pytest.mark.parametrize("name", SAMPLES)
def test_sample_has_the_schemas_of_the_full_analysis(name):
    assert_paths_agree(SAMPLES[name].annotation)


class Row(BaseModel):
    id: int
    note: str | None = None


class CustomSchemaRow(Row):
    @classmethod
    def model_json_schema(cls, *args, **kwargs):
        return super().model_json_schema(*args, **kwargs) | {"id": "row"}


@dataclasses.dataclass
class Pen:
    color: Color = Color.RED
    width: Annotated[float, Field(gt=0)] = 1


class Drawing(TypedDict):
    pens: list[Pen]


@pytest.mark.parametrize("annotation", [str, Row, list[Row], dict[str, Any], Pen, Drawing])
def test_ordinary_type_is_simple(annotation):
    assert get_tool_analysis(add_tool(Server(), "tool", annotation, None)).is_simple


@pytest.mark.parametrize("annotation", [dt.time, CustomSchemaRow])
def test_unknown_type_is_not_simple(annotation):
    assert not get_tool_analysis(add_tool(Server(), "tool", annotation, None)).is_simple


@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_listing_does_not_analyze_a_simple_type(client):
    server = Server()
    tool = add_tool(server, "tool", list[Row], None)
    assert get_output_schemas(run_in_process(server, [None], client)[0]) == {"tool": tool.fn_metadata.output_schema}
    assert "schemas" not in vars(get_tool_analysis(tool))


def test_types_with_the_same_original_schema_do_not_share_a_correction():
    server = Server()
    tools = [
        add_tool(server, key, create_model("Row", id=(int, Field(serialization_alias=key))), None) for key in ("a", "b")
    ]
    assert tools[0].fn_metadata.output_schema == tools[1].fn_metadata.output_schema
    assert [list(tool.output_schema["properties"]) for tool in tools] == [["a"], ["b"]]
