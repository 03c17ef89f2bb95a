"""The text content of a guarded tool: the SDK's text of the returned value, with hidden values removed or masked."""

import collections
import dataclasses
import datetime as dt
import json
import uuid
from collections.abc import Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple, TypedDict

import pydantic
import pytest
import sqlalchemy
import sqlmodel
from pydantic import AfterValidator, AliasPath, BaseModel, Field, Json, RootModel, SecretStr

import mcp_shim
from fixtures.sample_server import add_tool
from fixtures.samples import SECRET
from support.clients import create_call, run_in_process
from support.sdk import Server

UNPATCHED = object()
MASK, REDACTED = "**********", "<redacted>"
KEY = uuid.UUID(int=1)


class Stock(sqlmodel.SQLModel):
    sku: str = ""
    on_hand: int = 0


class StockRow(sqlmodel.SQLModel, table=True):
    sku: str = sqlmodel.Field(primary_key=True)
    cost: str = SECRET


class DerivedStockRow(Stock, table=True):
    id: int = sqlmodel.Field(default=1, primary_key=True)
    cost: str = SECRET


class RankedStock(Stock):
    rank: int = 1


class Shelf(BaseModel, from_attributes=True):
    label: str = "none"
    stock: Stock | None = None
    details: dict[str, Any] = {}

    @pydantic.computed_field
    @property
    def is_empty(self) -> bool:
        return self.stock is None


class Envelope[T](BaseModel):
    succeeded: bool = True
    value: T | None = None


class Login(BaseModel):
    user: str = ""
    token: SecretStr | None = None
    note: str = Field("", exclude=True)


class RevealingLogin(Login):
    note: str = SECRET


class Aliased(BaseModel, from_attributes=True):
    email: str = Field("", validation_alias="public_email")
    api_key: SecretStr | None = Field(None, alias="apiKey")
    page_size: int = Field(0, serialization_alias="pageSize")


class Nested(BaseModel):
    name: str = ""
    token: SecretStr = Field(validation_alias=AliasPath("auth", "token"))


class Renaming(Login):
    @pydantic.model_validator(mode="before")
    @classmethod
    def rename_keys(cls, data):
        return {"token" if key == "message" else key: value for key, value in data.items()}


class RenamingConstructor(Login):
    def __init__(self, password=None, **fields):
        super().__init__(token=password, **fields)


class Card(BaseModel, from_attributes=True):
    number: str = ""
    holder: str = "nobody"

    @pydantic.model_validator(mode="after")
    def mask_number(self):
        self.number = self.number[:2]
        return self


class Payment(BaseModel, from_attributes=True):
    number: Annotated[str, AfterValidator(lambda number: number[:2])] = ""
    paid_at: Annotated[dt.date, AfterValidator(lambda date: date)] | None = None
    amount: float = 0


class Closed(BaseModel, extra="forbid"):
    size: float = 0


class ClosedWithUnit(Closed):
    unit: str = SECRET


class Stream(BaseModel):
    items: Iterable[Stock]


class Settings(TypedDict, total=False):
    name: str
    token: SecretStr


class Failure(TypedDict):
    error: str


class Pair(NamedTuple):
    name: str
    token: SecretStr


@dataclasses.dataclass
class Session:
    user: str
    token: Annotated[str, Field(exclude=True)] = SECRET
    timeout: float = 30


class Problem(BaseModel):
    error: str


class SkuError(Exception):
    sku = "B"


def create_result_row():
    with sqlalchemy.create_engine("sqlite://").connect() as connection:
        return connection.execute(sqlalchemy.text(f"select 'B' as sku, '{SECRET}' as cost")).one()


ROW = StockRow(sku="B")
ERROR = {"error": "timeout"}
# A return annotation, a returned value, and the JSON of the text. That is a list if there are several blocks.
CASES = {
    # An instance that pydantic does not convert.
    "instance_in_dict": (dict[str, Stock], {"a": Stock(sku="B")}, UNPATCHED),
    "subclass_in_dict": (dict[str, Stock], {"a": RankedStock()}, UNPATCHED),
    "subclass_beside_dict": (list[Stock], [RankedStock(), {"sku": "B"}], UNPATCHED),
    "closed_instance": (list[Closed], [Closed.model_construct(size=3)], UNPATCHED),
    "closed_subclass": (dict[str, Closed], {"a": ClosedWithUnit(size=1)}, {"a": {"size": 1}}),
    "subclass_that_reveals": (
        dict[str, Login],
        {"a": RevealingLogin()},
        {"a": {"user": "", "token": None}},
    ),
    "dataclass_instance": (dict[str, Session], {"a": Session("ada")}, {"a": {"user": "ada", "timeout": 30}}),
    "envelope_without_type_arguments": (Envelope[Stock], Envelope(value=Stock(sku="B")), UNPATCHED),
    "view_of_instances": (list[Login], {1: Login(note=SECRET)}.values(), [{"user": "", "token": None}]),
    # A converted object.
    "partial_row": (Stock, ROW, {"sku": "B"}),
    "result_row": (Stock, create_result_row, {"sku": "B"}),
    "derived_row_in_dict": (dict[str, Stock], {"a": DerivedStockRow()}, {"a": {"sku": "", "on_hand": 0}}),
    "row_in_row": (Shelf, SimpleNamespace(stock=ROW), {"stock": {"sku": "B"}}),
    "computed_field_of_complete_row": (
        Shelf,
        SimpleNamespace(label="a", stock=None, details={}, cost=SECRET),
        {"label": "a", "stock": None, "details": {}, "is_empty": True},
    ),
    "error_in_json_column": (Shelf, SimpleNamespace(stock={"error": SECRET}), {"stock": {"error": REDACTED}}),
    "object_without_fields_in_row": (Shelf, SimpleNamespace(stock=Problem(error=SECRET)), {"stock": {}}),
    "row_without_fields": (Card, ROW, {"number": ""}),
    # An exception, or an object from which no field was read.
    "exception": (list[Stock], [Stock(), SkuError("timeout")], UNPATCHED),
    "nested_error_object": (dict[str, Stock], {"B": Problem(error="timeout")}, UNPATCHED),
    # A `dict` where the annotation allows any.
    "nested_any_dict": (dict[str, Stock | dict[str, Any]], {"B": {"sku": "B", "cause": "timeout"}}, UNPATCHED),
    "any_mapping_in_field": (Envelope[Stock | Mapping[str, object]], {"value": {"sku": "B", "a": 1}}, UNPATCHED),
    # Any other `dict`.
    "partial_dict": (Stock, {"sku": "B"}, UNPATCHED),
    "coerced_value": (Stock, {"on_hand": "3", "sku": "B"}, UNPATCHED),
    "nested_error": (dict[str, Stock], {"B": ERROR}, UNPATCHED),
    "error_in_sequence": (Envelope[Sequence[Stock]], {"value": [{"sku": "B"}, {"cause": "timeout"}]}, UNPATCHED),
    "error_in_root_model": (RootModel[dict[str, Stock]], {"B": ERROR}, UNPATCHED),
    "error_with_shared_key": (Stock, {"sku": "B", "error": "timeout"}, UNPATCHED),
    "error_typed_dict": (list[Settings | Failure], [ERROR, {"name": "a"}], UNPATCHED),
    "error_key_of_complete_row": (
        Stock,
        {"sku": "B", "on_hand": 1, "message": SECRET},
        {"sku": "B", "on_hand": 1, "message": REDACTED},
    ),
    "other_key_beside_error": (Stock, {"sku": "B", "cost": SECRET, **ERROR}, {"sku": "B", "cost": REDACTED, **ERROR}),
    "row_in_error": (Stock, {"row": ROW, **ERROR}, {"row": REDACTED, **ERROR}),
    "rows_deep_in_error": (Stock, {"errors": [{"row": ROW, "code": 1}]}, {"errors": [{"row": REDACTED, "code": 1}]}),
    "secret_and_excluded": (Login, {"token": SECRET, "note": SECRET}, {"token": MASK}),
    "secret_instance": (Login, {"token": SecretStr(SECRET)}, UNPATCHED),
    "other_mapping": (Login, collections.ChainMap({"token": SECRET}), {"token": MASK}),
    "secret_in_typed_dict_union": (Settings | Failure, {"token": SECRET}, {"token": MASK}),
    "secret_in_named_tuple": (dict[str, Pair], {"a": ("ada", SECRET)}, {"a": ["ada", MASK]}),
    "secret_under_field_name": (Aliased, {"api_key": SECRET}, {"api_key": MASK}),
    "serialization_alias": (Aliased, {"pageSize": 7}, UNPATCHED),
    "name_beside_alias": (Aliased, {"public_email": "a", "email": SECRET}, {"public_email": "a", "email": REDACTED}),
    "converted_keys": (dict[uuid.UUID, SecretStr], {KEY.hex: SECRET}, {KEY.hex: MASK}),
    "generator_of_dicts": (Iterable[Stock], lambda: iter([{"sku": "B"}, ERROR]), UNPATCHED),
    "iterable_field": (Stream, {"items": [ROW, ERROR]}, {"items": [{"sku": "B"}, ERROR]}),
    "instance_with_iterable_field": (Stream, lambda: Stream(items=[Stock(sku="B")]), UNPATCHED),
    # A value that cannot be aligned, or that a user-defined function decides.
    "renamed_by_validator": (Renaming, {"user": "ada", "message": SECRET}, {"user": "ada", "token": MASK}),
    "error_that_validator_passes_on": (Renaming, {"user": "ada", **ERROR}, UNPATCHED),
    "renamed_by_constructor": (RenamingConstructor, {"password": SECRET}, {"token": MASK}),
    "alias_path": (Nested, {"auth": {"token": SECRET}}, {"token": MASK}),
    "json_text": (Envelope[Json[Login]], {"value": json.dumps({"token": SECRET})}, {"value": {"token": MASK}}),
    "colliding_keys": (dict[int, Login], {1: {"token": SECRET}, "1": {"user": "ada"}}, {"1": {"user": "ada"}}),
    "set_of_secrets": (Envelope[set[SecretStr]], {"value": [SECRET, SECRET]}, {"value": [MASK]}),
    "masked_by_model_validator": (Card, {"number": SECRET}, {"number": SECRET[:2]}),
    "masked_by_field_validator": (Payment, {"number": SECRET, "amount": "3"}, {"number": SECRET[:2], "amount": "3"}),
    "unchanged_by_field_validator": (Payment, {"paid_at": dt.date(2027, 1, 8), "amount": 3}, UNPATCHED),
}


def call_tool(annotation, value, call_count=1):
    server = Server(log_level="CRITICAL")
    add_tool(server, "tool", annotation, value)
    return run_in_process(server, [create_call("tool")] * call_count)[-1]


@pytest.mark.parametrize(("annotation", "value", "expected"), CASES.values(), ids=CASES)
def test_text_content(annotation, value, expected):
    result = call_tool(annotation, value)
    assert not result["isError"]
    assert SECRET not in json.dumps(result)
    if expected is UNPATCHED:
        mcp_shim.uninstall()
        assert result["content"] == call_tool(annotation, value)["content"]
    else:
        assert [json.loads(block["text"]) for block in result["content"]] == [expected]


def get_warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.name == "mcp_shim"]


def test_first_redaction_logs_the_tool_and_the_classes(caplog):
    values = iter([[Stock()], [ROW], [{"sku": "B", "cost": SECRET}]])
    call_tool(list[Stock], lambda: next(values), call_count=3)
    assert get_warnings(caplog) == ["The text content of tool 'tool' is redacted: it returned StockRow for Stock"]


@dataclasses.dataclass
class Credentials:
    token: SecretStr
    logins: list[Login]


@pytest.mark.parametrize(
    ("annotation", "value"),
    [case[:2] for case in CASES.values() if case[2] is UNPATCHED]
    + [(Credentials, Credentials(SecretStr("a"), [Login()]))],
)
def test_result_without_redaction_logs_nothing(annotation, value, caplog):
    assert not call_tool(annotation, value)["isError"]
    assert get_warnings(caplog) == []
