"""The server under measurement: `server.py unpatched|shim|limit [lowlevel | sqlmodel | KIND COUNT]`.

`KIND COUNT` registers many tools. `limit` is an unpatched 1.x server that validates no result, which is the most that
faster validation can gain.
"""

import datetime as dt
import functools
import sys
from typing import Any

import jsonschema
import mcp.server
from pydantic import BaseModel, ConfigDict, Field, SecretStr, create_model

if sys.argv[1] == "shim":
    import mcp_shim  # noqa: F401
elif sys.argv[1] == "limit":
    jsonschema.validate = lambda instance, schema: None

server = (getattr(mcp.server, "FastMCP", None) or mcp.server.MCPServer)("benchmark", log_level="ERROR")


class Row(BaseModel):
    id: int
    name: str
    score: float
    note: str | None = None


class Table(BaseModel):
    rows: list[Row]


class Node(BaseModel):
    name: str
    size: int
    children: list[Node] = []


class Tree(BaseModel):
    root: Node


class Wide(BaseModel):
    values: dict[str, float]


class Event(BaseModel):
    at: dt.datetime
    details: dict[str, Any]


class Log(BaseModel):
    events: list[Event]


class One(BaseModel):
    text: str


class Account(Row):
    token: SecretStr


class Accounts(BaseModel):
    rows: list[Account]


class ClosedNode(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: str
    size: int
    children: list[ClosedNode] = []


class ClosedTree(BaseModel):
    root: ClosedNode


class PublicRow(Row, from_attributes=True):
    pass


class PublicTable(BaseModel):
    rows: list[PublicRow]


def create_account_dicts(count):
    return [vars(row) | {"token": "token"} for row in create_rows(count)]


def create_accounts(count):
    return [Account(**vars(row), token="token") for row in create_rows(count)]


def create_rows(count):
    return [Row(id=n, name=f"row {n}", score=n / 7) for n in range(count)]


def create_node(count, cls=Node):
    halves = [(count - 1) // 2, count // 2]
    return cls(name=f"node {count}", size=count, children=[create_node(half, cls) for half in halves if half])


def create_log(count):
    return Log(events=[Event(at=dt.datetime(2026, 3, 1, tzinfo=dt.UTC), details={"n": n}) for n in range(count)])


def add_shape(name, annotation, build):
    built = functools.cache(build)  # the tool itself should cost nothing

    async def tool(count: int):
        return built(count)

    tool.__annotations__["return"] = annotation
    server.add_tool(tool, name=name)


def create_result_model(index, extra_field_count=0):
    """Return a model with a nested one. One in four has a `datetime`, whose schema needs a correction."""
    owner = create_model(f"Owner{index}", login=(str, ...), email=(str | None, None))
    value_type = dt.datetime if index % 4 == 0 else float
    fields = {"id": (int, ...), "name": (str | None, None), "value": (value_type, ...), "tags": (list[str], [])}
    fields |= {f"extra_{n}": (str | None, Field(description=f"Field {n}")) for n in range(extra_field_count)}
    return create_model(f"Result{index}", owner=(owner, ...), **fields)


def add_tools(kind, count):
    """Register `count` tools. Six share each model, which has 20 fields if `large`. If `distinct`, each has its own."""
    for index in range(count):
        if kind == "distinct":
            annotation = create_result_model(index)
        else:
            if index % 10 == 0:
                model = create_result_model(index // 10, 15 if kind == "large" else 0)
            annotations = str, int, dict[str, Any], list[str], model, model, list[model], list[model], model | None
            annotation = (*annotations, model | None)[index % 10]

        async def tool(query: str, limit: int = 10, cursor: str | None = None): ...

        tool.__annotations__["return"] = annotation
        tool.__name__ = f"tool_{index}"
        server.add_tool(tool)


def add_low_level_tool():
    low = server._mcp_server
    arguments = {"type": "object", "properties": {"count": {"type": "integer"}}, "required": ["count"]}

    @low.list_tools()
    async def list_tools():
        return [mcp.Tool(name="row", inputSchema=arguments, outputSchema=Row.model_json_schema())]

    @low.call_tool()
    async def call_tool(name, arguments):
        return {"id": 1, "name": "row", "score": 0.5}


def add_sqlmodel_tools():
    """`sqlmodel` returns public models, and `rows` returns the table's rows in their place."""
    import sqlmodel  # noqa: PLC0415  # it would dwarf the figures for start-up and memory

    class UserPublic(sqlmodel.SQLModel):
        id: int
        name: str

    class User(sqlmodel.SQLModel, table=True):
        id: int = sqlmodel.Field(primary_key=True)
        name: str
        password_hash: str

    def create_users(cls, count):
        return [cls(id=n, name=f"user {n}", password_hash="hash") for n in range(count)]

    add_shape("sqlmodel", list[UserPublic], functools.partial(create_users, UserPublic))
    add_shape("rows", list[UserPublic], functools.partial(create_users, User))


if sys.argv[2:] == ["lowlevel"]:
    add_low_level_tool()
elif sys.argv[2:] == ["sqlmodel"]:
    add_sqlmodel_tools()
elif sys.argv[2:]:
    add_tools(sys.argv[2], int(sys.argv[3]))
else:
    add_shape("one", One, lambda count: One(text="word " * count))
    add_shape("flat", Table, lambda count: Table(rows=create_rows(count)))
    add_shape("deep", Tree, lambda count: Tree(root=create_node(count)))
    add_shape("wide", Wide, lambda count: Wide(values={f"key {n}": n / 7 for n in range(count)}))
    add_shape("list", list[Row], create_rows)
    add_shape("dict", dict[str, Any], lambda count: {"rows": [row.model_dump() for row in create_rows(count)]})
    add_shape("mixed", Log, create_log)
    add_shape("secret", Accounts, lambda count: Accounts(rows=create_accounts(count)))
    add_shape("secrets", list[Account], create_accounts)
    add_shape("dicts", list[Account], create_account_dicts)
    add_shape("page", Accounts, lambda count: {"rows": create_account_dicts(count)})
    add_shape("objects", PublicTable, lambda count: {"rows": create_accounts(count)})
    add_shape("clean", PublicTable, lambda count: {"rows": [row.model_dump() for row in create_rows(count)]})
    add_shape("closed", ClosedTree, lambda count: ClosedTree(root=create_node(count, ClosedNode)))
server.run()
