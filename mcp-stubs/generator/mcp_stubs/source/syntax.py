"""Queries on Python syntax trees."""

import ast
import copy
from collections.abc import Iterator

# These are passed to `isinstance`, which a `type` statement would break.
Function = ast.FunctionDef | ast.AsyncFunctionDef
Import = ast.Import | ast.ImportFrom

# Conditions that only a checker evaluates. A stub keeps an `if` on one; `notation.pyi` explains each.
UNLESS_TY_OR_PYREFLY = "not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY"
CHECKER_TESTS = ("not _Checker.MYPY", UNLESS_TY_OR_PYREFLY, "sys.platform == 'win32'")


def parse_expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def get_last_name(node: ast.expr | None) -> str:
    """Return the last identifier of `node`: `Field` for `Field`, `pydantic.Field`, `Field(...)` or `Field[...]`."""
    match node:
        case ast.Call(func=inner) | ast.Subscript(value=inner):
            return get_last_name(inner)
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
        case _:
            return ""


def get_subscript_items(node: ast.Subscript) -> list[ast.expr]:
    return node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


def get_parameters(function: Function) -> list[ast.arg]:
    return [node for node in ast.iter_child_nodes(function.args) if isinstance(node, ast.arg)]


def get_defined_name(statement: ast.stmt) -> str | None:
    match statement:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
        case _:
            return None


def is_supporting_definition(definition: ast.ClassDef | Function) -> bool:
    """Return whether `definition` only supports the corrections, and is not one itself."""
    return "type_check_only" in map(get_last_name, definition.decorator_list)


def get_imported_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def iter_statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements of a scope, including those under `if` and `try`."""
    for statement in body:
        if isinstance(statement, ast.If | ast.Try):
            yield from iter_statements(statement.body + statement.orelse)
        else:
            yield statement


def iter_own_nodes(function: Function) -> Iterator[ast.AST]:
    """Yield the nodes of the body of `function` in source order, without nested functions and classes."""
    pending: list[ast.AST] = list(reversed(function.body))
    while pending:
        node = pending.pop()
        if not isinstance(node, Function | ast.Lambda | ast.ClassDef):
            yield node
            pending += reversed(list(ast.iter_child_nodes(node)))


def collect_names(node: ast.AST) -> set[str]:
    """Return the names that `node` reads, and those that its strings may use as forward references."""
    names: set[str] = set()
    for child in ast.walk(node):
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Load):
            names.add(child.id)
        elif isinstance(child, ast.Constant) and isinstance(child.value, str) and "\n" not in child.value:
            names.update("".join(char if char.isalnum() or char == "_" else " " for char in child.value).split())
    return names


def unquote_annotation(annotation: ast.expr) -> ast.expr:
    """Return the expression inside a string annotation, or else `annotation` itself."""
    is_quoted = isinstance(annotation, ast.Constant) and isinstance(annotation.value, str)
    return parse_expression(f"({ast.literal_eval(annotation)})") if is_quoted else annotation


def rename_names(annotation: ast.expr, names: dict[str, str]) -> ast.expr:
    """Return a copy of `annotation` in which each key of `names` is replaced by its value."""
    result = copy.deepcopy(annotation)
    for node in ast.walk(result):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
    return result
