# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
import inspect as inspect
import json as json
from collections.abc import Callable as Callable
from pathlib import Path as Path
from typing import Any as Any, Literal, type_check_only

import anyio as anyio
import httpx as httpx
import pydantic as pydantic
import pydantic_core as pydantic_core
from mcp.server.fastmcp.resources.base import Resource as Resource
from mcp.types import Annotations as Annotations, Icon as Icon
from pydantic import AnyUrl as AnyUrl, Field as Field, ValidationInfo as ValidationInfo, validate_call as validate_call

@type_check_only
class _KnowsPydantic:
    TYPE_CHECKING_WITH_PYREFLY: Literal[True]

class TextResource(Resource):
    text: str

    async def read(self) -> str: ...
    if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:
        def __init__(
            self,
            *,
            uri: AnyUrl | str,
            name: str | None = ...,
            title: str | None = ...,
            description: str | None = ...,
            mime_type: str = ...,
            icons: list[Icon] | None = ...,
            annotations: Annotations | None = ...,
            meta: dict[str, Any] | None = ...,
            text: str,
        ) -> None: ...

class BinaryResource(Resource):
    data: bytes

    async def read(self) -> bytes: ...
    if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:
        def __init__(
            self,
            *,
            uri: AnyUrl | str,
            name: str | None = ...,
            title: str | None = ...,
            description: str | None = ...,
            mime_type: str = ...,
            icons: list[Icon] | None = ...,
            annotations: Annotations | None = ...,
            meta: dict[str, Any] | None = ...,
            data: bytes,
        ) -> None: ...

class FunctionResource(Resource):
    fn: Callable[[], Any]

    async def read(self) -> str | bytes: ...
    @classmethod
    def from_function(
        cls,
        fn: Callable[..., Any],
        uri: str,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        mime_type: str | None = None,
        icons: list[Icon] | None = None,
        annotations: Annotations | None = None,
        meta: dict[str, Any] | None = None,
    ) -> FunctionResource: ...
    if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:
        def __init__(
            self,
            *,
            uri: AnyUrl | str,
            name: str | None = ...,
            title: str | None = ...,
            description: str | None = ...,
            mime_type: str = ...,
            icons: list[Icon] | None = ...,
            annotations: Annotations | None = ...,
            meta: dict[str, Any] | None = ...,
            fn: Callable[[], Any],
        ) -> None: ...

class FileResource(Resource):
    path: Path
    is_binary: bool = False
    mime_type: str = "text/plain"

    @pydantic.field_validator("path")
    @classmethod
    def validate_absolute_path(cls, path: Path) -> Path: ...
    @pydantic.field_validator("is_binary")
    @classmethod
    def set_binary_from_mime_type(cls, is_binary: bool, info: ValidationInfo) -> bool: ...
    async def read(self) -> str | bytes: ...
    if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:
        def __init__(
            self,
            *,
            uri: AnyUrl | str,
            name: str | None = ...,
            title: str | None = ...,
            description: str | None = ...,
            mime_type: str = ...,
            icons: list[Icon] | None = ...,
            annotations: Annotations | None = ...,
            meta: dict[str, Any] | None = ...,
            path: Path,
            is_binary: bool = ...,
        ) -> None: ...

class HttpResource(Resource):
    url: str
    mime_type: str = "application/json"

    async def read(self) -> str | bytes: ...
    if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:
        def __init__(
            self,
            *,
            uri: AnyUrl | str,
            name: str | None = ...,
            title: str | None = ...,
            description: str | None = ...,
            mime_type: str = ...,
            icons: list[Icon] | None = ...,
            annotations: Annotations | None = ...,
            meta: dict[str, Any] | None = ...,
            url: str,
        ) -> None: ...

class DirectoryResource(Resource):
    path: Path
    recursive: bool = False
    pattern: str | None = None
    mime_type: str = "application/json"

    @pydantic.field_validator("path")
    @classmethod
    def validate_absolute_path(cls, path: Path) -> Path: ...
    def list_files(self) -> list[Path]: ...
    async def read(self) -> str: ...
    if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:
        def __init__(
            self,
            *,
            uri: AnyUrl | str,
            name: str | None = ...,
            title: str | None = ...,
            description: str | None = ...,
            mime_type: str = ...,
            icons: list[Icon] | None = ...,
            annotations: Annotations | None = ...,
            meta: dict[str, Any] | None = ...,
            path: Path,
            recursive: bool = ...,
            pattern: str | None = ...,
        ) -> None: ...
