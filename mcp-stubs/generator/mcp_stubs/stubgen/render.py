"""Converts the source of a module to its stub."""

import ast
from typing import Any

from mcp_stubs.source.module import Module
from mcp_stubs.source.sdk_source import SdkSource
from mcp_stubs.source.syntax import (
    CHECKER_TESTS,
    Function,
    Import,
    collect_names,
    get_defined_name,
    get_last_name,
    get_parameters,
    iter_own_nodes,
    parse_expression,
    unquote_annotation,
)
from mcp_stubs.stubgen.attributes import AttributeInference, infer_call_type
from mcp_stubs.stubgen.imports import DottedImportRewriter, format_imports

# What checkers read of a field's declaration.
_FIELD_OPTIONS = {"default", "default_factory", "alias", "validation_alias", "init", "kw_only", "frozen"}
_MAX_VALUE_LENGTH = 50
# These errors would stop stubtest. The SDK's source has the first three, and checker-specific code the others.
_MYPY_DIRECTIVE = '# mypy: disable-error-code="assignment, call-arg, import-untyped, misc, no-redef"'
_DEPRECATED = "Deprecated by the MCP SDK; its documentation names the replacement."


class HoverDocstring(ast.Expr):
    """A docstring from a correction, which is kept even when the SDK's docstrings are not."""


def render_stub(source: SdkSource, module: Module, *, with_sdk_docstrings: bool) -> str:
    renderer = _Renderer(source, module, with_sdk_docstrings=with_sdk_docstrings)
    body = renderer.render_block(module.tree.body)
    docstring = [body.pop(0)] if body and isinstance(body[0], ast.Expr) else []
    kept = [statement for statement in body if isinstance(statement, Import)]
    declarations = ast.Module([statement for statement in body if not isinstance(statement, Import)], [])
    used = collect_names(declarations)
    DottedImportRewriter([statement for statement in kept if statement not in renderer.type_checking_statements]).visit(
        declarations
    )
    parts = [
        _MYPY_DIRECTIVE * with_sdk_docstrings,
        ast.unparse(ast.Module(docstring, [])),
        *format_imports(module, kept, renderer.type_checking_statements, used),
    ]
    return "\n".join([*parts, ast.unparse(ast.fix_missing_locations(declarations))]).strip() + "\n"


def _copy_fields(node: ast.AST, **changes: object) -> dict[str, Any]:
    return dict(ast.iter_fields(node)) | changes


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(getattr(statement.value, "value", None), str)


def _is_simple(value: ast.expr) -> bool:
    is_computed = any(isinstance(node, ast.Call | ast.Lambda | ast.JoinedStr | ast.BinOp) for node in ast.walk(value))
    return not is_computed and len(ast.unparse(value)) <= _MAX_VALUE_LENGTH


class _Renderer:
    def __init__(self, source: SdkSource, module: Module, *, with_sdk_docstrings: bool) -> None:
        self.source, self.module, self.with_sdk_docstrings = source, module, with_sdk_docstrings
        self.type_checking_statements: list[ast.stmt] = []  # the statements under `TYPE_CHECKING`

    def render_block(self, body: list[ast.stmt], cls: ast.ClassDef | None = None) -> list[ast.stmt]:
        overloaded = {
            statement.name
            for statement in body
            if isinstance(statement, Function) and "overload" in map(get_last_name, statement.decorator_list)
        }
        kept: list[ast.stmt] = []
        # `body` may grow meanwhile, by the imports that inferred types need.
        for statement in body:
            match statement:
                case ast.If(test=test) if get_last_name(test) == "TYPE_CHECKING":
                    self.type_checking_statements += statement.body
                    kept += self.render_block(statement.body, cls)
                case ast.If(test=test) if self._is_static_condition(statement):
                    kept.append(
                        ast.If(
                            test, self.render_block(statement.body) or [ast.Pass()], self.render_block(statement.orelse)
                        )
                    )
                case ast.If() | ast.Try() if "__name__" not in collect_names(getattr(statement, "test", ast.Pass())):
                    kept += self.render_block(statement.body, cls)
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    if statement.name not in overloaded or "overload" in map(get_last_name, statement.decorator_list):
                        kept.append(self.render_function(statement, body))
                case ast.ClassDef():
                    kept.append(self.render_class(statement))
                case ast.Assign() | ast.AnnAssign() if get_defined_name(statement):
                    kept.append(self.render_variable(statement, cls))
                case ast.Expr() if _is_docstring(statement):
                    kept += [statement] if self.with_sdk_docstrings else []
                case ast.Expr() | ast.Pass() | ast.Assert() | ast.Raise() | ast.For() | ast.With() | ast.If():
                    pass
                case _ if not isinstance(statement, ast.Assign | ast.Delete):
                    kept.append(statement)
                case _:
                    pass
        return kept

    def _is_static_condition(self, statement: ast.If) -> bool:
        """Return whether checkers evaluate the condition of `statement`, and it declares something."""
        test = ast.unparse(statement.test)
        is_static = "sys." in test or test in CHECKER_TESTS
        return is_static and any(map(get_defined_name, statement.body + statement.orelse))

    def render_class(self, node: ast.ClassDef) -> ast.ClassDef:
        attributes = AttributeInference(self.source, self.module, node).create_declarations()
        body = self.render_block(node.body, node) + attributes
        changes = {"body": body or [ast.Expr(ast.Constant(...))], "decorator_list": self.render_decorators(node)}
        return ast.ClassDef(**_copy_fields(node, **changes))

    def render_decorators(self, node: Function | ast.ClassDef) -> list[ast.expr]:
        return [
            parse_expression(f"deprecated({_DEPRECATED!r})")
            if get_last_name(decorator) == "deprecated" and not self.with_sdk_docstrings
            else decorator
            for decorator in node.decorator_list
            if not (
                node.name.startswith("_") and get_last_name(decorator) in ("cache", "lru_cache")
            )  # these hide the signature
        ]

    def render_default(self, value: ast.expr) -> ast.expr:
        # pyright solves type parameters from a default, as it does for the low-level server's lifespan.
        is_function = isinstance(value, ast.Name) and isinstance(self.module.find_binding(value.id), Function)
        is_literal = _is_simple(value) and not any(isinstance(node, ast.Name) for node in ast.walk(value))
        return value if is_function or is_literal else ast.Constant(...)

    def render_function(self, node: Function, siblings: list[ast.stmt]) -> ast.stmt:
        nodes = list(iter_own_nodes(node))
        yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)
        returns = node.returns and unquote_annotation(node.returns)
        if not returns and not yields and not any(isinstance(node, ast.Return) and node.value for node in nodes):
            returns = parse_expression("None")
        for parameter in get_parameters(node):
            # A string of several lines would be written with `\n` in it, which ty does not read.
            parameter.annotation = parameter.annotation and unquote_annotation(parameter.annotation)
        arguments = ast.arguments(**_copy_fields(node.args))
        arguments.defaults = list(map(self.render_default, arguments.defaults))
        arguments.kw_defaults = [
            default_value and self.render_default(default_value) for default_value in arguments.kw_defaults
        ]
        # An overload shows the implementation's docstring.
        documented = [
            statement for statement in siblings if isinstance(statement, Function) and statement.name == node.name
        ][-1]
        texts = [ast.get_docstring(node) or ast.get_docstring(documented)] if self.with_sdk_docstrings else []
        texts += [
            str(getattr(statement.value, "value", ""))
            for statement in node.body
            if isinstance(statement, HoverDocstring)
        ]
        text = "\n\n".join(filter(None, texts))
        indented = text.replace("\n", "\n" + " " * (node.col_offset + 4)) + "\n" + " " * (node.col_offset + 4)
        body = [ast.Expr(ast.Constant((indented if "\n" in text else text) or ...))]
        changes = {"args": arguments, "body": body, "returns": returns, "decorator_list": self.render_decorators(node)}
        # Without its `yield`, an `async def` would read as a coroutine.
        node_class = ast.FunctionDef if yields else type(node)
        return node_class(**_copy_fields(node, **changes))

    def render_variable(self, node: ast.Assign | ast.AnnAssign, cls: ast.ClassDef | None) -> ast.stmt:
        """Return the declaration of a variable. Checkers infer from a value in a stub too, so most values are kept."""
        target = ast.Name(get_defined_name(node) or "", ast.Store())
        value = node.value
        is_long_string = isinstance(value, ast.Constant | ast.JoinedStr) and not _is_simple(value)
        if isinstance(node, ast.AnnAssign):
            if isinstance(value, ast.Call) and get_last_name(value) in ("Field", "field"):
                value = _simplify_field_call(value)
            elif is_long_string and not self.with_sdk_docstrings:
                value = ast.Constant(...)
            elif (
                value
                and not cls
                and not _is_simple(value)
                and get_last_name(node.annotation) not in ("TypeAlias", "Final")
            ):
                value = None
            return ast.AnnAssign(target, unquote_annotation(node.annotation), value, 1)
        if is_long_string:
            return ast.AnnAssign(target, parse_expression("str"), None, 1)
        if isinstance(value, ast.Call) and get_last_name(value) in ("getLogger", "get_logger"):
            return ast.AnnAssign(
                target, infer_call_type(self.source, self.module, value) or parse_expression("object"), None, 1
            )
        return node


def _simplify_field_call(call: ast.Call) -> ast.expr | None:
    options = [keyword for keyword in call.keywords if keyword.arg in _FIELD_OPTIONS]
    match call.args, options:
        case [], []:
            return None
        case [], [ast.keyword(arg="default", value=ast.Constant(value=value) as default)] if value is not ...:
            return default
        case _:
            return ast.Call(call.func, call.args, options)
