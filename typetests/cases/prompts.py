# sdk: any
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Any, Literal, TypedDict, assert_type

import anyio
from mcp import types as t
from mcp.server.fastmcp import FastMCP
from mcp.server.fastmcp.prompts.base import AssistantMessage, Message, UserMessage

server = FastMCP("cases")
TEXT = t.TextContent(type="text", text="a")


class Turn(TypedDict):
    role: Literal["user", "assistant"]
    content: str


@server.prompt()
def text() -> str:
    return "a"


@server.prompt()
async def message() -> AssistantMessage:
    return AssistantMessage("a")


@server.prompt()
def plain_dict() -> dict[str, str]:
    return {"role": "assistant", "content": "a"}


@server.prompt()
def typed_dict() -> Turn:
    return {"role": "assistant", "content": "a"}


@server.prompt()
async def messages() -> list[Message]:
    return [UserMessage("a"), AssistantMessage(TEXT)]


@server.prompt()
def mixed() -> tuple[str, Turn]:
    return "a", {"role": "assistant", "content": "a"}


@server.prompt()
def sequence() -> Sequence[str | dict[str, Any]]:
    return ["a"]


def protocol_message() -> t.PromptMessage:
    return t.PromptMessage(role="assistant", content=TEXT)


async def protocol_messages() -> list[t.PromptMessage]:
    return [protocol_message()]


def protocol_result() -> t.GetPromptResult:
    return t.GetPromptResult(messages=[protocol_message()])


def nothing() -> None: ...


def number() -> int:
    return 1


def generator() -> Iterable[str]:
    yield "a"


async def async_generator() -> AsyncIterator[str]:
    yield "a"


server.prompt()(protocol_message)  # error  # corrects: FastMCP.prompt MCPServer.prompt
server.prompt()(protocol_messages)  # error
server.prompt()(protocol_result)  # error
server.prompt()(nothing)  # error
server.prompt()(number)  # error
server.prompt()(generator)  # error


def mistakes() -> None:
    server.prompt()(async_generator)  # error


async def sent(name: str) -> list[tuple[str, str]]:
    result: Any = await server.get_prompt(name)
    return [(each.role, each.content.text) for each in result.messages]


async def main() -> None:
    assert_type(text(), str)
    assert_type(await messages(), list[Message])
    for name in ("text", "sequence"):
        assert await sent(name) == [("user", "a")]
    for name in ("message", "plain_dict", "typed_dict"):
        assert await sent(name) == [("assistant", "a")]
    for name in ("messages", "mixed"):
        assert await sent(name) == [("user", "a"), ("assistant", "a")]
    for rejected in "protocol_message protocol_messages protocol_result nothing number generator".split():
        [(role, dump)] = await sent(rejected)
        assert (role, dump != "a") == ("user", True)


anyio.run(main)
