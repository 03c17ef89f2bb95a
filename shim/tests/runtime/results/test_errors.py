"""What the error for a result that cannot be sent says about that result."""

import datetime as dt
from types import SimpleNamespace
from typing import Any

import pandas as pd
import pytest
from pydantic import BaseModel

from fixtures.sample_server import add_tool
from support.clients import create_call, run_in_process
from support.sdk import SDK, Server


class Event(BaseModel):
    closed_at: dt.datetime | None


class GuardedEvent(Event, from_attributes=True):
    pass


class Usage(BaseModel):
    quotas: dict[str, int] = {}
    files: dict[str, Any] = {}


def get_error_text(annotation, value):
    server = Server(log_level="CRITICAL")
    add_tool(server, "tool", annotation, value)
    [result] = run_in_process(server, [create_call("tool")])
    assert result["isError"]
    return result["content"][0]["text"]


@pytest.mark.parametrize(
    ("annotation", "value", "path"),
    [
        (Event, Event(closed_at=pd.NaT), "closed_at"),
        (list[Event], [{"closed_at": None}, {"closed_at": pd.NaT}], "result.1.closed_at"),
        (GuardedEvent, GuardedEvent(closed_at=pd.NaT), "closed_at"),
        (list[GuardedEvent], [SimpleNamespace(closed_at=pd.NaT)], "result.0.closed_at"),
    ],
)
def test_error_names_the_field_of_an_unserializable_value(annotation, value, path):
    assert f"field {path!r} of the result: this NaTType is not serializable" in get_error_text(annotation, value)


@pytest.mark.parametrize(("field", "value"), [("quotas", "many"), ("files", b"\xff")])
def test_error_quotes_a_key_only_where_the_sdk_shows_details(field, value):
    text = get_error_text(Usage, {field: {"ada@example.org": value}})
    assert f"'{field}.{'ada@example.org' if SDK < (2, 1) else '*'}'" in text
