# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
import abc as abc
from typing import Any as Any

from mcp_types import Annotations as Annotations, Icon as Icon
from pydantic import (
    BaseModel as BaseModel,
    ConfigDict as ConfigDict,
    Field as Field,
    ValidationInfo as ValidationInfo,
    field_validator as field_validator,
)

class Resource(BaseModel, abc.ABC):
    model_config = ConfigDict(validate_default=True, extra="forbid")
    uri: str
    name: str | None = None
    title: str | None = None
    description: str | None = None
    mime_type: str = "text/plain"
    icons: list[Icon] | None = None
    annotations: Annotations | None = None
    meta: dict[str, Any] | None = None

    @field_validator("name", mode="before")
    @classmethod
    def set_default_name(cls, name: str | None, info: ValidationInfo) -> str: ...
    @abc.abstractmethod
    async def read(self) -> str | bytes: ...
