"""The names that a correction adds to a stub: whether the release has them, and importing or declaring them."""

import ast
import builtins
from collections.abc import Iterator

from mcp_stubs.source.module import Module
from mcp_stubs.source.sdk_source import SdkSource
from mcp_stubs.source.syntax import Import, get_defined_name, get_last_name, iter_statements
from mcp_stubs.transforms.edits import split_change

_DECORATORS = ("also", "positional", "adds_overloads", "hover", "by_name_or_alias")  # those of the notation


def _iter_new_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes that a correction writes into a stub, which excludes its notation and the old type of a `Was`."""
    if isinstance(node, ast.expr) and (change := split_change(node)):
        yield from _iter_new_nodes(change[1]) if get_last_name(change[1]) != "Never" else ()
        return
    yield node
    for child in ast.iter_child_nodes(node):
        is_notation = isinstance(child, ast.expr) and get_last_name(child) in _DECORATORS
        if not is_notation:
            yield from _iter_new_nodes(child)


def _collect_used_names(node: ast.stmt) -> list[str]:
    names = {
        child.id for child in _iter_new_nodes(node) if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Load)
    }
    return sorted(names - {get_defined_name(node) or "", *vars(builtins)})


def iter_missing_names(source: SdkSource, module: Module, node: ast.stmt, correction_file: Module) -> Iterator[str]:
    """Yield each name that `node` would add to `module` and that this release does not have."""
    for name in _collect_used_names(node):
        match module.find_binding(name), correction_file.find_binding(name):
            case None, None:
                yield f"{module.name}.{name}"
            case None, ast.ImportFrom(origin, [alias]) if not source.can_import(origin or "", alias.name):
                yield f"{origin}.{alias.name}"
            case _, ast.Import([alias]):
                attribute_names = [
                    child.attr
                    for child in _iter_new_nodes(node)
                    if isinstance(child, ast.Attribute) and get_last_name(child.value) == name
                ]
                yield from (
                    f"{alias.name}.{member}" for member in attribute_names if not source.can_import(alias.name, member)
                )
            case None, ast.Assign() | ast.AnnAssign() | ast.ClassDef() as definition:
                yield from iter_missing_names(source, module, definition, correction_file)
            case _:
                pass


def add_dependencies(module: Module, node: ast.stmt, correction_file: Module) -> None:
    """Add to `module` the imports and definitions that `node` uses and `module` lacks."""
    for name in _collect_used_names(node):
        other_binding = correction_file.find_binding(name)
        if other_binding is None or module.find_binding(name):
            continue
        if isinstance(other_binding, Import):
            module.import_names_from(ast.Name(name, ast.Load()), correction_file)
        else:
            definition = _find_enclosing_condition(other_binding, correction_file)
            add_dependencies(
                module, definition, correction_file
            )  # first, because ty evaluates a condition in source order
            module.declare(definition)


def _find_enclosing_condition(definition: ast.stmt, correction_file: Module) -> ast.stmt:
    """Return the `if` around a `definition` that differs between checkers, or else `definition` itself."""
    conditions = [statement for statement in correction_file.tree.body if isinstance(statement, ast.If)]
    return next((condition for condition in conditions if definition in iter_statements([condition])), definition)
