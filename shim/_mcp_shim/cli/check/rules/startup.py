"""The rules for an exception that stops a server while it registers its handlers, and that the shim prevents."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from traceback import walk_tb
from types import FrameType
from typing import Any

from pydantic import PydanticSchemaGenerationError

from _mcp_shim.analysis.aliases import find_aliased_context_parameter
from _mcp_shim.analysis.media import can_return
from _mcp_shim.cli.check.locations import locate_handler
from _mcp_shim.cli.check.models import Diagnostic, Location
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.compat import symbols
from _mcp_shim.compat.schemas import can_derive_output_schema, get_return_annotation
from _mcp_shim.introspection.annotations import iter_union_members


def diagnose_startup_failure(error: BaseException) -> Diagnostic | None:
    """Return the diagnostic for `error`, or None if no rule explains it."""
    frames = list(walk_tb(error.__traceback__))
    if isinstance(error, TypeError) and re.match(r"Too few (parameters|arguments) for .*\bmcp\..*Context", str(error)):
        return catalog.CONTEXT_TYPE_ARGUMENTS.create()._replace(location=_locate_annotation(frames))
    for frame, _ in reversed(frames):
        function = frame.f_locals.get("fn")
        if callable(function) and frame.f_globals.get("__name__", "").startswith(symbols.server_package.__name__):
            diagnostic = _diagnose_registration(function, error, frame.f_locals)
            name = frame.f_locals.get("name") or getattr(function, "__name__", "")
            return diagnostic and diagnostic._replace(
                effect="loses the listing", handler_name=name, location=locate_handler(function)
            )
    return None


def _diagnose_registration(
    function: Callable[..., object], error: BaseException, variables: Mapping[str, Any]
) -> Diagnostic | None:
    """Return the diagnostic for registering `function`. `variables` are the locals of the SDK's frame that has it."""
    if "uri_params" in variables and "context_param" in variables:  # a template's parameters do not match its URI
        name = None if variables["context_param"] else find_aliased_context_parameter(function)
        return catalog.ALIASED_CONTEXT.create(name)._replace(handler_kind="resource") if name else None
    is_tool = "structured_output" in variables
    if not (is_tool and isinstance(error, PydanticSchemaGenerationError)) or "mcp_shim" in sys.modules:
        return None
    annotation = get_return_annotation(function)
    if can_return(annotation, symbols.MEDIA_HELPERS):
        return None if variables["structured_output"] else catalog.MEDIA_RETURN_TYPE.create()
    member, *other_members = iter_union_members(annotation)
    if member.aliases and not other_members and can_derive_output_schema(member.type):
        return catalog.ALIASED_RETURN_TYPE.create(name=getattr(member.type, "__name__", member.type))
    return None


def _locate_annotation(frames: list[tuple[FrameType, int]]) -> Location | None:
    """Return the innermost frame in a file outside the SDK, pydantic and the standard library."""
    for frame, line in reversed(frames):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in {"mcp", "pydantic", *sys.stdlib_module_names} and os.path.isfile(frame.f_code.co_filename):
            return Location(os.path.abspath(frame.f_code.co_filename), line)
    return None
