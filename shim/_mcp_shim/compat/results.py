"""How the installed SDK release converts and represents a tool's result."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from _mcp_shim.compat import features, symbols
from _mcp_shim.compat.protocols import Content, ConvertedResult, Metadata
from _mcp_shim.compat.schemas import get_output_adapter

_STRUCTURED_CONTENT_ATTRIBUTE = "structuredContent" if symbols.IS_V1 else "structured_content"
_IS_ERROR_ATTRIBUTE = "isError" if symbols.IS_V1 else "is_error"

convert_to_content: Callable[[object], Content] = symbols.conversion_module._convert_to_content
TEXT_INDENT = 2 if "\n" in vars(convert_to_content({"a": 1})[0])["text"] else None  # None from 2.4

# The message of either class reaches the client. The SDK also logs the first as a defect of the server.
ToolError: Any = getattr(
    symbols.exceptions_module, "UnexpectedToolError" if features.HIDES_ERROR_DETAILS else "ToolError"
)


class OutputCodec:
    """Validates and serializes the values of one output model, as the installed release does."""

    def __init__(self, metadata: Metadata) -> None:
        self._model = metadata.output_model
        self._adapter: Any = get_output_adapter(metadata) if features.USES_TYPE_ADAPTERS else None

    def validate(self, value: object) -> Any:
        if features.USES_TYPE_ADAPTERS:
            return self._adapter.validate_python(value, by_alias=True, by_name=True)
        return self._model.model_validate(value)

    def serialize(self, validated: object) -> Any:
        """Return the structured content of the value `validated`."""
        if isinstance(validated, BaseModel):
            return validated.model_dump(mode="json", by_alias=True)
        return self._adapter.dump_python(validated, mode="json", by_alias=True)


def create_result(content: Content, structured_content: object) -> ConvertedResult:
    if symbols.IS_V1:
        return content, structured_content
    result: BaseModel = symbols.CALL_TOOL_RESULT(content=content, structured_content=structured_content)
    return result


def create_unstructured_result(content: Content) -> ConvertedResult:
    if symbols.IS_V1:
        return list(content)
    result: BaseModel = symbols.CALL_TOOL_RESULT(content=content)
    return result


def split_result(result: Any) -> tuple[Content, Any]:
    """Return the content and the structured content of a converted result."""
    cls = result.__class__
    if cls is tuple:
        return result[0], result[1]
    if cls is list:  # from a 1.x tool without an output schema
        return result, None
    return result.content, getattr(result, _STRUCTURED_CONTENT_ATTRIBUTE)


def copy_result(result: ConvertedResult, content: Content, structured_content: object) -> ConvertedResult:
    """Return a copy of `result` with other content and structured content."""
    if not isinstance(result, BaseModel):
        return content, structured_content
    return result.model_copy(update={"content": content, _STRUCTURED_CONTENT_ATTRIBUTE: structured_content})


def is_error_result(result: object) -> bool:
    return getattr(result, _IS_ERROR_ATTRIBUTE, False)
