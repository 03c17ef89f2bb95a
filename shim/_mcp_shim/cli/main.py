"""The `mcp-shim` command. It never imports `mcp_shim`, because `check` must see the SDK unpatched."""

import argparse
import os
import sys
from typing import NoReturn
lazy from difflib import get_close_matches
lazy from importlib import metadata

from _mcp_shim.cli.run import run_server

# These are lazy so that `run` starts quickly.
lazy from _mcp_shim.cli.check.command import check_server
lazy from _mcp_shim.cli.check.models import Report
lazy from _mcp_shim.cli.check.report import print_report
lazy from _mcp_shim.cli.check.rules.catalog import RULES

_MAX_TIMEOUT_SECONDS = 1e6  # a lock cannot wait much longer on every platform


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if "--json" in _split_at_double_dash(sys.argv[1:])[0]:
            print_report(Report(error=message), as_json=True)
            self.exit(2)
        super().error(message)


def main() -> int:
    argv = sys.argv[1:]
    # `run` bypasses argparse, which would consume some of the server's arguments.
    if argv[:1] != ["run"] or argv[1:2] in (["-h"], ["--help"]):
        _run_check(_create_parser(), argv)
    target = argv[2:] if argv[1:2] == ["--"] else argv[1:]
    if target in ([], ["-m"]):
        _create_parser().error("name a script, a module or a command to run")
    return run_server(target)


def _create_parser() -> _Parser:
    parser = _Parser(prog="mcp-shim", description="Run or check an MCP server without editing it.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {metadata.version('mcp-stubs')}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "run",
        help="start a server with the shim applied",
        usage="mcp-shim run (SCRIPT | -m MODULE | COMMAND) [ARGS...]",
        description="Start a server with the shim applied. Everything after the target is passed to the server.",
    )
    check = commands.add_parser(
        "check",
        help="report what makes `tools/list` or a call fail in a client; exit 1 on an error",
        usage="mcp-shim check [OPTIONS] (TARGET | -- COMMAND [ARGS...])",
        description="Import a server, or start one over stdio, and check its tools. No tool is called.",
    )
    check.add_argument("target", nargs="?", help="server.py, server.py:object, module or module:object")
    check.add_argument("--json", action="store_true", help="print the report as JSON")
    check.add_argument("--verbose", action="store_true", help="also list what the shim fixes, and the guarded tools")
    check.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="RULE[:TOOL]",
        help="silence a rule for all tools or for one; can be repeated",
    )
    check.add_argument("--timeout", type=float, default=30, metavar="SECONDS", help="for a command (default: 30)")
    return parser


def _run_check(parser: _Parser, argv: list[str]) -> NoReturn:
    options, command = _split_at_double_dash(argv)
    arguments = parser.parse_args(options)
    if bool(command) == bool(arguments.target):
        parser.error("name either a target to check, or a command after `--`")
    if not 0 < arguments.timeout < _MAX_TIMEOUT_SECONDS:
        parser.error("--timeout must be a positive number of seconds")
    for value in arguments.ignore:
        _validate_ignore_option(parser, value)
    report = check_server(command or arguments.target, timeout=arguments.timeout, ignored=set(arguments.ignore))
    print_report(report, as_json=arguments.json, verbose=arguments.verbose)
    os._exit(report.exit_code)  # an imported server may have left a thread running


def _validate_ignore_option(parser: _Parser, value: str) -> None:
    rule_id, separator, tool_name = value.partition(":")
    if rule_id not in RULES:
        suggestion = "".join(f"; did you mean {match!r}?" for match in get_close_matches(rule_id, RULES, n=1))
        parser.error(f"--ignore: unknown rule {rule_id!r}{suggestion}")
    if separator and not tool_name:
        parser.error(f"--ignore: {value!r} has no tool name after the colon")


def _split_at_double_dash(argv: list[str]) -> tuple[list[str], list[str]]:
    index = argv.index("--") if "--" in argv else len(argv)
    return argv[:index], argv[index + 1 :]
