"""A tool's arguments, side by side with the unpatched SDK."""

import functools
import json
from typing import Annotated, NamedTuple, NewType

import jsonschema
import pytest
from pydantic import BaseModel, BeforeValidator, Field

import mcp_shim
from fixtures.samples import Short
from support.clients import create_call, run_in_process
from support.sdk import SDK, Server
from support.tools import create_echo_tool, get_text, run_unpatched_and_patched


class Corner(NamedTuple):
    x: int
    y: int


class Box(BaseModel):
    corners: list[tuple[int, int]]


TEXTS = ['{"a": 1}', "[1]", "[]", "1" * 5000]


@pytest.mark.parametrize(
    "annotation",
    [str, str | None, str | int, Annotated[str, Field(min_length=1)] | None, NewType("Note", str) | None],
    ids=str,
)
def test_string_argument_is_not_decoded(annotation):
    _, patched = run_unpatched_and_patched(
        create_echo_tool(annotation), *(create_call("tool", value=sent_text) for sent_text in TEXTS)
    )
    assert list(map(get_text, patched)) == list(map(repr, TEXTS))


@pytest.mark.parametrize(
    ("annotation", "sent"),
    [
        (str | None, "null"),
        (str | None, " null\n"),
        (str | None, "true"),
        (str | int, "5"),
        (list[int], "[1]"),
        (str | list[int], "[1]"),
        (Short | None, '{"text": "a"}'),
        (Annotated[str | None, BeforeValidator(json.dumps)], '{"a":1}'),
    ],
    ids=str,
)
def test_call_that_works_is_the_same(annotation, sent):
    unpatched, patched = run_unpatched_and_patched(create_echo_tool(annotation), create_call("tool", value=sent))
    assert not unpatched[0].get("isError")
    assert patched == unpatched


def ship(origin: Annotated[str, Field(alias="from")], schema: str = "a"):
    return origin + schema


async def ship_later(origin: Annotated[str, Field(alias="from")]):
    return origin + "a"


@pytest.mark.parametrize("function", [ship, ship_later])
def test_alias_reaches_its_parameter(function):
    unpatched, patched = run_unpatched_and_patched(function, create_call("tool", **{"from": "dock"}))
    assert get_text(patched[0]) == "docka"
    assert bool(unpatched[0].get("isError")) == (SDK < (2, 4))


def test_function_that_takes_the_alias_itself_still_gets_it():
    @functools.wraps(ship)
    def translating(**arguments):
        return str(sorted(arguments))

    unpatched, patched = run_unpatched_and_patched(translating, create_call("tool", **{"from": "dock"}))
    assert patched == unpatched


@pytest.mark.parametrize("annotation", [tuple[int, int], Corner, Box, dict[str, tuple[int, int] | None]], ids=str)
def test_every_array_has_items_and_allows_the_same(annotation):
    unpatched, patched = (
        listing[0]["tools"][0]["inputSchema"]
        for listing in run_unpatched_and_patched(create_echo_tool(annotation), None)
    )
    assert (
        json.dumps(patched).count('"items"')
        == json.dumps(patched).count('"array"')
        > json.dumps(unpatched).count('"items"')
    )
    for pair in ([1, 2], [1], [1, 2, 3], [1, "a"]):
        for value in (pair, {"corners": [pair]}, {"a": pair}):
            for dialect in (jsonschema.Draft202012Validator, jsonschema.Draft7Validator):
                assert dialect(patched).is_valid({"value": value}) == dialect(unpatched).is_valid({"value": value})


def test_hand_built_input_schema_is_untouched():
    server, schema = Server(), {"type": "object", "properties": {"value": {"type": "array"}}}
    server.add_tool(create_echo_tool(tuple[int, int]))
    server._tool_manager.get_tool("echo").parameters = schema
    assert run_in_process(server, [None])[0]["tools"][0]["inputSchema"]["properties"] == {"value": {"type": "array"}}


def test_unknown_argument_handling_disables_only_its_own_patch(monkeypatch):
    mcp_shim.uninstall()
    tool = type(Server()._tool_manager.add_tool(ship_later))
    monkeypatch.delitem(tool.model_fields, "parameters")
    mcp_shim.install()
    assert (mcp_shim.status()["inputs"], mcp_shim.status()["results"]) == ("unsupported", "applied")
