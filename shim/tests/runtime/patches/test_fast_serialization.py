"""A 1.x message has the same JSON with the `fast-serialization` patch."""

import datetime as dt
import json

import pytest
from hypothesis import given, strategies as st
from mcp import types
from pydantic_core import PydanticSerializationError

import mcp_shim
from fixtures.strategies import QUICK
from support.sdk import SDK

pytestmark = pytest.mark.skipif(SDK >= (2, 0), reason="2.x has no model around a message")

OPTIONS = {"by_alias": True, "exclude_none": True}
SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.text(),
    st.sampled_from([2**200, "\ud800", dt.date(2026, 3, 1), (1,), types.TextContent(type="text", text="a"), len]),
)
VALUES = st.recursive(SCALARS, lambda items: st.lists(items) | st.dictionaries(st.text(), items), max_leaves=6)


def encode_message(root):
    """Return the JSON that a transport sends for `root`, or the class of the error."""
    try:
        return types.JSONRPCMessage(root).model_dump_json(**OPTIONS)
    except Exception as error:
        return type(error)


def encode_unpatched_and_patched(root):
    mcp_shim.install()
    patched = encode_message(root)
    mcp_shim.uninstall()
    return encode_message(root), patched


@pytest.mark.filterwarnings("ignore")
@QUICK
@given(VALUES, st.sampled_from([1, "1"]))
def test_response_has_the_json_of_the_unpatched_sdk(value, request_id):
    response = types.JSONRPCResponse(jsonrpc="2.0", id=request_id, result={"value": value}, trace=value)
    unpatched, patched = encode_unpatched_and_patched(response)
    assert patched == unpatched


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("depth", range(245, 260))
def test_deep_response_is_encoded_if_the_unpatched_sdk_encodes_it(depth):
    result = {}
    for _ in range(depth):
        result = {"child": result}
    unpatched, patched = encode_unpatched_and_patched(types.JSONRPCResponse(jsonrpc="2.0", id=1, result=result))
    assert patched == unpatched or (unpatched is PydanticSerializationError and json.loads(patched)["result"] == result)


def test_other_message_is_unchanged():
    unpatched, patched = encode_unpatched_and_patched(types.JSONRPCNotification(jsonrpc="2.0", method="ping"))
    assert patched == unpatched == '{"method":"ping","jsonrpc":"2.0"}'


def test_response_is_not_serialized_as_a_union(monkeypatch):
    response = types.JSONRPCResponse(jsonrpc="2.0", id=1, result={})
    monkeypatch.setattr(types.JSONRPCMessage, "__pydantic_serializer__", None)
    assert encode_unpatched_and_patched(response) == (AttributeError, '{"jsonrpc":"2.0","id":1,"result":{}}')
