"""The attributes of the SDK's objects that the shim uses on every release."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from pydantic import BaseModel

from _mcp_shim.schema.traversal import Schema


class Metadata(Protocol):
    """The SDK's `FuncMetadata`, which validates a tool's arguments and converts its results."""

    arg_model: type[BaseModel]
    output_model: Any  # a model or, from 2.1, any type
    output_schema: Schema | None
    wrap_output: bool

    def model_copy(self, *, update: dict[str, Any]) -> Metadata: ...


class Tool(Protocol):
    name: str
    fn: Callable[..., object]
    fn_metadata: Metadata


type Content = Sequence[BaseModel]
# A `CallToolResult` or, on 1.x, the content alone or paired with the structured content.
type ConvertedResult = BaseModel | tuple[Content, Any] | list[BaseModel]
type ConvertResult = Callable[[Metadata, object], ConvertedResult]
