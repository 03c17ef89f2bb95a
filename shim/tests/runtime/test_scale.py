"""Inputs that would take minutes, or overflow the stack, if the work grew faster than they do."""

import datetime as dt
from typing import Annotated, Any, Literal, Union

import anyio
import pytest
from pydantic import BaseModel, Field, SerializeAsAny, create_model

from fixtures.sample_server import add_tool
from fixtures.samples import NOON, SECRET, Product, create_products, create_products_json, format_key_path
from support.clients import create_call, get_output_schemas, run_in_process
from support.sdk import SDK, Server


def test_graph_of_1000_shared_and_cyclic_definitions():
    shared = create_model("Shared", at=(dt.datetime, NOON), parent=("Shared | None", None))
    groups = {}
    for group in range(40):
        members = {
            f"m{n}": create_model(f"M{group}_{n}", a=(shared, shared()), b=(list[shared], [])) for n in range(24)
        }
        groups[f"g{group}"] = create_model(f"G{group}", **{name: (item | None, None) for name, item in members.items()})
    graph = create_model("Graph", **{name: (item | None, None) for name, item in groups.items()})
    server = Server(log_level="ERROR")
    add_tool(server, "graph", graph, graph(g7={"m3": {}}))
    listing, result = run_in_process(server, [None, create_call("graph")])
    assert len(get_output_schemas(listing)["graph"]["$defs"]) == 1001
    assert result["structuredContent"]["g7"]["m3"]["a"] == {"at": "2026-03-01T12:00:00", "parent": None}


def test_server_of_1000_tools():
    server = Server(log_level="ERROR")
    for index in range(1000):
        add_tool(server, f"tool_{index}", list[dt.datetime], [NOON])
    listing, result = run_in_process(server, [None, create_call("tool_999")])
    assert len(listing["tools"]) == 1000
    assert result["structuredContent"] == {"result": ["2026-03-01T12:00:00"]}


class Leaf(BaseModel, extra="forbid"):
    type: Literal["leaf"] = "leaf"
    size: float


class Weighed(Leaf):
    grams: str


BRANCHES = [
    create_model(name, type=(Literal[name], name), children=(list["Child"], ...), __module__=__name__)
    for name in "abcdefgh"
]
Part = Annotated[Union[(Leaf, *BRANCHES)], Field(discriminator="type")]
Child = SerializeAsAny[Part]


class Page(BaseModel):
    body: Part


@pytest.mark.parametrize(
    ("leaf", "cause"),
    [
        (Leaf(size=float("nan")), "size' of the result: null, NaN"),
        (Weighed(size=1, grams=SECRET), format_key_path("grams") + "'"),
    ],
)
def test_violation_deep_in_a_recursive_union(leaf, cause):
    for model in (*BRANCHES, Page):
        model.model_rebuild()
    for _ in range(20):
        leaf = BRANCHES[-1](children=[leaf])
    server = Server(log_level="CRITICAL")
    add_tool(server, "page", Page, Page(body=leaf))
    [result] = run_in_process(server, [create_call("page")])
    assert f"'body{'.children.0' * 20}.{cause}" in result["content"][0]["text"]
    assert SECRET not in str(result)


def test_value_that_contains_itself_many_times():
    parent = {"children": []}
    parent["children"] += [{"parent": parent} for _ in range(1000)]
    server = Server(log_level="CRITICAL")
    add_tool(server, "family", dict[str, Any], parent)
    assert "contains itself" in run_in_process(server, [create_call("family")])[0]["content"][0]["text"]


def test_deep_recursive_union():
    server = Server(log_level="ERROR")
    add_tool(server, "deep", Product, create_products(40))
    result = anyio.run(server.call_tool, "deep", {})  # clients' own validators do take exponential time on this
    assert (result[1] if SDK < (2, 0) else result.structured_content) == create_products_json(40)
