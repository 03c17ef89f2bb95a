"""The structured content of an explicit `CallToolResult` whose model has a secret or an excluded field."""

import json
from typing import Annotated, Literal

import pydantic
import pytest
import sqlmodel
from mcp.types import CallToolResult
from pydantic import BaseModel, Field, SecretStr

import mcp_shim
from fixtures.sample_server import add_tool
from fixtures.samples import SECRET, create_explicit_result
from support.clients import create_call, run_in_process
from support.sdk import SDK, Server

MASK, REDACTED = "**********", "<redacted>"


class Invoice(BaseModel):
    total: float
    is_paid: bool = Field(False, serialization_alias="isPaid")
    internal_note: str = Field("", exclude=True)

    @pydantic.field_serializer("total")
    def convert_cents(self, total) -> float:
        return total / 100

    @pydantic.computed_field
    @property
    def is_large(self) -> bool:
        return self.total > 1000


class Login(BaseModel):
    kind: Literal["login"] = "login"
    user: str = ""
    token: SecretStr | None = None


class Coupon(BaseModel):
    kind: Literal["coupon"] = "coupon"
    user: str = ""
    token: str


class NewKey(BaseModel):
    key: SecretStr

    @pydantic.field_serializer("key")
    def reveal(self, key) -> str:
        return key.get_secret_value()


class KeyHint(BaseModel):
    key: SecretStr

    @pydantic.field_serializer("key")
    def truncate(self, key) -> str:
        return key.get_secret_value()[:2]


class Versioned(Login):
    @pydantic.model_serializer(mode="wrap")
    def add_version(self, serialize):
        return serialize(self) | {"version": 2}


class LoginRow(sqlmodel.SQLModel, table=True):
    user: str = sqlmodel.Field(primary_key=True)
    password_hash: str = SECRET


def dump_json(model):
    return model.model_dump(mode="json", by_alias=True)


def call_tool(model, structured_content, *, is_error=False):
    server = Server(log_level="CRITICAL")
    add_tool(
        server, "tool", Annotated[CallToolResult, model], create_explicit_result(structured_content, error=is_error)
    )
    [result] = run_in_process(server, [create_call("tool")])
    assert bool(result.get("isError")) == is_error, result
    return result


@pytest.mark.parametrize(
    ("model", "structured_content", "is_error"),
    [
        (Invoice, dump_json(Invoice(total=1999, is_paid=True)), False),
        (list[Invoice], {"result": [dump_json(Invoice(total=1999, is_paid=True))]}, False),
        (Login, dump_json(Login(token=SECRET)), False),
        (Login, {"user": "ada"}, False),
        (Login | Coupon, {"result": dump_json(Coupon(token="SPRING"))}, False),
        (NewKey, dump_json(NewKey(key="revealed on purpose")), False),
        (KeyHint, dump_json(KeyHint(key=SECRET)), False),
        (Versioned, dump_json(Versioned()), False),
        (Login, {"user": "ada", "error": "locked"}, True),
        (Login, {"code": 4}, True),
    ],
)
def test_content_without_hidden_values_is_unchanged(model, structured_content, is_error):
    result = call_tool(model, structured_content, is_error=is_error)
    assert result["structuredContent"] == structured_content
    mcp_shim.uninstall()
    assert call_tool(model, structured_content, is_error=is_error) == result


@pytest.mark.parametrize("is_error", [False, True])
@pytest.mark.parametrize(
    ("model", "structured_content", "expected"),
    [
        (Invoice, {"total": 19.99, "isPaid": True, "internal_note": SECRET}, {"total": 19.99, "isPaid": True}),
        (Login, {"token": SECRET, "hash": SECRET}, {"token": MASK, "hash": REDACTED}),
        (Login, {"error": "exists", "row": LoginRow(user="ada")}, {"error": "exists", "row": REDACTED}),
        (Login | Coupon, {"result": {"kind": "login", "token": SECRET}}, {"result": {"kind": "login", "token": MASK}}),
        (dict[str, list[Login]], {"a": [{"token": SECRET}]}, {"a": [{"token": MASK}]}),
        (KeyHint, {"key": SECRET}, {"key": MASK}),
        (Versioned, {"user": "ada", "version": 2, "hash": SECRET}, {"user": "ada", "version": 2, "hash": REDACTED}),
    ],
)
def test_hidden_values_are_redacted(model, structured_content, expected, is_error):
    assert call_tool(model, structured_content, is_error=is_error)["structuredContent"] == expected


def test_row_in_an_error_is_redacted():
    result = call_tool(list[Login], {"result": [LoginRow(user="ada")]}, is_error=True)
    assert result["structuredContent"] == {"result": [{"user": "ada", "password_hash": REDACTED}]}


@pytest.mark.skipif(SDK < (2, 0), reason="on 1.x, structured content is always a `dict`")
def test_row_as_the_whole_content_is_redacted():
    assert SECRET not in json.dumps(call_tool(Login, LoginRow(user="ada"), is_error=True))
