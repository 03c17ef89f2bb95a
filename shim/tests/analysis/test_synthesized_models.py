"""The keys of a returned `TypedDict` that the SDK omits before 2.1. Sending them must not fail a call that works."""

from typing import Annotated, Any, ReadOnly, TypedDict

import pytest

import mcp_shim
from fixtures.sample_server import add_tool
from support.clients import create_call, run_in_process
from support.sdk import SDK, Server

pytestmark = pytest.mark.skipif(SDK >= (2, 1), reason="pydantic itself validates the class")


class ObjectId:
    pass


def call_tool(annotation, value, caplog):
    server = Server(log_level="CRITICAL")
    add_tool(server, "tool", annotation, value)
    _, result = run_in_process(server, [None, create_call("tool")])
    assert not [record for record in caplog.records if record.name == "mcp_shim"]
    return result


@pytest.mark.parametrize(
    ("annotation", "items"),
    [
        (str, {}),
        (float, {"_id": None}),
        (float, {"_id": float("nan")}),
        (str, {"_id": ObjectId()}),
        (Any, {"_id": ObjectId()}),
        (ObjectId, {"_id": ObjectId()}),
    ],
)
def test_absent_invalid_or_unserializable_underscore_key_is_omitted(annotation, items, caplog):
    class Document(TypedDict):
        _id: annotation
        _rev: int
        title: str

    result = call_tool(Document, {"title": "a", "_rev": 1, **items}, caplog)
    assert result["structuredContent"] == {"title": "a", "_rev": 1}
    mcp_shim.uninstall()
    assert call_tool(Document, {"title": "a", "_rev": 1, **items}, caplog)["structuredContent"] == {"title": "a"}


@pytest.mark.parametrize(
    ("extra_items", "value"),
    [(Annotated[ReadOnly[int], "count"], 1), (ReadOnly[Annotated[int, "count"]], 1), (None, None)],
)
def test_extra_items_are_sent(extra_items, value, caplog):
    class Totals(TypedDict, extra_items=extra_items):
        total: int

    assert call_tool(Totals, {"total": 3, "red": value}, caplog)["structuredContent"] == {"total": 3, "red": value}
