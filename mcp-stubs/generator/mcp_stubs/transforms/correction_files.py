"""Reads the correction files, and validates them against the rules in `notation.pyi`."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mcp_stubs.errors import StubGenerationError
from mcp_stubs.source.module import Module
from mcp_stubs.source.syntax import CHECKER_TESTS, Function, get_defined_name, get_last_name, is_supporting_definition


class Correction(NamedTuple):
    statement: ast.stmt
    reason: str
    owners: list[str]  # the classes that it is for, or "" at the top level
    names: list[str]
    affects_errors: bool  # false if it only adds hover text, or restores a type that checkers infer from the source


class CorrectionFile(NamedTuple):
    module: Module
    targets: list[str]
    corrections: list[Correction]


def read_correction_files(directory: Path, version: tuple[int, ...]) -> Iterator[CorrectionFile]:
    """Yield the correction files in `directory` that apply to the SDK release `version`."""
    for path in sorted([*directory.glob("both/*.pyi"), *directory.glob(f"v{version[0]}/*.pyi")]):
        body = [
            statement
            for statement in ast.parse(path.read_bytes()).body
            if getattr(statement, "module", "") != "notation"
        ]
        module = Module(path.stem, path, ast.Module(list(_select_for_release(body, version, path)), []))
        if not (module_list := getattr(module.find_binding("__modules__"), "value", None)):
            raise _create_notation_error(path, 1, "it does not list its `__modules__`")
        classes = [
            statement
            for statement in module.tree.body
            if isinstance(statement, ast.ClassDef) and not is_supporting_definition(statement)
        ]
        names = [cls.name for cls in classes]
        for cls in classes:
            if names.count(cls.name) > 1:
                raise _create_notation_error(path, cls.lineno, f"`{cls.name}` is declared more than once")
        groups = [(module.tree.body, [""]), *((cls.body, _get_target_names(cls)) for cls in classes)]
        corrections = [statement for group, owners in groups for statement in _iter_corrections(group, owners, module)]
        yield CorrectionFile(module, ast.literal_eval(module_list), corrections)


def _create_notation_error(path: Path, line: int, rule: str) -> StubGenerationError:
    return StubGenerationError(f"cannot read the correction {path.parent.name}/{path.name}, line {line}: {rule}")


def _select_for_release(body: list[ast.stmt], version: tuple[int, ...], path: Path) -> Iterator[ast.stmt]:
    """Yield the statements of `body`, with each `if sdk ...` replaced by its branch for `version`."""
    for statement in body:
        match statement:
            case ast.If(test=ast.Compare(ast.Name("sdk"), [ast.GtE() | ast.Lt() as test], [ast.Tuple() as release])):
                is_true = (version >= ast.literal_eval(release)) == isinstance(test, ast.GtE)
                selected, other = (statement.body, statement.orelse) if is_true else (statement.orelse, statement.body)
                list(
                    _select_for_release(other, version, path)
                )  # so that an error in either branch is reported on every release
                yield from _select_for_release(selected, version, path)
            case ast.If() if ast.unparse(statement.test) not in CHECKER_TESTS:
                rule = f"`if {ast.unparse(statement.test)}` must be `if sdk >= (...)` or `if sdk < (...)`"
                raise _create_notation_error(path, statement.lineno, rule)
            case ast.ClassDef():
                statement.body = list(_select_for_release(statement.body, version, path))
                yield statement
            case _:
                yield statement


def _iter_corrections(body: list[ast.stmt], owners: list[str], module: Module) -> Iterator[Correction]:
    for statement, following in zip(body, [*body[1:], ast.Pass()], strict=False):
        if isinstance(statement, Function):
            reason = ast.get_docstring(statement)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            reason = ast.literal_eval(following.value) if isinstance(following, ast.Expr) else None
        else:
            continue
        if isinstance(reason, str):
            is_hover = "hover" in map(get_last_name, getattr(statement, "decorator_list", ()))
            affects_errors = not (is_hover or module.find_binding("__restores_inferred_types__"))
            yield Correction(statement, reason, owners, _get_target_names(statement), affects_errors)
        elif isinstance(statement, Function) or owners != [""]:
            raise _create_notation_error(
                module.path, statement.lineno, f"`{get_defined_name(statement)}` needs a docstring with its reason"
            )


def _get_target_names(statement: ast.stmt) -> list[str]:
    """Return the name that `statement` defines, and those in its `@also(...)`."""
    calls = [decorator for decorator in getattr(statement, "decorator_list", ()) if get_last_name(decorator) == "also"]
    return [get_defined_name(statement) or "", *(ast.literal_eval(name) for call in calls for name in call.args)]
