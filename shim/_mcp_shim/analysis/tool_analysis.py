"""All that the shim and `mcp-shim check` derive from one tool's return type."""

import copy
import json
from collections.abc import Callable
from functools import cached_property
from types import NoneType

from _mcp_shim.analysis.media import should_drop_schema
from _mcp_shim.analysis.output_schemas import OutputSchemas, build_output_schemas
from _mcp_shim.analysis.return_types import ReturnTypeInfo
from _mcp_shim.analysis.simple_types import has_simple_output
from _mcp_shim.compat.protocols import Metadata, Tool
from _mcp_shim.compat.results import OutputCodec
from _mcp_shim.compat.schemas import get_original_output_schema
from _mcp_shim.schema.encoding import encode_json
from _mcp_shim.schema.fast_validator import FastValidator, create_fast_validator
from _mcp_shim.schema.serialization_generator import SerializationSchemaGenerator
from _mcp_shim.schema.traversal import Schema

type ErrorHandler = Callable[[str], None]


class ToolAnalysis:
    """The corrected output schema of a tool, and what is needed to convert its results.

    A step that raises leaves that part of the tool as the SDK has it. `on_error` is then called with the tool's name,
    while the exception is being handled.
    """

    def __init__(self, tool: Tool, on_error: ErrorHandler, generator: type = SerializationSchemaGenerator) -> None:
        self.tool_name = tool.name
        self.metadata = metadata = tool.fn_metadata
        self.original_schema = get_original_output_schema(tool)
        self.has_logged_redaction = False
        self._function = tool.fn
        self._generator = generator
        self._on_error = on_error
        self._derived_schema, self._output_model = metadata.output_schema, metadata.output_model

        self.drops_schema = False
        self.published_schema = self.original_schema
        self._snapshot: Schema | None = None
        # A simple type's schema is published as it is, edited or not, so its analysis can wait for the first call.
        self.is_simple = bool(self._call_safely(has_simple_output, tool.fn, metadata))
        if not self.is_simple and self.schemas:
            self.drops_schema = bool(self._call_safely(should_drop_schema, metadata))
            self.published_schema = None if self.drops_schema else self.schemas.published

    def _call_safely[**P, T](self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        try:
            return function(*args, **kwargs)
        except Exception:  # noqa: BLE001  # a type that the shim cannot analyze must not stop a server
            self._on_error(self.tool_name)
            return None

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        return NoneType, ()  # a pickled or deep-copied tool is analyzed again

    def is_current(self, metadata: Metadata) -> bool:
        """Return False if the output schema or the output model of `metadata` has been replaced."""
        return self._derived_schema is metadata.output_schema and self._output_model is metadata.output_model

    def is_schema_edited(self) -> bool:
        """Return whether a derived schema has been edited in place since it was corrected."""
        return self._snapshot is not None and self.original_schema != self._snapshot

    def to_model_input(self, result: object) -> object:
        return {"result": result} if self.metadata.wrap_output else result

    @cached_property
    def schemas(self) -> OutputSchemas | None:
        """The corrected schemas, or None for a schema that the SDK did not derive, which is published as it is."""
        if self.original_schema is not self._derived_schema:
            return None
        schemas = self._call_safely(build_output_schemas, self._function, self.metadata, self._generator)
        self._snapshot = schemas and self._call_safely(copy.deepcopy, schemas.original)
        return schemas

    @cached_property
    def sent_schemas(self) -> OutputSchemas | None:
        """The corrected schemas, unless the tool sends no structured content."""
        return None if self.drops_schema else self.schemas

    # A listing needs none of the following, so they are computed at the first call.

    @cached_property
    def corrected_metadata(self) -> Metadata:
        return self.schemas.metadata if self.schemas else self.metadata

    @cached_property
    def source_class(self) -> object:
        return self.schemas.source_class if self.schemas else None

    @cached_property
    def encoded_schema(self) -> bytes | None:
        """The JSON of the corrected schema that is published, if there is one."""
        return encode_json(self.sent_schemas.published) if self.sent_schemas else None

    def load_return_type(self) -> bool:
        """Return whether `return_type` is available. It is not if the SDK creates no structured content."""
        if "return_type" in vars(self):
            return True
        has_output = self._derived_schema is not None and self._output_model is not None
        return has_output and self._call_safely(getattr, self, "return_type") is not None

    @cached_property
    def return_type(self) -> ReturnTypeInfo:
        return ReturnTypeInfo(self.metadata, self.corrected_metadata, self.source_class)

    @cached_property
    def codec(self) -> OutputCodec:
        return OutputCodec(self.corrected_metadata)

    @cached_property
    def is_known_valid(self) -> FastValidator:
        """The fast validator of structured content before it is wrapped for a legacy session."""
        return create_fast_validator(self.sent_schemas.modern if self.sent_schemas else {"not": {}})

    @cached_property
    def is_known_valid_as_published(self) -> FastValidator:
        """The fast validator of `encoded_schema`. Every tool with that schema uses it, so no edit may affect it."""
        return create_fast_validator(json.loads(self.encoded_schema or b"false"))
