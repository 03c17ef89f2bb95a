# sdk: <2
from pathlib import Path
from typing import assert_type

import anyio
from mcp.server.fastmcp import resources as r
from mcp.server.fastmcp.server import MCPTool, ToolManager
from pydantic import AnyUrl

assert_type(ToolManager(), ToolManager)
assert_type(MCPTool(name="a", inputSchema={}).name, str)

text = r.TextResource(uri="a://b", text="c")  # corrects: *.__init__(AnyHttpUrl)
r.BinaryResource(uri="a://b", data=b"")
r.FunctionResource(uri="a://b", fn=str)
r.FileResource(uri="a://b", path=Path.cwd())
r.HttpResource(uri="a://b", url="a")
r.DirectoryResource(uri="a://b", path=Path.cwd())
assert_type(text.uri, AnyUrl)

t = r.ResourceTemplate(uri_template="{a}", name="", description="", fn=str, parameters={})  # corrects: ResourceTemplate
assert_type(t.matches("b"), dict[str, str] | None)  # corrects: ResourceTemplate.matches


async def main() -> None:
    manager = r.ResourceManager()
    manager.add_resource(text)
    assert_type(await manager.get_resource("a://b"), r.Resource)  # corrects: ResourceManager.get_resource


def mistakes() -> None:
    r.TextResource(uri=1, text="c")  # error: mypy pyright zuban
    r.TextResource(uri="a://b")  # error


anyio.run(main)
