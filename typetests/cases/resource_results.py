# sdk: any
import enum
import json
import re
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from ipaddress import IPv4Address, IPv6Address
from pathlib import PurePosixPath
from typing import Any, TypedDict, assert_type
from uuid import UUID

import anyio
from mcp.server.fastmcp import FastMCP, Image
from mcp.server.fastmcp.resources import TextResource
from pydantic import AnyUrl, BaseModel

server = FastMCP("cases")


class Model(BaseModel):
    a: int


class Keys(TypedDict):
    a: int


@dataclass
class Record:
    a: int


class Colour(enum.Enum):
    RED = "red"


@server.resource("a://text/{name}")
async def text(name: str) -> str:
    return name


@server.resource("a://binary")
def binary() -> bytes:
    return b"a"


@server.resource("a://other")
def other() -> TextResource:
    return TextResource.model_validate({"uri": "a://b", "text": "b"})


@server.resource("a://record/{index}")
def record(index: int) -> Model | Keys | Record | dict[str, int]:
    records: list[Model | Keys | Record | dict[str, int]] = [Model(a=1), Keys(a=1), Record(1), {"a": 1}]
    return records[index]


@server.resource("a://items/{index}")
def items(index: int) -> Iterable[int]:
    containers: list[Iterable[int]] = [[1], (1,), {1}, iter([1])]
    return containers[index]


Number = float | complex | Decimal | Fraction
Moment = date | time | timedelta
Address = UUID | PurePosixPath | AnyUrl | IPv4Address | IPv6Address
SCALARS: list[tuple[Number | Moment | Address | re.Pattern[str] | Colour | None, object]] = [
    (None, None),
    (True, True),
    (1.5, 1.5),
    (Decimal("1.5"), "1.5"),
    (Fraction(1, 2), "1/2"),
    (1j, "1j"),
    (date.min, "0001-01-01"),
    (time.min, "00:00:00"),
    (timedelta(seconds=1), "PT1S"),
    (UUID(int=0), str(UUID(int=0))),
    (PurePosixPath("a/b"), "a/b"),
    (AnyUrl("a://b"), "a://b"),
    (IPv4Address(0), "0.0.0.0"),
    (IPv6Address(0), "::"),
    (re.compile("a"), "a"),
    (Colour.RED, "red"),
]


@server.resource("a://scalar/{index}")
def scalar(index: int) -> Number | Moment | Address | re.Pattern[str] | Colour | None:
    return SCALARS[index][0]


def image() -> Image:
    return Image(data=b"a", format="png")


async def awaited_image() -> Image:
    return image()


async def async_generator() -> AsyncIterator[str]:
    yield "a"


server.resource("a://image")(image)  # error  # corrects: FastMCP.resource MCPServer.resource
server.resource("a://awaited_image")(awaited_image)  # error
server.resource("a://async_generator")(async_generator)  # error


async def read(path: str) -> Any:
    contents: Any = await server.read_resource(f"a://{path}")
    return contents[0].content


async def main() -> None:
    assert_type(await text("a"), str)
    assert [await read(path) for path in ("text/a", "binary", "other")] == ["a", b"a", "b"]
    for index in range(4):
        assert json.loads(await read(f"record/{index}")) == {"a": 1}
        assert json.loads(await read(f"items/{index}")) == [1]
    for index, (_, written) in enumerate(SCALARS):
        assert json.loads(await read(f"scalar/{index}")) == written
    for rejected in ("image", "awaited_image", "async_generator"):
        assert " at 0x" in await read(rejected)


anyio.run(main)
