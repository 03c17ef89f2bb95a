"""The conversion of guarded, unguarded and explicit results, on generated types and values."""

import collections
import dataclasses
import json
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple

import anyio
import pytest
import sqlmodel
from hypothesis import HealthCheck, assume, given, settings, strategies as st
from mcp.types import CallToolResult
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    RootModel,
    SecretStr,
    WrapSerializer,
    create_model,
    model_validator,
)
from pydantic_core import to_json
from typing_extensions import TypedDict  # the other tests use `typing`'s, which is another class

import mcp_shim
from fixtures.sample_server import add_tool
from fixtures.samples import CALL_COUNTS, SECRET, Short, Strict, Stricter, count_calls, create_explicit_result
from fixtures.working_code import Problem
from support.clients import PYTHON_CLIENTS, create_call, get_output_schemas, run_in_process
from support.sdk import SDK
from support.tools import ValueFactory, create_constant, create_value_server

pytestmark = pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300, suppress_health_check=HealthCheck)


class Hidden(BaseModel):
    name: str = "a"
    token: str = Field(exclude=True)


class HiddenKey(TypedDict):
    token: Annotated[str, Field(exclude=True)]


@dataclasses.dataclass
class HiddenAttribute:
    token: Annotated[str, Field(exclude=True)]


class Extended(Short):
    extra: int = 1


class Public(BaseModel, from_attributes=True):
    name: str = "a"


class Private(BaseModel):
    name: str = "a"
    token: str


class PrivateTuple(NamedTuple):
    name: str
    token: str


class Seated(Hidden):
    seats: int = 5


class Renamed(BaseModel):
    total: int = Field(0, serialization_alias="totalCount")


UNGUARDED = [
    *(create_constant(int, value) for value in (1, "2", 2**70, "many")),
    *(create_constant(float, value) for value in (3, 1e30, float("nan"))),
    *(create_constant(str, value) for value in ("", "José", "[]")),
    create_constant(Annotated[float, Field(le=1e30)], 1e30),
    create_constant(Annotated[str, Field(pattern=r"^\w+$")], "José"),
    create_constant(Short, Extended(text="a")),
    create_constant(Short, Short.model_construct(text=5)),
    ValueFactory(Short, lambda: {"text": "a", "undeclared": []}),
    ValueFactory(dict[str, Any], lambda: {"a": [], "b": {"c": None}}),
    ValueFactory(Renamed, lambda: {"totalCount": 57}),
]
# Their tools are guarded, and pydantic has nothing to convert.
UNCONVERTED = [
    create_constant(Hidden, Seated(token=SECRET)),
    create_constant(Public, create_model("Wider", __base__=Public, rank=(float, float("nan")))()),
    create_constant(Public, Public.model_construct(name=5)),
    create_constant(create_model("Key", token=(SecretStr, SecretStr(SECRET))) | None, None),
    ValueFactory(Public, lambda: {"error": "rate limited"}),
    create_constant(Public, Problem(error="rate limited")),
]
PLANTED = [
    create_constant(Annotated[SecretStr, "so that it is a result when returned alone"] | None, SECRET),
    create_constant(SecretStr | None, SecretStr(SECRET)),
    create_constant(Hidden, Hidden(token=SECRET)),
    ValueFactory(Hidden, lambda: {"token": SECRET}),
    ValueFactory(Hidden, lambda: {"token": SECRET, "name": [SECRET]}),
    ValueFactory(HiddenKey, lambda: {"token": SECRET}),
    create_constant(HiddenAttribute, HiddenAttribute(SECRET)),
    create_constant(Strict, Stricter(size=1, unit=SECRET)),
    ValueFactory(Strict, lambda: {"size": 1, "unit": SECRET}),
    create_constant(Public, Private(token=SECRET)),
    create_constant(Public, SimpleNamespace(name="a", token=SECRET)),
    create_constant(Public, PrivateTuple("a", SECRET)),
    ValueFactory(Public, lambda: {"name": "a", "token": SECRET}),
    ValueFactory(list[Public], lambda: [Public(), Private(token=SECRET)]),
    ValueFactory(dict[str, SecretStr], lambda: {SECRET: 1}),
]


@count_calls
def rename_key(cls, data):
    return {"item": data["old"]} if isinstance(data, dict) and "old" in data else data


@count_calls
def rename_key_in_place(cls, data):
    if isinstance(data, dict) and "old" in data:
        data["item"] = data.pop("old")
    return data


@count_calls
def raise_with_value(value):
    raise KeyError(repr(value))


def create_box_model(annotation, before=None, **config):
    validators = {"before": model_validator(mode="before")(classmethod(before))} if before else {}
    return create_model("Box", __config__=ConfigDict(**config), __validators__=validators, item=(annotation, ...))


def create_containers(factory):
    """Return factories of types and values that contain those of `factory`."""
    inner, create_value = factory
    first_only = AfterValidator(count_calls(lambda items: items[:1]))
    lowered = Annotated[str, AfterValidator(count_calls(lambda key: key.lower()))]
    record = dataclasses.make_dataclass("Record", [("item", inner)])
    model = create_box_model(inner)
    return [
        ValueFactory(list[inner], lambda: [create_value(), create_value()]),
        ValueFactory(list[inner], lambda: (create_value(),)),
        ValueFactory(list[inner], lambda: {1: create_value()}.values()),
        ValueFactory(list[inner], lambda: collections.deque([create_value()])),
        ValueFactory(Annotated[list[inner], first_only], lambda: [create_value(), create_value()]),
        ValueFactory(tuple[int, inner], lambda: (1, create_value())),
        ValueFactory(inner | None, create_value),
        ValueFactory(dict[str, inner], lambda: {"a": create_value()}),
        ValueFactory(dict[lowered, inner], lambda: {"Key": create_value()}),
        ValueFactory(
            list[Annotated[inner, WrapSerializer(count_calls(lambda value, write: write(value)))]],
            lambda: [create_value()],
        ),
        ValueFactory(model, lambda: {"item": create_value(), "undeclared": 1}),
        ValueFactory(create_box_model(inner, rename_key), lambda: {"old": create_value()}),
        ValueFactory(create_box_model(inner, rename_key_in_place), lambda: {"old": create_value()}),
        ValueFactory(record, lambda: {"item": create_value()}),
        ValueFactory(TypedDict("Keyed", {"item": list[inner]}), lambda: {"item": [create_value()]}),
    ]


def create_unvalidated_containers(factory):
    """Add a dataclass instance, whose value pydantic does not validate, so that it can contradict its type."""
    record = dataclasses.make_dataclass("Record", [("item", factory.annotation)])
    return [*create_containers(factory), ValueFactory(record, lambda: record(factory.create_value()))]


def create_secret_containers(factory):
    inner, create_value = factory
    return [
        *create_containers(factory),
        ValueFactory(create_box_model(inner, from_attributes=True), lambda: SimpleNamespace(item=create_value())),
        ValueFactory(list[inner], lambda: iter([create_value()])),
        ValueFactory(create_box_model(Iterable[inner]), lambda: {"item": (create_value() for _ in "ab")}),
        ValueFactory(
            create_box_model(Annotated[inner, AfterValidator(lambda value: value)]), lambda: {"item": create_value()}
        ),
        ValueFactory(create_box_model(inner), lambda: {"misnamed": create_value()}),
    ]


def create_unconverted_containers(factory):
    inner, create_value = factory
    model = create_box_model(Annotated[inner, AfterValidator(count_calls(lambda value: value))], from_attributes=True)
    return [
        ValueFactory(list[inner], lambda: [create_value(), create_value()]),
        ValueFactory(list[inner], lambda: (create_value(),)),
        ValueFactory(tuple[str, inner], lambda: ("a", create_value())),
        ValueFactory(inner | None, create_value),
        ValueFactory(model, lambda: model(item=create_value())),
    ]


def create_nested_strategy(leaf_values, create_wrappers):
    return st.recursive(
        st.sampled_from(leaf_values),
        lambda inner: inner.flatmap(lambda factory: st.sampled_from(create_wrappers(factory))),
        max_leaves=4,
    )


def get_converted_result(server):
    """Return the texts and the structured content of a call, or None if it fails."""
    CALL_COUNTS.clear()
    try:
        result = anyio.run(server.call_tool, "tool", {})
    except Exception:
        return None
    content, data = result if SDK < (2, 0) else (result.content, result.structured_content)
    return [block.text for block in content], json.loads(to_json(data, inf_nan_mode="null"))


@SEEDED
@given(
    create_nested_strategy(UNGUARDED, create_unvalidated_containers)
    | create_nested_strategy(UNCONVERTED, create_unconverted_containers)
)
def test_result_with_nothing_to_hide_is_unchanged(factory):
    server = create_value_server(factory)
    mcp_shim.uninstall()
    unpatched, unpatched_call_counts = get_converted_result(server), dict(CALL_COUNTS)
    mcp_shim.install()
    assert get_converted_result(server) == unpatched
    assert unpatched_call_counts == CALL_COUNTS or unpatched is None


def count_blocks(data, returned):
    """Return the SDK's block count: one for each item of a list or tuple, and one for any other value."""
    if not isinstance(returned, list | tuple) or isinstance(data, dict):
        return int(returned is not None)
    items = returned if len(returned) == len(data) else data  # a validator has dropped some
    return sum(map(count_blocks, data, items, strict=True))


@SEEDED
@given(create_nested_strategy(PLANTED, create_secret_containers))
def test_secret_of_a_guarded_tool_is_nowhere_in_the_response(factory):
    server = create_value_server(factory)
    [response] = run_in_process(server, [create_call("tool")])
    assert "thrown" not in response
    assert SECRET not in json.dumps(response)
    if not response["isError"]:
        data = response["structuredContent"]
        expected_count = count_blocks(data["result"], factory.create_value()) if data.keys() == {"result"} else 1
        assert len(response["content"]) == expected_count


@dataclasses.dataclass
class Sized:
    size: int
    unit: str | None = None


# What a tool may give as the structured content of an explicit result, and the type that it declares for that.
EXPLICIT_CONTENTS = [
    create_constant(Short, Short(text="a")),
    create_constant(Short, Extended(text="a")),
    create_constant(Sized, Sized(1)),
    create_constant(Public, Public()),
    ValueFactory(Short, lambda: {"text": "a", "undeclared": 1}),
    create_constant(Short, frozendict(text="a")),
    create_constant(dict[str, int], frozendict(a=1)),
    ValueFactory(dict[str, int], lambda: collections.OrderedDict(a=1)),
    create_constant(RootModel[dict[str, int]], RootModel[dict[str, int]]({"a": 1})),
]


def create_explicit_containers(factory):
    inner, create_value = factory
    model, record = create_box_model(inner), dataclasses.make_dataclass("Record", [("item", inner)])
    return [
        ValueFactory(model, lambda: model(item=create_value())),
        ValueFactory(model, lambda: frozendict(item=create_value())),
        ValueFactory(record, lambda: record(create_value())),
        ValueFactory(dict[str, inner], lambda: {"a": create_value()}),
        ValueFactory(list[inner], lambda: frozendict(result=(create_value(),))),
    ]


def wrap_in_explicit_result(factory, *, error=False):
    def result():
        return create_explicit_result(factory.create_value(), error=error)

    return ValueFactory(Annotated[CallToolResult, factory.annotation], result)


@pytest.mark.skipif(SDK < (2, 0), reason="on 1.x, the structured content of a result is always a `dict`")
@SEEDED
@given(create_nested_strategy(EXPLICIT_CONTENTS, create_explicit_containers), st.sampled_from(PYTHON_CLIENTS))
def test_explicit_result_that_works_is_unchanged(factory, client):
    server = create_value_server(wrap_in_explicit_result(factory))
    mcp_shim.uninstall()
    [unpatched] = run_in_process(server, [create_call("tool")], client)
    mcp_shim.install()
    assume(unpatched.get("structuredContent") and not unpatched.get("isError"))
    assert run_in_process(server, [create_call("tool")], client) == [unpatched]


@pytest.mark.skipif(SDK < (2, 0), reason="on 1.x, the structured content of a result is always a `dict`")
@pytest.mark.parametrize("data", [Problem(error="gone"), frozendict(error="gone")], ids=["model", "frozendict"])
def test_explicit_error_is_not_validated_as_the_model(data):
    model = create_model("Key", __base__=Public, token=(SecretStr | None, None))
    [result] = run_in_process(
        create_value_server(wrap_in_explicit_result(create_constant(model, data), error=True)), [create_call("tool")]
    )
    assert result["structuredContent"] == {"error": "gone"}


@pytest.mark.parametrize("error", [{"error": "gone"}, Problem(error="gone")], ids=["dict", "model"])
def test_error_among_rows_keeps_its_text(error):
    texts, _ = get_converted_result(create_value_server(create_constant(list[Public], [Private(token=SECRET), error])))
    assert list(map(json.loads, texts)) == [{"name": "a"}, {"error": "gone"}]


def test_row_that_a_validator_reorders_is_redacted():
    rank = create_model("Rank", __config__=ConfigDict(from_attributes=True), rank=(int, ...))
    factory = create_constant(
        Annotated[list[rank | Public], AfterValidator(lambda rows: rows[::-1])], [Private(token=SECRET), {"rank": 1}]
    )
    texts, _ = get_converted_result(create_value_server(factory))
    assert list(map(json.loads, texts)) == [{"rank": 1}, {"name": "a"}]


@pytest.mark.parametrize("row", [{"login": "ada", "token": SECRET}, ("ada", SECRET)], ids=["dict", "tuple"])
@pytest.mark.skipif(SDK >= (2, 1), reason="the SDK does not call `model_validate`")
def test_row_that_an_overridden_model_validate_reads_is_redacted(row):
    class Member(Public):
        @classmethod
        def model_validate(cls, value, **options):
            return cls(name=value["login" if isinstance(value, dict) else 0])

    [text], data = get_converted_result(create_value_server(create_constant(Member, row)))
    assert json.loads(text) == data == {"name": "ada"}


def test_iterator_in_a_declared_dict_is_sent():
    _, data = get_converted_result(
        create_value_server(ValueFactory(dict[str, Any] | Public, lambda: {"items": iter([3])}))
    )
    assert data == {"result": {"items": [3]}}


@pytest.mark.skipif(SDK >= (2, 1), reason="pydantic itself validates the class, and rejects the value")
@pytest.mark.parametrize(
    ("items", "value", "sent"),
    [(int, "a", {}), (Any, object(), {}), (float, float("nan"), {"odd": None})],
    ids=["invalid", "unserializable", "nan"],
)
def test_no_extra_item_fails_a_call_that_works(items, value, sent):
    class Totals(TypedDict, extra_items=items):
        total: int

    server = create_value_server(create_constant(Totals, {"total": 3, "red": 1, "odd": value}))
    add_tool(server, "wrong", Totals, {"total": "many", "odd": value})
    _, result, wrong = run_in_process(server, [None, create_call("tool"), create_call("wrong")])
    assert result["structuredContent"] == {"total": 3, "red": 1} | sent
    assert wrong["isError"]
    mcp_shim.uninstall()
    assert run_in_process(server, [create_call("tool")])[0]["structuredContent"] == {"total": 3}


def test_exception_of_a_validator_does_not_quote_a_secret():
    annotation = create_box_model(SecretStr, lambda cls, data: raise_with_value(data))
    [response] = run_in_process(
        create_value_server(create_constant(annotation, {"item": SECRET})), [create_call("tool")]
    )
    assert response["content"][0]["text"].endswith("cannot send the result: KeyError was raised")


def test_row_returned_for_a_public_sqlmodel_shows_only_its_public_fields():
    class HeroBase(sqlmodel.SQLModel):
        name: str

    class Hero(HeroBase, table=True):
        id: int | None = sqlmodel.Field(default=None, primary_key=True)
        password_hash: str

    class HeroPublic(HeroBase):
        id: int

    hero, public = Hero(id=1, name="a", password_hash=SECRET), {"name": "a", "id": 1}
    server = create_value_server(create_constant(HeroPublic, hero))
    add_tool(server, "page", create_model("Page", heroes=(list[HeroPublic], ...)), {"heroes": [hero]})
    add_tool(server, "row", Hero, hero)
    steps = [create_call("tool"), create_call("page"), create_call("row")]
    *filtered, row = run_in_process(server, steps)
    assert [json.loads(item["content"][0]["text"]) for item in filtered] == [public, {"heroes": [public]}]
    mcp_shim.uninstall()
    *unpatched, unpatched_row = run_in_process(server, steps)
    assert all(SECRET in result["content"][0]["text"] for result in unpatched)
    assert [item["structuredContent"] for item in filtered] == [result["structuredContent"] for result in unpatched]
    assert row == unpatched_row


def test_row_of_a_subclass_is_safe_once_it_is_converted():
    class Account(sqlmodel.SQLModel):
        name: str

    class AccountRow(Account, table=True):
        id: int | None = sqlmodel.Field(default=None, primary_key=True)
        password_hash: str

    row = AccountRow(name="a", password_hash=SECRET)
    assert (SECRET in str(get_converted_result(create_value_server(create_constant(Account, row))))) == (SDK >= (2, 1))
    mcp_shim.uninstall()
    assert SECRET in str(get_converted_result(create_value_server(create_constant(Account, row))))
    assert SECRET not in str(
        get_converted_result(create_value_server(create_constant(Account, Account.model_validate(row))))
    )


def test_from_attributes_adds_no_schema_validation():
    factory = create_constant(create_box_model(float, from_attributes=True), SimpleNamespace(item=float("nan")))
    [text], data = get_converted_result(create_value_server(factory))
    assert ("".join(text.split()), data) == ('{"item":NaN}', {"item": None})


def test_closed_public_sqlmodel_hides_the_columns_of_a_row():
    class UserPublic(sqlmodel.SQLModel):
        model_config = ConfigDict(extra="forbid")
        name: str

    class User(UserPublic, table=True):
        id: int | None = sqlmodel.Field(default=None, primary_key=True)
        password_hash: str

    user = User(id=1, name="a", password_hash=SECRET)
    server = create_value_server(create_constant(UserPublic, user))
    add_tool(server, "many", list[UserPublic], [user])
    _, one, many = results = run_in_process(server, [None, create_call("tool"), create_call("many")])
    assert SECRET not in json.dumps(results)
    assert many["structuredContent"] == {"result": [{"name": "a"}]}
    assert one["isError"] or one["structuredContent"] == {"name": "a"}


def test_sqlmodel_keeps_its_required_fields():
    class Hero(sqlmodel.SQLModel):
        name: str

    server = create_value_server(create_constant(Hero, Hero(name="a")))
    add_tool(server, "expired", Hero, Hero.model_construct())
    steps = [None, create_call("tool"), create_call("expired")]
    listing, _, expired = patched = run_in_process(server, steps)
    assert get_output_schemas(listing)["tool"]["required"] == ["name"]
    assert "thrown" in expired or expired["isError"]
    mcp_shim.uninstall()
    assert patched[:2] == run_in_process(server, steps)[:2]
