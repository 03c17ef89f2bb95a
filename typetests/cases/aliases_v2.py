# sdk: >=2
# needs: fit
from typing import assert_type

import mcp_types
from mcp import types as t

hints = t.ToolAnnotations(readOnlyHint=True, destructive_hint=False)  # corrects: *.__init__
assert_type(hints.read_only_hint, bool | None)
assert (hints.read_only_hint, hints.destructive_hint) == (True, False)

tool = mcp_types.Tool(name="a", input_schema={"type": "object"}, outputSchema={}, _meta={"a": 1})
assert (tool.output_schema, tool.meta) == ({}, {"a": 1})
hinted = t.Tool(name="a", input_schema={}, annotations={"readOnlyHint": True, "destructive_hint": False})
assert hinted.annotations == hints
assert t.CallToolResult(content=[], isError=True).is_error

assert t.Tool(name="a", inputSchema={"a": 1}).input_schema == {"a": 1}  # only ty rejects
assert t.ImageContent(data="", mimeType="image/png").mime_type == "image/png"  # only ty rejects
info, offers = t.Implementation(name="a", version="1"), t.ServerCapabilities()
t.InitializeResult(protocolVersion="a", capabilities=offers, server_info=info)  # only ty rejects

# ty and pyrefly accept what pydantic converts.
texts = [t.TextContent(text="a")]
t.CallToolResult(content=texts)  # only mypy pyright zuban reject


class Ranked(t.Tool):
    rank: int = 0


assert Ranked(name="a", input_schema={}, rank=1).rank == 1


def mistakes() -> None:
    t.ToolAnnotations(readonlyHint=True)  # error: mypy pyright zuban
    t.ToolAnnotations(readOnlyHint=[])  # error
    t.Tool(name="a")  # error: mypy pyright ty zuban
    t.Tool(inputSchema={})  # error: mypy pyright ty zuban
    t.Tool(name="a", inputSchema=1)  # error
    t.Tool(name="a", input_schema={}, descripton="")  # error: mypy pyright zuban
    print(tool.inputSchema)  # error
    print(hints.readOnlyHint)  # error
    Ranked(name="a", input_schema={}, rank=[])  # error
