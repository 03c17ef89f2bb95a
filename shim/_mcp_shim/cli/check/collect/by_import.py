"""Collects the listing of the servers in a file or a module, by importing it."""

import asyncio
import importlib.util
import inspect
import json
import os
import shlex
import sys
from annotationlib import Format
from importlib import import_module
from types import LazyImportType, ModuleType
from typing import Any

from _mcp_shim.cli.check.collect.isolation import prevent_server_start
from _mcp_shim.cli.check.collect.module_specs import find_target_spec
from _mcp_shim.cli.check.collect.type_checking_imports import explain_name_error
from _mcp_shim.cli.check.models import CheckError, Inspection, Listing, StartupError
from _mcp_shim.cli.launch import find_executable
from _mcp_shim.compat import fastmcp as fastmcp_compat

# These need the SDK, whose failure to import is reported.
lazy from _mcp_shim.cli.check.collect.inspection import inspect_server
lazy from _mcp_shim.cli.check.rules.startup import diagnose_startup_failure
lazy from _mcp_shim.compat import features, symbols
lazy from _mcp_shim.compat.schemas import adapt_to_legacy_session


def suggest_command_form(target: str) -> str:
    if find_executable(target, prefers_own_environment=False):
        return f"it is a command, so use `mcp-shim check -- {shlex.quote(target)}`"
    return "to check a server as a host starts it, use `mcp-shim check -- COMMAND [ARGS...]`"


def collect_by_import(target: str) -> Listing:
    source, object_name = _split_target(target)
    _import_sdk(target)
    try:
        servers = _load_servers(source, object_name)
        inspection = _inspect_servers(servers)
    except CheckError:
        raise
    except (Exception, SystemExit) as error:  # noqa: BLE001
        if diagnostic := diagnose_startup_failure(error):
            raise StartupError(diagnostic) from None
        suggestion = explain_name_error(error) or suggest_command_form(target)
        raise CheckError(f"{source!r} fails to import: {_format_exception(error)}; {suggestion}") from None
    if not servers:
        raise CheckError(f"{target!r} has no {symbols.Server.__name__} server; {suggest_command_form(target)}")
    for definition in inspection.definitions:
        if "outputSchema" in definition:
            definition["outputSchema"] = adapt_to_legacy_session(definition["outputSchema"])
    page = {"tools": inspection.definitions}
    line = json.dumps(page, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    return Listing([page], inspection, max_line_bytes=len(line), represents_both_eras=features.HAS_MODERN_SESSIONS)


def _import_sdk(target: str) -> None:
    try:
        import_module("mcp.server")
    except Exception as error:  # noqa: BLE001
        raise CheckError(f"the MCP SDK fails to import: {_format_exception(error)}") from None
    try:
        features.verify_sdk()
    except Exception as error:  # noqa: BLE001
        raise CheckError(
            f"mcp-shim does not recognize this SDK: {_format_exception(error)}; {suggest_command_form(target)}"
        ) from None


def _format_exception(error: BaseException) -> str:
    """Return the class and the message of `error` on one line."""
    return f"{type(error).__name__}: {' '.join(str(error).split())}"


def _split_target(target: str) -> tuple[str, str]:
    """Return the file or module of `target`, and the name of an object in it or ""."""
    source, _, name = target.rpartition(":")
    has_name = bool(source) and all(map(str.isidentifier, name.split(".")))
    return (source, name) if has_name and not os.path.isfile(target) else (target, "")


def _load_servers(source: str, object_name: str) -> list[Any]:
    module = ModuleType(source)
    with prevent_server_start(symbols.Server) as started:
        sys.argv = [source]
        spec = find_target_spec(source)
        # Assigned before the module runs, because starting a server ends the import.
        module = sys.modules.get(spec.name) or importlib.util.module_from_spec(spec)
        if spec.loader and spec.name not in sys.modules:
            sys.modules[spec.name] = module
            spec.loader.exec_module(module)
    if object_name:
        with prevent_server_start(symbols.Server) as values:  # a factory may also run its server
            values.append(_resolve_object(module, object_name, source))
        return _filter_servers(values)
    imported, errors = _resolve_lazy_imports(module)
    servers = _filter_servers([*vars(module).values(), *started, *imported])
    if errors and not servers:
        raise errors[0]
    return servers


def _resolve_lazy_imports(module: ModuleType) -> tuple[list[object], list[BaseException]]:
    """Return what `module` imports lazily, and the errors. A working server may have a failing import it never uses."""
    values: list[object] = []
    errors: list[BaseException] = []
    for name in [name for name, value in vars(module).items() if type(value) is LazyImportType]:
        try:
            with prevent_server_start(symbols.Server) as resolved:
                resolved.append(getattr(module, name))
            values += resolved
        except (Exception, SystemExit) as error:  # noqa: BLE001
            errors.append(error)
    return values, errors


def _resolve_object(module: ModuleType, name: str, source: str) -> object:
    """Return the object `name` of `module`, or its result if it is a factory."""
    first_name, *attributes = name.split(".")
    if first_name not in vars(module):
        raise CheckError(f"{source!r} has no object {name!r}")
    value = getattr(module, first_name)
    for attribute in attributes:
        value = getattr(value, attribute, None)
    if _is_server(value) or not callable(value):
        return value
    try:
        inspect.signature(value, annotation_format=Format.FORWARDREF).bind()
    except TypeError:
        raise CheckError(f"{name!r} needs arguments; {suggest_command_form(source)}") from None
    result: Any = value()
    return asyncio.run(result) if inspect.iscoroutine(result) else result


def _filter_servers(values: list[object]) -> list[Any]:
    return list({id(value): value for value in values if _is_server(value)}.values())


def _is_server(value: object) -> bool:
    return any(cls in (symbols.Server, fastmcp_compat.find_server_class()) for cls in type(value).__mro__)


def _inspect_servers(servers: list[Any]) -> Inspection:
    tools: list[Any] = []
    with prevent_server_start(symbols.Server):
        for server in servers:
            tools += asyncio.run(server.list_tools())
    return inspect_server([tool.to_mcp_tool() if hasattr(tool, "to_mcp_tool") else tool for tool in tools], servers)
