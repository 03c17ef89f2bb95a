# What mypy says to users, with the stubs as installed. `conftest.py` sets the variables that name the environments.

- case: tool_keeps_its_signature
  mypy_config: python_executable = $MCP_1
  main: |
    from mcp.server.fastmcp import FastMCP

    @FastMCP().tool()
    def add(a: int, b: int) -> int:
        return a + b

    reveal_type(add)  # N: Revealed type is "def (a: int, b: int) -> int"
    add("1", 2)  # E: Argument 1 to "add" has incompatible type "str"; expected "int"  [arg-type]

- case: unpatched_tool_loses_its_signature
  mypy_config: python_executable = $MCP_1_UNPATCHED
  main: |
    from mcp.server.fastmcp import FastMCP

    @FastMCP().tool()
    def add(a: int, b: int) -> int:
        return a + b

    reveal_type(add)  # N: Revealed type is "def (*Any, **Any) -> Any"
    add("1", 2)

- case: call_tool_override_needs_the_new_annotation
  mypy_config: python_executable = $MCP_1
  regex: yes
  main: |
    from collections.abc import Sequence
    from typing import Any
    from mcp.server.fastmcp import FastMCP
    from mcp.types import ContentBlock

    class Old(FastMCP):
        async def call_tool(self, name: str, arguments: dict[str, Any]) -> Sequence[ContentBlock] | dict[str, Any]:  # E: Return type .* of "call_tool" incompatible with return type .*
            return []

- case: shipped_stubs_work_with_the_pydantic_plugin
  mypy_config: |
    python_executable = $MCP_2
    plugins = pydantic.mypy
  main: |
    from mcp.server.mcpserver.prompts.base import PromptArgument

    PromptArgument(name="a")
    PromptArgument()  # E: Missing named argument "name" for "PromptArgument"  [call-arg]

- case: aliases_work_with_the_pydantic_plugin
  mypy_config: |
    python_executable = $MCP_2_FITTED
    plugins = pydantic.mypy
  regex: yes
  main: |
    from mcp.types import CallToolResult, Tool, ToolAnnotations

    class Ranked(Tool):
        rank: int = 0

    Ranked(name="a", input_schema={}, rank=1)
    CallToolResult(content=[], isError=True)
    tool = Tool(name="a", inputSchema={}, annotations=ToolAnnotations(read_only_hint=True, openWorldHint=False))
    ToolAnnotations(readonlyHint=True)
    ToolAnnotations(readOnlyHint="yes")
    CallToolResult(isError=True)
    tool.inputSchema
  out: |
    main:9: error: Unexpected keyword argument "readonlyHint" .*
    main:9: note: "ToolAnnotations" defined in .*
    main:10: error: Argument "readOnlyHint" .* has incompatible type "str".*
    main:11: error: Missing named argument "content" .*
    main:11: note: "CallToolResult" defined in .*
    main:12: error: "Tool" has no attribute "inputSchema".*

- case: prompt_that_returns_protocol_messages
  mypy_config: python_executable = $MCP_2
  regex: yes
  main: |
    from mcp.server import MCPServer
    from mcp.types import PromptMessage

    @MCPServer().prompt()  # E: Value of type variable "_MustReturn_str_UserMessage_or_AssistantMessage" of function cannot be .*PromptMessage.*
    def review() -> list[PromptMessage]:
        return []

- case: context_has_a_session
  mypy_config: python_executable = $MCP_2
  main: |
    from mcp.server.mcpserver import Context

    def tool(bare: Context) -> None:
        reveal_type(bare.session)  # N: Revealed type is "mcp.server.session.ServerSession"
