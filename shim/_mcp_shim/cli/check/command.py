"""`mcp-shim check`: collect a server's listings, check them by the rules, and build the report."""

import re
import sys
from collections.abc import Collection

from _mcp_shim.cli.check import limits
from _mcp_shim.cli.check.collect.by_import import collect_by_import, suggest_command_form
from _mcp_shim.cli.check.collect.by_stdio import collect_by_stdio
from _mcp_shim.cli.check.models import CheckError, Diagnostic, Listing, Report, StartupError, get_tool_name
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.cli.check.rules.listings import DiagnosticFilter, check_listings

_URL = re.compile(r"(?:https?|wss?)://", re.IGNORECASE)
_FRAMES_PER_LEVEL = 30  # that jsonschema may use for one level of a schema


def check_server(target: str | list[str], *, timeout: float, ignored: Collection[str]) -> Report:
    """Check the file or module `target`, or the command `target`. `ignored` has values of `--ignore`."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES_PER_LEVEL * limits.MAX_DEPTH))

    def is_reported(diagnostic: Diagnostic) -> bool:
        return not (diagnostic.rule_id in ignored or f"{diagnostic.rule_id}:{diagnostic.handler_name}" in ignored)

    try:
        return _create_report(target, _collect_listings(target, timeout), is_reported)
    except StartupError as error:
        if is_reported(error.diagnostic):
            return Report(diagnostics=[error.diagnostic], has_started=False)
        return Report(error=f"the server does not start: {error}")
    except CheckError as error:
        return Report(error=str(error))
    except RecursionError:
        return Report(error="a schema is nested too deeply to be checked")


def _collect_listings(target: str | list[str], timeout: float) -> list[Listing]:
    if _URL.match(target if isinstance(target, str) else target[0]):
        raise CheckError(
            "a URL cannot be checked; name the server's file or module, as in `mcp-shim check server.py`,"
            " or start it over stdio with `mcp-shim check -- COMMAND [ARGS...]`"
        )
    return [collect_by_import(target)] if isinstance(target, str) else collect_by_stdio(target, timeout)


def _create_report(target: str | list[str], listings: list[Listing], is_reported: DiagnosticFilter) -> Report:
    all_diagnostics = check_listings(listings)
    listing = max(listings, key=lambda listing: len(listing.definitions))
    definitions = listing.definitions
    if not definitions and all(diagnostic.rule_id == catalog.STRAY_STDOUT.id for diagnostic in all_diagnostics):
        if isinstance(target, str):
            raise CheckError(f"{target!r} has no tools; {suggest_command_form(target)}")
        raise CheckError("the server lists no tools")
    ignored_count = sum(not is_reported(diagnostic) for diagnostic in all_diagnostics)
    inspections = [(get_tool_name(item), tool) for item in definitions if (tool := listing.find_tool_inspection(item))]
    return Report(
        # An ignored diagnostic must not hide another one of the same field, so the rules are applied again.
        diagnostics=check_listings(listings, is_reported) if ignored_count else all_diagnostics,
        ignored_count=ignored_count,
        has_shim=listing.has_shim,
        is_inspected=bool(inspections),
        incompatibility=listing.incompatibility,
        tool_count=len(definitions),
        checked_return_type_count=sum(tool.is_return_type_checked for _, tool in inspections),
        guarded_tools=[name for name, tool in inspections if tool.is_guarded],
    )
