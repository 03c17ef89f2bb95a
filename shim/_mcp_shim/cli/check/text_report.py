"""The text form of the report: each diagnostic in the format of mypy, and then a summary."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from _mcp_shim.cli.check.models import (
    SHIM_CANNOT_FIX,
    SHIM_FIXES,
    SHIM_WITHHOLDS_SCHEMA,
    Diagnostic,
    Report,
    ShimAction,
)
from _mcp_shim.cli.check.paths import format_file_path

_MAX_LISTED_NAMES = 5  # without --verbose
_SHIM_NOTES: dict[ShimAction, str] = {
    SHIM_FIXES: " The shim also fixes this.",
    SHIM_WITHHOLDS_SCHEMA: " The shim would list the tool without its output schema.",
    SHIM_CANNOT_FIX: "",
}


def format_text_report(report: Report, *, verbose: bool) -> Iterator[str]:
    groups = _group_diagnostics(report.diagnostics)
    prevented = [group for group in groups if group[0].is_prevented(has_shim=report.has_shim)]
    active = [group for group in groups if not group[0].is_prevented(has_shim=report.has_shim)]
    for group in active:
        first = group[0]
        yield _format_line(first, first.severity, f"{_format_message(group, verbose=verbose)}  [{first.rule_id}]")
        yield _format_line(first, "note", f"To fix it, {first.suggested_fix}.{_SHIM_NOTES[first.shim_action]}")
    for group in prevented if verbose else ():
        first = group[0]
        action = "fixed by the shim" if first.shim_action == SHIM_FIXES else "the shim withholds the output schema"
        yield _format_line(first, "note", f"{action}: {_format_message(group, verbose=True)}  [{first.rule_id}]")
    yield from filter(
        None, (_describe_guard(report, verbose=verbose), _describe_shim(active, prevented, verbose=verbose))
    )
    yield f"{_describe_counts(report, active)} {_describe_scope(report)}"


def _group_diagnostics(diagnostics: Iterable[Diagnostic]) -> list[list[Diagnostic]]:
    """Group the diagnostics of one field's definition, and the warnings that have the same message."""
    groups: dict[object, list[Diagnostic]] = {}
    for index, diagnostic in enumerate(diagnostics):
        location = diagnostic.location
        scope = location if location and location.field_name else index if diagnostic.severity == "error" else None
        groups.setdefault((scope, diagnostic.message, diagnostic.shim_action), []).append(diagnostic)
    return list(groups.values())


def _format_line(diagnostic: Diagnostic, label: str, text: str) -> str:
    location = diagnostic.location
    prefix = f"{format_file_path(location.file)}:{location.line}: " if location else ""
    return f"{prefix}{label}: {text}"


def _format_message(group: list[Diagnostic], *, verbose: bool) -> str:
    first = group[0]
    if first.location and first.location.field_name:
        names = list(dict.fromkeys(diagnostic.handler_name for diagnostic in group))
        tools = f"{'tool' if len(names) == 1 else 'tools'} {_join_names(list(map(repr, names)), verbose=verbose)}"
        return f"{first.location.field_name}: {first.message} (affects {tools})"
    if len(group) > 1:
        return f"{first.message} (affects {_join_names(list(map(_format_subject, group)), verbose=verbose)})"
    return f"{_format_subject(first)}: {first.message}" if first.handler_name else first.message


def _format_subject(diagnostic: Diagnostic) -> str:
    handler = f"{diagnostic.handler_kind} {diagnostic.handler_name!r}"
    return f"{diagnostic.field!r} of {handler}" if diagnostic.field else handler


def _join_names(names: Sequence[str], *, verbose: bool) -> str:
    if verbose or len(names) <= _MAX_LISTED_NAMES:
        return ", ".join(names)
    return f"{', '.join(names[:_MAX_LISTED_NAMES])} and {len(names) - _MAX_LISTED_NAMES} more"


def _format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _count_by_severity(groups: list[list[Diagnostic]]) -> str:
    counts = Counter(group[0].severity for group in groups)
    return " and ".join(_format_count(count, severity) for severity, count in sorted(counts.items()))


def _describe_counts(report: Report, active: list[list[Diagnostic]]) -> str:
    ignored = f" ({report.ignored_count} ignored)" if report.ignored_count else ""
    return f"Found {_count_by_severity(active) or 'no errors'}{ignored}."


def _describe_guard(report: Report, *, verbose: bool) -> str:
    """Describe the guarded tools. What they return is unknown, so this is not a diagnostic."""
    if not report.guarded_tools:
        return ""
    tools = _format_count(len(report.guarded_tools), "tool")
    names = f": {', '.join(map(repr, report.guarded_tools))}." if verbose else "; `--verbose` lists them."
    if report.has_shim:
        return f"The shim redacts hidden fields from the text content of {tools}{names}"
    return f"Without the shim, hidden fields can appear in the text content of {tools}{names}"


def _describe_shim(active: list[list[Diagnostic]], prevented: list[list[Diagnostic]], *, verbose: bool) -> str:
    if prevented:
        return f"The shim fixes {_count_by_severity(prevented)}{'.' if verbose else '; `--verbose` lists them.'}"
    if fixable := [group for group in active if group[0].shim_action != SHIM_CANNOT_FIX]:
        return f"The shim would fix {_count_by_severity(fixable)}: call `mcp_shim.install()`, or use `mcp-shim run`."
    return ""


def _describe_scope(report: Report) -> str:
    if not report.has_started:
        return "The server does not start, so no tool, prompt or resource was checked."
    tools = _format_count(report.tool_count, "tool")
    if report.is_inspected:
        return (
            f"Checked {tools}, including the return types of {report.checked_return_type_count}."
            " What prompts and resources return was not checked."
        )
    reason = f", because {report.incompatibility}" if report.incompatibility else ""
    return f"Checked the listing of {tools}. Return types, prompts and resources were not checked{reason}."
