"""Checks the tables of return-values.md against the running SDK."""

import base64
import dataclasses
import datetime as dt
import importlib
import json
import typing
from typing import TypedDict

import anyio
import pytest
from mcp import types
from pydantic import create_model

import mcp_shim
from fixtures.sample_server import add_tool
from support.clients import create_call, get_output_schemas, run_in_process
from support.environments import DOCS_DIRECTORY
from support.sdk import SDK, SERVER_PACKAGE, Server

PAGE = DOCS_DIRECTORY / "return-values.md"
NAMES = dict(vars(types))
for module in (f"{SERVER_PACKAGE}.prompts.base", f"{SERVER_PACKAGE}.resources.types", SERVER_PACKAGE):
    NAMES |= vars(importlib.import_module(module))
NAMES |= {
    "RowModel": create_model("Row", id=(int, ...)),
    "RowDataclass": dataclasses.make_dataclass("Row", [("id", int)]),
}
NAMES |= {"RowTypedDict": TypedDict("Row", {"id": int}), "date": dt.date}


def read_table_rows(heading):
    section = PAGE.read_text().partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    cells = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")]
    assert cells
    return [pytest.param(*row, id=row[0]) for row in cells]


def describe_block(block):
    if "blob" in block:
        return f"blob `{block['blob']}`"
    return "text `{}`".format("".join(block["text"].split())) if "text" in block else block["type"]


def describe_block_loosely(block):
    """Describe `block` without the text of a dump or a repr, which differs between releases."""
    text = block.get("text", "")
    if " object at 0x" in text:
        return "a repr"
    return "a dump" if '"_meta"' in text or '"meta"' in text else describe_block(block)


@pytest.fixture(params=["unpatched", "shim"])
def server(request):
    if request.param == "unpatched":
        mcp_shim.uninstall()
    return Server(log_level="ERROR")


@pytest.mark.parametrize(("value", "older", "newer"), read_table_rows("Prompts"))
def test_prompts(server, value, older, newer):
    server.prompt("prompt")(lambda: eval(value.strip("`"), NAMES))
    messages = anyio.run(server.get_prompt, "prompt").model_dump()["messages"]
    sent = ", ".join(f"{message['role']}: {describe_block_loosely(message['content'])}" for message in messages)
    assert sent == (older if SDK < (2, 1) or newer == "the same" else newer)


@pytest.mark.parametrize(("value", "expected"), read_table_rows("Resources"))
def test_resources(server, value, expected):
    server.resource("a://resource", name="resource")(lambda: eval(value.strip("`"), NAMES))
    [read] = anyio.run(server.read_resource, "a://resource")
    is_binary = isinstance(read.content, bytes)
    block = {"blob": base64.b64encode(read.content).decode()} if is_binary else {"text": read.content}
    assert describe_block_loosely(block) == expected


@pytest.mark.parametrize(("annotation", "value", "content", "expected"), read_table_rows("Tools"))
def test_tools(server, annotation, value, content, expected):
    add_tool(server, "tool", *(eval(code.strip("`"), NAMES) for code in (annotation, value)))
    listing, result = run_in_process(server, [None, create_call("tool")])
    data = result.get("structuredContent")
    assert not result.get("isError")
    assert (", ".join(map(describe_block, result["content"])) or "nothing") == content
    assert (get_output_schemas(listing)["tool"] is None) == (data is None) == (expected == "-")
    if data is not None:
        assert data == json.loads(expected.strip("`"))


def test_content_block_is_repeated_as_structured_content_before_2_1(server):
    add_tool(server, "tool", types.TextContent, types.TextContent(type="text", text="a"))
    [result] = run_in_process(server, [create_call("tool")])
    assert [block["text"] for block in result["content"]] == ["a"]
    assert (result.get("structuredContent") or {}).get("text") == ("a" if SDK < (2, 1) else None)


def test_slots_dataclass_and_typing_dict(server):
    slotted = dataclasses.make_dataclass("Row", [("id", int)], slots=True)
    add_tool(server, "slotted", slotted, slotted(1))
    add_tool(server, "aliased", typing.Dict[str, typing.Any], {"id": 1})  # noqa: UP006
    data = [
        client_name.get("structuredContent")
        for client_name in run_in_process(server, [create_call("slotted"), create_call("aliased")])
    ]
    assert data == [None, {"result": {"id": 1}} if SDK < (2, 4) else {"id": 1}]


@pytest.mark.skipif(SDK >= (2, 0), reason="2.x follows the standard for templates")
def test_template_matching_keeps_percent_encoding():
    template = importlib.import_module(f"{SERVER_PACKAGE}.resources").ResourceTemplate
    assert template.from_function(lambda name: name, "a://b.c/{name}", "a").matches("a://bxc/d%20e") == {
        "name": "d%20e"
    }
