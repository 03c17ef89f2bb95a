"""Prints the report of `check`, as text or as JSON. The keys of the JSON are public."""

import json
import sys
from contextlib import suppress

from _mcp_shim.cli.check.models import Diagnostic, Report, Severity
from _mcp_shim.cli.check.paths import format_file_path
from _mcp_shim.cli.check.text_report import format_text_report


def print_report(report: Report, *, as_json: bool, verbose: bool = False) -> None:
    if report.error:
        print(f"mcp-shim: {_escape_unprintable(report.error)}", file=sys.stderr, flush=True)
    if as_json:
        lines = [json.dumps(_convert_report_to_json(report), indent=2)]
    else:
        lines = [] if report.error else list(map(_escape_unprintable, format_text_report(report, verbose=verbose)))
    with suppress(BrokenPipeError):  # the reader has closed the pipe, and the exit code is still valid
        for line in lines:
            print(line, flush=True)


def _convert_report_to_json(report: Report) -> dict[str, object]:
    def convert_diagnostics(severity: Severity) -> list[object]:
        return [_convert_diagnostic_to_json(item) for item in report.diagnostics if item.severity == severity]

    return {
        "ok": report.exit_code == 0,
        "imports_shim": report.has_shim,
        "types_checked": report.is_inspected,
        "types_unread_because": report.incompatibility,
        "tools": report.tool_count,
        "tools_judged_by_types": report.checked_return_type_count,
        "tools_needing_the_guard": len(report.guarded_tools),
        "guarded_tools": report.guarded_tools,
        "not_judged": ["prompts", "resources"],
        "faults": convert_diagnostics("error"),
        "warnings": convert_diagnostics("warning"),
        "ignored": report.ignored_count,
        "error": report.error,
    }


def _convert_diagnostic_to_json(diagnostic: Diagnostic) -> dict[str, object]:
    location = diagnostic.location
    return {
        "tool": diagnostic.handler_name,
        "field": diagnostic.field,
        "effect": diagnostic.effect,
        "cause": diagnostic.message,
        "advice": diagnostic.suggested_fix,
        "shim": diagnostic.shim_action,
        "rule": diagnostic.rule_id,
        "file": location and format_file_path(location.file),
        "line": location and location.line,
    }


def _escape_unprintable(text: str) -> str:
    """Escape control characters, and those that the terminal cannot encode. `text` can quote the server."""
    escaped = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
    return escaped.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)
