# Written by `python tasks.py generate`. Edit mcp-stubs/corrections/ instead.
import abc as abc
from typing import Annotated as Annotated, Any as Any, Literal, type_check_only

from mcp.types import Annotations as Annotations, Icon as Icon
from pydantic import (
    AnyUrl as AnyUrl,
    BaseModel as BaseModel,
    ConfigDict as ConfigDict,
    Field as Field,
    UrlConstraints as UrlConstraints,
    ValidationInfo as ValidationInfo,
    field_validator as field_validator,
)

@type_check_only
class _KnowsPydantic:
    TYPE_CHECKING_WITH_PYREFLY: Literal[True]

class Resource(BaseModel, abc.ABC):
    model_config = ConfigDict(validate_default=True)
    uri: Annotated[AnyUrl, UrlConstraints(host_required=False)]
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
        ) -> None: ...
