# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
import inspect as inspect
import json as json
import logging
from collections.abc import Awaitable as Awaitable, Callable as Callable, Sequence as Sequence
from itertools import chain as chain
from types import GenericAlias as GenericAlias
from typing import (
    Annotated as Annotated,
    Any as Any,
    TypeAlias,
    cast as cast,
    get_args as get_args,
    get_origin as get_origin,
    get_type_hints as get_type_hints,
)

import pydantic_core as pydantic_core
from mcp.server.fastmcp.exceptions import InvalidSignature as InvalidSignature
from mcp.server.fastmcp.utilities.logging import get_logger as get_logger
from mcp.server.fastmcp.utilities.types import Audio as Audio, Image as Image
from mcp.types import CallToolResult as CallToolResult, ContentBlock as ContentBlock, TextContent as TextContent
from pydantic import (
    BaseModel as BaseModel,
    ConfigDict as ConfigDict,
    Field as Field,
    PydanticUserError as PydanticUserError,
    RootModel as RootModel,
    WithJsonSchema as WithJsonSchema,
    create_model as create_model,
)
from pydantic.fields import FieldInfo as FieldInfo
from pydantic.json_schema import (
    GenerateJsonSchema as GenerateJsonSchema,
    JsonSchemaWarningKind as JsonSchemaWarningKind,
)
from typing_extensions import is_typeddict as is_typeddict
from typing_inspection.introspection import (
    UNKNOWN as UNKNOWN,
    AnnotationSource as AnnotationSource,
    ForbiddenQualifier as ForbiddenQualifier,
    inspect_annotation as inspect_annotation,
    is_union_origin as is_union_origin,
)

logger: logging.Logger
ConvertedResult: TypeAlias = CallToolResult | list[ContentBlock] | tuple[list[ContentBlock], dict[str, Any]]

class StrictJsonSchema(GenerateJsonSchema):
    def emit_warning(self, kind: JsonSchemaWarningKind, detail: str) -> None: ...

_LOCAL_DEFS_PREFIX = "#/$defs/"

def _inline_root_ref(schema: dict[str, Any]) -> dict[str, Any]: ...

class ArgModelBase(BaseModel):
    def model_dump_one_level(self) -> dict[str, Any]: ...
    model_config = ConfigDict(arbitrary_types_allowed=True)

class FuncMetadata(BaseModel):
    arg_model: Annotated[type[ArgModelBase], WithJsonSchema(None)]
    output_schema: dict[str, Any] | None = None
    output_model: Annotated[type[BaseModel], WithJsonSchema(None)] | None = None
    wrap_output: bool = False

    async def call_fn_with_arg_validation(
        self,
        fn: Callable[..., Any | Awaitable[Any]],
        fn_is_async: bool,
        arguments_to_validate: dict[str, Any],
        arguments_to_pass_directly: dict[str, Any] | None,
    ) -> Any: ...
    def convert_result(self, result: Any) -> ConvertedResult: ...
    def pre_parse_json(self, data: dict[str, Any]) -> dict[str, Any]: ...
    model_config = ConfigDict(arbitrary_types_allowed=True)

def func_metadata(
    func: Callable[..., Any], skip_names: Sequence[str] = (), structured_output: bool | None = None
) -> FuncMetadata: ...
def _try_create_model_and_schema(
    original_annotation: Any, type_expr: Any, func_name: str
) -> tuple[type[BaseModel] | None, dict[str, Any] | None, bool]: ...

_no_default = object()

def _create_model_from_class(cls: type[Any], type_hints: dict[str, Any]) -> type[BaseModel]: ...
def _create_model_from_typeddict(td_type: type[Any]) -> type[BaseModel]: ...
def _create_wrapped_model(func_name: str, annotation: Any) -> type[BaseModel]: ...
def _create_dict_model(func_name: str, dict_annotation: Any) -> type[BaseModel]: ...
def _convert_to_content(result: Any) -> Sequence[ContentBlock]: ...
