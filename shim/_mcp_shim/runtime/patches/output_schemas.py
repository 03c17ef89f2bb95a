"""Publishes corrected output schemas, and registers tools whose return type has an alias or an `Image`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Union, cast

from pydantic import PydanticSchemaGenerationError

from _mcp_shim.analysis.aliases import is_aliased_explicit_result
from _mcp_shim.analysis.media import can_return, mark_explicitly_structured
from _mcp_shim.compat import symbols
from _mcp_shim.compat.protocols import Metadata, Tool
from _mcp_shim.compat.schemas import get_return_annotation, get_signature
from _mcp_shim.introspection.annotations import UnionMember, iter_union_members, may_have_alias
from _mcp_shim.runtime.cache import analyze_tool, get_tool_analysis
from _mcp_shim.runtime.monkeypatch import Function, Patch, create_getter_patch, create_wrapper_patch
from _mcp_shim.schema.traversal import Schema


def create_patch() -> Patch:
    return Patch(
        [
            create_wrapper_patch(symbols.tools_module, "func_metadata", _create_metadata),
            create_getter_patch(symbols.tools_module.Tool, "output_schema", _get_published_schema),
        ]
    )


def _get_published_schema(tool: Tool) -> Schema | None:
    """Return the schema to list. Edits are detected here, because a call follows the schema that was last listed."""
    analysis = get_tool_analysis(tool)
    return (analyze_tool(tool) if analysis.is_schema_edited() else analysis).published_schema


def _create_metadata(original: Function, func: Function, *args: Any, **kwargs: Any) -> Metadata:
    def call_original(function: Function, **overrides: object) -> Metadata:
        metadata: Metadata = original(function, *args, **kwargs | overrides)
        return metadata

    structured_output: bool | None = kwargs.get("structured_output")
    if structured_output is False:
        return call_original(func)
    metadata = _create_structured_metadata(func, call_original, requires_schema=bool(structured_output))
    if structured_output:
        mark_explicitly_structured(metadata)
    return metadata


def _create_structured_metadata(
    function: Function, create: Callable[..., Metadata], *, requires_schema: bool
) -> Metadata:
    """Expand an aliased return type only where no call works with it. Elsewhere that would remove `result`."""
    with suppress(Exception):  # the SDK reports any defect of the function below
        if may_have_alias(function) and is_aliased_explicit_result(get_return_annotation(function)):
            return create(_expand_return_alias(function))
    try:
        return create(function)
    except PydanticSchemaGenerationError:
        annotation = get_return_annotation(function)
        if not requires_schema and can_return(annotation, symbols.MEDIA_HELPERS):
            return create(function, structured_output=False)
        if any(member.aliases for member in iter_union_members(annotation)):  # as of a class that is not a model
            return create(_expand_return_alias(function))
        raise


def _expand_return_alias(function: Function) -> Function:
    """Return a proxy of `function` whose return type has no alias. The SDK reads only its name and its signature."""
    signature = get_signature(function)
    annotation = cast(Any, Union)[*map(_restore_metadata, iter_union_members(signature.return_annotation))]
    proxy = partial(function)
    vars(proxy).update(__name__=function.__name__, __signature__=signature.replace(return_annotation=annotation))
    return proxy


def _restore_metadata(member: UnionMember) -> object:
    return cast(Any, Annotated)[member.type, *member.metadata] if member.metadata else member.type
