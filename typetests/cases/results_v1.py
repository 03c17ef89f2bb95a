# sdk: <2
from typing import TYPE_CHECKING, Any, assert_type

import anyio
from mcp.server.fastmcp import FastMCP
from mcp.server.fastmcp.tools import ToolManager
from mcp.types import CallToolResult, ContentBlock

if TYPE_CHECKING:
    from mcp.server.fastmcp.utilities.func_metadata import ConvertedResult

Converted = CallToolResult | list[ContentBlock] | tuple[list[ContentBlock], dict[str, Any]]


def structured() -> int:
    return 1


def unstructured() -> Any:
    return object()


def own() -> CallToolResult:
    return CallToolResult(content=[])


def shape(result: ConvertedResult) -> str:
    if isinstance(result, CallToolResult):
        assert_type(result, CallToolResult)
        return "own"
    if isinstance(result, tuple):
        _, data = result
        assert_type(data, dict[str, Any])
        return "structured"
    assert_type(result, list[ContentBlock])
    return "unstructured"


class Logged(FastMCP):
    async def call_tool(self, name: str, arguments: dict[str, Any]) -> ConvertedResult:
        return await super().call_tool(name, arguments)


async def main() -> None:
    server, manager = Logged(), ToolManager()
    for name, function in {"structured": structured, "unstructured": unstructured, "own": own}.items():
        server.add_tool(function, structured_output=None if name != "unstructured" else False)
        assert shape(assert_type(await server.call_tool(name, {}), Converted)) == name
    assert_type(await FastMCP[Any].call_tool(server, "own", {}), Converted)  # corrects: FastMCP.call_tool
    tool = manager.add_tool(structured)
    assert_type(tool.fn_metadata.convert_result(1), Converted)  # corrects: FuncMetadata.convert_result
    assert_type(await tool.run({}, convert_result=True), Converted)  # corrects: Tool.run
    assert_type(await tool.run({}, None, True), Converted)
    assert_type(await tool.run({}), Any)
    assert_type(await tool.run({}, convert_result=len(tool.name) == 0), Any)
    assert_type(await manager.call_tool("structured", {}, None, True), Converted)  # corrects: ToolManager.call_tool
    assert_type(await manager.call_tool("structured", {}, convert_result=True), Converted)
    assert_type(await manager.call_tool("structured", {}, convert_result=False), Any)


async def mistakes(server: FastMCP, manager: ToolManager) -> None:
    print((await manager.call_tool("a", {}, convert_result=True)).content)  # error
    if isinstance(result := await server.call_tool("a", {}), tuple):
        print(result[1].text)  # error


anyio.run(main)
