"""Applies the rules to a server's listings, and combines their diagnostics with those of its inspection."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from _mcp_shim.cli.check.models import (
    SHIM_CANNOT_FIX,
    SHIM_FIXES,
    SHIM_WITHHOLDS_SCHEMA,
    Diagnostic,
    Listing,
    ShimAction,
    ToolInspection,
    get_tool_definitions,
    get_tool_name,
)
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.cli.check.rules.input_schemas import check_header_annotations, check_input_schema
from _mcp_shim.cli.check.rules.message_schemas import LEGACY_PAGE_SCHEMA, MODERN_PAGE_SCHEMA
from _mcp_shim.cli.check.rules.messages import check_message
from _mcp_shim.cli.check.rules.output_schemas import check_output_schema, check_output_tuples
from _mcp_shim.cli.check.rules.sessions import check_session
from _mcp_shim.introspection.containers import is_object
from _mcp_shim.schema.traversal import KeyPath

type DiagnosticFilter = Callable[[Diagnostic], bool]


def check_listings(listings: Sequence[Listing], is_reported: DiagnosticFilter = lambda _: True) -> list[Diagnostic]:
    """Return the diagnostics of the listing of each era. One that both have is reported once, for the first."""
    first, *others = listings
    diagnostics = check_listing(first, is_reported)
    known_keys = {key for diagnostic in diagnostics for key in _get_identity_keys(diagnostic)}
    for listing in others:
        for diagnostic in check_listing(listing, is_reported):
            if known_keys.isdisjoint(_get_identity_keys(diagnostic)):
                diagnostics.append(diagnostic._replace(message=f"in a 2026-07-28 session, {diagnostic.message}"))
    return diagnostics


def _get_identity_keys(diagnostic: Diagnostic) -> list[object]:
    """Return keys that a diagnostic shares with its counterpart of the other era, whose field path can differ."""
    if not diagnostic.handler_name:
        # A log line can have a timestamp.
        return [diagnostic.rule_id if diagnostic.rule_id == catalog.STRAY_STDOUT.id else diagnostic.message]
    keys: list[object] = [(diagnostic.handler_name, diagnostic.message)]
    if diagnostic.severity == "error" and diagnostic.rule_id != catalog.INVALID_HEADER.id:
        keys.append((diagnostic.handler_name, "field", diagnostic.field))  # a field gets only its first error
    return keys


def check_listing(listing: Listing, is_reported: DiagnosticFilter = lambda _: True) -> list[Diagnostic]:
    """Return the diagnostics of `listing`. For a server that has the shim, they include those that it fixes."""
    page_diagnostics = [diagnostic for page in listing.pages for diagnostic in _check_page(page, listing, is_reported)]
    diagnostics = list(check_session(listing))
    if listing.error and not _explains_listing_error(page_diagnostics, listing):
        diagnostics.append(catalog.LISTING_ERROR.create(error=listing.error))
    diagnostics += page_diagnostics
    diagnostics += listing.inspection.handler_diagnostics if listing.inspection else ()
    return list(filter(is_reported, diagnostics))


def _explains_listing_error(diagnostics: list[Diagnostic], listing: Listing) -> bool:
    active = (diagnostic for diagnostic in diagnostics if not diagnostic.is_prevented(has_shim=listing.has_shim))
    return any(diagnostic.effect == "loses the listing" for diagnostic in active)


def _check_page(page: Any, listing: Listing, is_reported: DiagnosticFilter) -> Iterator[Diagnostic]:
    definitions = [_restore_original_schemas(definition, listing) for definition in get_tool_definitions(page)]
    if definitions:
        page = page | {"tools": definitions}
    diagnostics_by_index: dict[object, list[tuple[KeyPath, Diagnostic]]] = {}
    for path, diagnostic in check_message(page, MODERN_PAGE_SCHEMA if listing.is_modern else LEGACY_PAGE_SCHEMA):
        if path[:1] == ("tools",) and len(path) > 1 and definitions:
            diagnostics_by_index.setdefault(path[1], []).append((path[2:], diagnostic))
        else:
            yield diagnostic
    for index, definition in enumerate(definitions):
        name, tool = get_tool_name(definition), listing.find_tool_inspection(definition)
        for diagnostic in _check_definition(definition, diagnostics_by_index.get(index, []), listing, is_reported):
            yield diagnostic._replace(
                handler_name=name,
                message=diagnostic.message if name else f"in tool number {index + 1}, {diagnostic.message}",
                location=diagnostic.location or (tool.location if tool else None),
            )


def _restore_original_schemas(definition: Any, listing: Listing) -> Any:
    """Return `definition` as the server would list it without the shim."""
    tool = listing.find_tool_inspection(definition)
    if not (tool and listing.has_shim):
        return definition
    schemas = {"outputSchema": tool.output_schema, "inputSchema": tool.input_schema}
    return definition | {key: schema for key, schema in schemas.items() if schema is not None}


def _check_definition(
    definition: object,
    message_diagnostics: list[tuple[KeyPath, Diagnostic]],
    listing: Listing,
    is_reported: DiagnosticFilter,
) -> Iterator[Diagnostic]:
    """Yield the diagnostics of one tool. `message_diagnostics` has those of its keys, each with its path."""
    yield from (diagnostic for path, diagnostic in message_diagnostics if path[:1] != ("outputSchema",))
    if not is_object(definition):
        return
    tool = listing.find_tool_inspection(definition)
    schema_diagnostics = [diagnostic for path, diagnostic in message_diagnostics if path[:1] == ("outputSchema",)]
    output_diagnostics = _check_output(definition.get("outputSchema"), schema_diagnostics, tool, listing)
    first_by_field: dict[str, Diagnostic] = {}
    for diagnostic in output_diagnostics:
        if is_reported(diagnostic._replace(handler_name=get_tool_name(definition))):
            first_by_field.setdefault(diagnostic.field, diagnostic)
    yield from first_by_field.values()
    yield from tool.other_diagnostics if tool else ()
    if is_object(input_schema := definition.get("inputSchema")):
        yield from check_input_schema(input_schema, is_corrected=bool(tool and tool.input_schema))
        yield from check_header_annotations(input_schema) if listing.is_modern or listing.represents_both_eras else ()


def _check_output(
    schema: object, diagnostics: list[Diagnostic], tool: ToolInspection | None, listing: Listing
) -> list[Diagnostic]:
    """Return `diagnostics`, which are of the output schema's own keys, and those of its fields, the worst first."""
    if is_object(schema):
        diagnostics = [*diagnostics, *check_output_schema(schema, is_modern=listing.is_modern)]
    shim_action: ShimAction = SHIM_WITHHOLDS_SCHEMA if listing.inspection else SHIM_CANNOT_FIX
    if tool and tool.has_correctable_output:
        shim_action = SHIM_FIXES
    locations = tool.field_locations if tool else {}
    diagnostics = [item._replace(shim_action=shim_action, location=locations.get(item.field)) for item in diagnostics]
    diagnostics += tool.output_diagnostics if tool else ()
    if is_object(schema) and not (diagnostics or listing.is_modern):
        return list(check_output_tuples(schema))
    return diagnostics
