"""One parsed module of the SDK or of the corrections."""

import ast
import builtins
import copy
from dataclasses import dataclass
from importlib.util import resolve_name
from pathlib import Path

from mcp_stubs.source.syntax import (
    Function,
    Import,
    collect_names,
    get_defined_name,
    get_imported_name,
    is_supporting_definition,
    iter_statements,
    parse_expression,
)


@dataclass(eq=False)
class Module:
    """The syntax tree of one module, which corrections edit in place."""

    name: str
    path: Path
    tree: ast.Module

    @property
    def is_package(self) -> bool:
        return self.path.stem == "__init__"

    def resolve_origin(self, statement: ast.ImportFrom) -> str:
        """Return the absolute name of the module that `statement` imports from."""
        package = self.name if self.is_package else self.name.rpartition(".")[0]
        return resolve_name("." * statement.level + (statement.module or ""), package)

    def find_binding(self, name: str) -> ast.stmt | None:
        """Return the statement that defines `name` here, or an absolute import of that name alone."""
        for statement in iter_statements(self.tree.body):
            if isinstance(statement, Import):
                for alias in statement.names:
                    if get_imported_name(alias) == name:
                        if isinstance(statement, ast.Import):
                            return ast.Import([copy.copy(alias)])
                        return ast.ImportFrom(self.resolve_origin(statement), [copy.copy(alias)], 0)
            elif get_defined_name(statement) == name:
                return statement
        return None

    def import_names_from(self, node: ast.AST, source_module: Module) -> None:
        """Import each name that `node`, which comes from `source_module`, uses and this module lacks."""
        for name in sorted(collect_names(node)):
            if (
                not hasattr(builtins, name)
                and self.find_binding(name) is None
                and (other_binding := source_module.find_binding(name))
            ):
                needed = (
                    other_binding
                    if isinstance(other_binding, Import)
                    else ast.ImportFrom(source_module.name, [ast.alias(name)], 0)
                )
                self._import_for_checkers(needed)

    def _import_for_checkers(self, statement: Import) -> None:
        self.tree.body.append(ast.If(parse_expression("TYPE_CHECKING"), [statement], []))

    def remove_import(self, name: str) -> None:
        """Remove the import of `name`."""
        for statement in iter_statements(self.tree.body):
            if isinstance(statement, Import):
                statement.names = [alias for alias in statement.names if get_imported_name(alias) != name]

    def declare(self, statement: ast.stmt) -> None:
        """Add `statement` in place of its name's definition, or else before the SDK's first class or function."""
        name, body = get_defined_name(statement), self.tree.body
        self.remove_import(name or "")
        if (existing := self.find_binding(name or "")) in body:
            body[body.index(existing)] = statement
        else:
            sdk_definitions = (
                statement
                for statement in body
                if isinstance(statement, ast.ClassDef | Function) and not is_supporting_definition(statement)
            )
            body.insert(next(map(body.index, sdk_definitions), 0), statement)

    def ensure_import(self, origin: str, name: str) -> ast.Name:
        """Import `name` from `origin` unless it is bound here, and return a reference to it."""
        if self.find_binding(name) is None:
            self._import_for_checkers(ast.ImportFrom(origin, [ast.alias(name)], 0))
        return ast.Name(name, ast.Load())
