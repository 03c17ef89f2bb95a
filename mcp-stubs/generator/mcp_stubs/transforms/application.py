"""Applies the correction files to the syntax trees of one SDK release."""

import ast
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from mcp_stubs.source.module import Module
from mcp_stubs.source.sdk_source import SdkSource
from mcp_stubs.source.syntax import Function, get_defined_name, get_last_name, iter_statements
from mcp_stubs.stubgen.attributes import iter_attribute_assignments
from mcp_stubs.transforms.annotations import get_union_members
from mcp_stubs.transforms.constructors import edit_constructor, has_derived_constructor
from mcp_stubs.transforms.correction_files import Correction, CorrectionFile, read_correction_files
from mcp_stubs.transforms.dependencies import add_dependencies, iter_missing_names
from mcp_stubs.transforms.edits import (
    EditResult,
    combine_results,
    declare_attribute,
    edit_field,
    edit_function,
    edit_type_variable,
    find_widening,
)

# A correction can name the server classes of both major versions. Those of the other one are not reported missing.
_SERVER_CLASSES = {"FastMCP", "MCPServer", "Server"}


class CorrectionResult(NamedTuple):
    symbol: str
    reason: str
    affects_errors: bool
    state: EditResult | Literal["missing", "missing dependency"]
    module: str = ""
    missing_name: str = ""
    changed: tuple[str, ...] = ()  # the symbols that were edited, which may be many for a wildcard


def apply_corrections(source: SdkSource, corrections: Path) -> list[CorrectionResult]:
    """Edit the modules of `source` in place, and return the result of each correction."""
    return [
        result
        for correction_file in read_correction_files(corrections, source.version)
        for result in _apply_correction_file(source, correction_file)
    ]


class _Scope(NamedTuple):
    """Where a correction searches for its symbol: a class, or the top level of a module."""

    module: Module
    cls: ast.ClassDef | None

    @property
    def body(self) -> list[ast.stmt]:
        return (self.cls or self.module.tree).body


def _apply_correction_file(source: SdkSource, correction_file: CorrectionFile) -> Iterator[CorrectionResult]:
    scopes = _get_scopes_by_owner(source, correction_file)
    other_version_classes = _SERVER_CLASSES - scopes.keys() if scopes.keys() & _SERVER_CLASSES else set[str]()
    for correction in correction_file.corrections:
        owners = [owner for owner in correction.owners if owner not in other_version_classes]
        for owner, name in itertools.product(owners, correction.names):
            symbol = _format_symbol(owner, name, correction.statement)
            present = [
                scope for scope in scopes.get(owner, ()) if _has_target(source, scope, name, correction.statement)
            ]
            if not present:
                yield CorrectionResult(symbol, correction.reason, correction.affects_errors, "missing")
            for module, in_module in itertools.groupby(present, lambda scope: scope.module):
                state, missing_name, changed = _apply_in_module(
                    source, correction_file, module, list(in_module), name, correction
                )
                yield CorrectionResult(
                    symbol, correction.reason, correction.affects_errors, state, module.name, missing_name, changed
                )


def _get_scopes_by_owner(source: SdkSource, correction_file: CorrectionFile) -> dict[str, list[_Scope]]:
    scopes: dict[str, list[_Scope]] = {"": [], "_": []}
    for module in filter(None, map(source.load_module, correction_file.targets)):
        scopes[""].append(_Scope(module, None))
        for statement in module.tree.body:
            if isinstance(statement, ast.ClassDef):
                scopes.setdefault(statement.name, []).append(_Scope(module, statement))
                scopes["_"].append(_Scope(module, statement))
    return scopes


def _format_symbol(owner: str, name: str, correction: ast.stmt) -> str:
    """Return the symbol's name in reports: `Tool.run`, or for a wildcard `*.__init__(AnyUrl)`."""
    if owner != "_":
        return ".".join(part for part in (owner, name) if part not in ("", "_"))
    widening = find_widening(correction)
    member = "*" if name == "_" else name
    return f"*.{member}({min(get_union_members(widening[0]))})" if widening else f"*.{member}"


def _apply_in_module(
    source: SdkSource,
    correction_file: CorrectionFile,
    module: Module,
    scopes: list[_Scope],
    name: str,
    correction: Correction,
) -> tuple[EditResult | Literal["missing dependency"], str, tuple[str, ...]]:
    statement = correction.statement
    if missing_name := next(iter_missing_names(source, module, statement, correction_file.module), ""):
        return "missing dependency", missing_name, ()
    edit_results: dict[str, EditResult] = {
        f"{scope.cls.name}.{target}" if scope.cls else target: state
        for scope in scopes
        for target, state in _edit_scope(source, scope, name, statement)
    }
    changed = tuple(symbol for symbol, state in edit_results.items() if state == "applied")
    if not changed:
        return combine_results(edit_results.values()), "", ()
    add_dependencies(module, statement, correction_file.module)
    return "applied", "", changed


def _find_targets(scope: _Scope, name: str, correction: ast.stmt) -> list[ast.stmt]:
    """Return the functions or fields of `scope` named `name`. `_` matches every public one."""
    node_class = Function if isinstance(correction, Function) else ast.AnnAssign
    declared = [statement for statement in iter_statements(scope.body) if isinstance(statement, node_class)]
    if name == "_":
        return [statement for statement in declared if not (get_defined_name(statement) or "_").startswith("_")]
    return [statement for statement in declared if get_defined_name(statement) == name]


def _has_target(source: SdkSource, scope: _Scope, name: str, correction: ast.stmt) -> bool:
    if isinstance(correction, ast.Assign):
        return scope.module.find_binding(name) is not None
    if name == "__init__":
        return scope.cls is not None and has_derived_constructor(source, scope.module, scope.cls)
    return bool(_find_targets(scope, name, correction) or _find_attribute_assignments(scope, name))


def _find_attribute_assignments(scope: _Scope, name: str) -> list[ast.stmt]:
    """Return the statements in the methods of the class that assign the attribute `name`."""
    return (
        [node for assignment, node, _ in iter_attribute_assignments(scope.cls) if assignment == name]
        if scope.cls
        else []
    )


def _edit_scope(source: SdkSource, scope: _Scope, name: str, correction: ast.stmt) -> Iterator[tuple[str, EditResult]]:
    """Yield each symbol that `name` matches, with the result of editing it."""
    module = scope.module
    if isinstance(correction, ast.Assign):
        yield name, edit_type_variable(source, module, name, correction)
    elif name == "__init__" and scope.cls and isinstance(correction, Function):
        yield name, edit_constructor(source, module, scope.cls, correction)
    elif isinstance(correction, ast.AnnAssign) and not _find_targets(scope, name, correction):
        yield name, declare_attribute(scope.body, _find_attribute_assignments(scope, name), correction)
    else:
        by_name: dict[str, list[EditResult]] = {}  # overloads share a name
        for target in _find_targets(scope, name, correction):
            by_name.setdefault(get_defined_name(target) or "", []).append(_edit_target(scope, target, correction))
        for target_name, edit_results in by_name.items():
            yield target_name, "applied" if "applied" in edit_results else combine_results(edit_results)


def _edit_target(scope: _Scope, target: ast.stmt, correction: ast.stmt) -> EditResult:
    if isinstance(target, ast.AnnAssign) and isinstance(correction, ast.AnnAssign):
        return edit_field(target, correction)
    if not (isinstance(target, Function) and isinstance(correction, Function)):
        return "not recognized"
    if "adds_overloads" in map(get_last_name, correction.decorator_list):
        scope.module.ensure_import("typing", "overload")
    return edit_function(target, correction, scope.body)
