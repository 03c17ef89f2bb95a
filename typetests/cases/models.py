# sdk: any
from collections.abc import Awaitable, Coroutine
from typing import Any, assert_type

from mcp.server.fastmcp.prompts.base import Prompt, PromptArgument
from mcp.server.fastmcp.resources import Resource, ResourceTemplate
from mcp.server.fastmcp.tools import Tool
from mcp.server.fastmcp.utilities.func_metadata import func_metadata


def plain() -> str:
    return "a"


async def once() -> str:
    return "a"


async def twice() -> Coroutine[Any, Any, str]:
    return once()


class Fixed(Resource):
    body: str = "a"

    async def read(self) -> str:
        return self.body


def with_its_own_field(other: Resource) -> Fixed:
    return Fixed(uri=other.uri, name="a", body="b")


meta = func_metadata(plain)
tool = Tool(fn=plain, name="a", description="", parameters={}, fn_metadata=meta, is_async=False)  # corrects: Tool
assert_type(tool.title, str | None)
assert_type(PromptArgument(name="a").description, str | None)  # corrects: PromptArgument
assert_type(Prompt(fn=once, name="a").arguments, list[PromptArgument] | None)  # corrects: Prompt
assert_type(Prompt.from_function(once), Prompt)
assert_type(ResourceTemplate.from_function(plain, "a://b").name, str)


async def mistakes(prompt: Prompt) -> None:
    Prompt.from_function(twice)  # error  # corrects: Prompt.from_function
    prompt.fn = twice  # error  # corrects: Prompt.fn
    Fixed(name="a")  # error  # corrects: Resource.uri
    if isinstance(result := prompt.fn(), Awaitable):
        await result
