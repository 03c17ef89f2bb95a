"""The rules for a handler's signature, which the unpatched SDK can misread when it registers or calls the handler."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, cast

from _mcp_shim.analysis.aliases import (
    expand_injected_alias,
    find_aliased_context_parameter,
    find_generic_context_class,
    has_resolve_marker,
    is_aliased_explicit_result,
)
from _mcp_shim.analysis.inputs import find_aliased_parameters, find_string_arguments
from _mcp_shim.cli.check.models import SHIM_CANNOT_FIX, Diagnostic
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.compat import features, symbols
from _mcp_shim.compat.protocols import Metadata, Tool
from _mcp_shim.compat.schemas import get_output_type, get_return_annotation, get_signature
from _mcp_shim.introspection.annotations import get_parameters, iter_union_members

_JSON_LIKE_STRING = "[1]"


def check_tool_signature(tool: Tool, *, has_shim: bool) -> Iterator[Diagnostic]:
    metadata = tool.fn_metadata
    arguments = metadata.arg_model.model_fields
    if name := _find_required_aliased_context(tool.fn):
        yield _mark_late_import(catalog.ALIASED_CONTEXT.create(name), has_shim and name in arguments)
    for name, parameter in get_signature(tool.fn).parameters.items():
        if not has_resolve_marker(parameter.annotation):
            continue
        diagnostic = catalog.ALIASED_RESOLVE.create(name)
        if expand_injected_alias(parameter.annotation) is not None:
            yield _mark_late_import(diagnostic, has_shim and name in arguments)
        elif name in arguments:  # the alias is in a container
            yield diagnostic._replace(shim_action=SHIM_CANNOT_FIX)
    yield from _check_aliased_result(tool, has_shim=has_shim)
    if not features.PASSES_ALIASES_BY_NAME:
        for alias, name in find_aliased_parameters(metadata.arg_model, tool.fn).items():
            yield catalog.PARAMETER_ALIAS.create(name, alias=alias)
    string_arguments = find_string_arguments(metadata.arg_model)
    for key in (field.alias or name for name, field in arguments.items() if not has_resolve_marker(field.annotation)):
        if key in string_arguments and _is_decoded_as_json(metadata, key):
            yield catalog.DECODED_STRING.create(key)


def _check_aliased_result(tool: Tool, *, has_shim: bool) -> Iterator[Diagnostic]:
    metadata, annotation = tool.fn_metadata, get_return_annotation(tool.fn)
    if metadata.output_model is None and not has_shim:
        return  # with `structured_output=False` the annotation is not used
    if is_aliased_explicit_result(annotation):
        is_misread = is_aliased_explicit_result(get_output_type(metadata))
        yield _mark_late_import(catalog.ALIASED_RETURN_TYPE.create(name="CallToolResult"), has_shim and is_misread)
    elif metadata.output_model is not None:
        members = iter_union_members(get_output_type(metadata))
        if any(member.aliases and member.is_subclass(symbols.CALL_TOOL_RESULT) for member in members):
            yield catalog.ALIASED_RESULT_UNION.create()


def _is_decoded_as_json(metadata: Metadata, key: str) -> bool:
    pre_parse_json = inspect.unwrap(cast(Any, symbols.FuncMetadata).pre_parse_json)  # without the shim's patch
    return bool(pre_parse_json(metadata, {key: _JSON_LIKE_STRING})[key] != _JSON_LIKE_STRING)


def check_handler_context(
    function: Callable[..., object], context_kwarg: str | None, *, has_shim: bool
) -> Iterator[Diagnostic]:
    """Yield the diagnostics of a prompt or a resource template. `context_kwarg` is the parameter that the SDK found."""
    if name := _find_required_aliased_context(function):
        yield _mark_late_import(catalog.ALIASED_CONTEXT.create(name), has_shim and name != context_kwarg)
        return
    is_generic = context_kwarg and find_generic_context_class(function, context_kwarg, symbols.Context)
    if features.COPIES_GENERIC_CONTEXTS and context_kwarg and is_generic:
        yield catalog.GENERIC_CONTEXT.create(context_kwarg)


def _find_required_aliased_context(function: Callable[..., object]) -> str | None:
    name = find_aliased_context_parameter(function)
    return name if name and get_parameters(function)[name].default is inspect.Parameter.empty else None


def _mark_late_import(diagnostic: Diagnostic, is_late: bool) -> Diagnostic:
    """Return `diagnostic`, as one that the shim cannot fix if the shim was imported after the registration."""
    if not is_late:
        return diagnostic
    message = f"{diagnostic.message}, and it was registered before the shim was imported"
    return diagnostic._replace(message=message, shim_action=SHIM_CANNOT_FIX)
