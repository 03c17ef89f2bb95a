"""Applies one correction to the SDK's syntax tree. Each function returns an `EditResult`."""

import ast
import copy
import inspect
from collections.abc import Iterable
from typing import Literal

from mcp_stubs.source.module import Module
from mcp_stubs.source.sdk_source import SdkSource
from mcp_stubs.source.syntax import (
    Function,
    get_defined_name,
    get_last_name,
    get_parameters,
    get_subscript_items,
    parse_expression,
    unquote_annotation,
)
from mcp_stubs.stubgen.render import HoverDocstring
from mcp_stubs.transforms.annotations import get_union_members, normalize_annotation

type EditResult = Literal["applied", "no defect", "not recognized"]


def split_change(node: ast.expr | None) -> tuple[ast.expr, ast.expr] | None:
    """Return the old and the new type of a `Was` or an `Also`, or None for another node."""
    if isinstance(node, ast.Subscript) and get_last_name(node) in ("Was", "Also"):
        old, new = get_subscript_items(node)
        return old, new
    return None


def combine_results(result: Iterable[EditResult]) -> EditResult:
    """Return the result of a correction that has several parts."""
    states = set(result)
    return "not recognized" if "not recognized" in states else "applied" if "applied" in states else "no defect"


def _compare_annotation(annotation: ast.expr | None, old: ast.expr, new: ast.expr) -> EditResult:
    actual = normalize_annotation(annotation)
    return (
        "applied"
        if actual == normalize_annotation(old)
        else "no defect"
        if actual == normalize_annotation(new)
        else "not recognized"
    )


def edit_function(function: Function, correction: Function, scope: list[ast.stmt]) -> EditResult:
    markers = {get_last_name(decorator): decorator for decorator in correction.decorator_list}
    if isinstance(hover := markers.get("hover"), ast.Call):
        function.body.append(HoverDocstring(ast.Constant(inspect.cleandoc(ast.literal_eval(hover.args[0])))))
        return "applied"
    if "adds_overloads" in markers:
        return _add_overloads(function, correction, scope)
    if "positional" in markers:
        named, function.args.args = function.args.args, []
        function.args.posonlyargs += named
        return "applied" if named else "no defect"
    if widening := find_widening(correction):
        return _widen_parameters(function, *widening)
    return _replace_annotations(function, correction)


def _replace_annotations(function: Function, correction: Function) -> EditResult:
    """Apply each `Was` of `correction`. If any part is not recognized, `function` is left unchanged."""
    parameters_by_name = {parameter.arg: parameter for parameter in get_parameters(function)}
    changes = {
        parameter.arg: change
        for parameter in get_parameters(correction)
        if (change := split_change(parameter.annotation))
    }
    result: dict[str, EditResult] = {
        name: _compare_parameter(parameters_by_name.get(name), *change) for name, change in changes.items()
    }
    if returned := split_change(correction.returns):
        result["return"] = _compare_annotation(function.returns, *returned)
    if combine_results(result.values()) != "applied":
        return combine_results(result.values())
    if returned:
        function.returns = returned[1]
    for name, (_, new) in changes.items():
        if result[name] == "applied":
            _replace_parameter(function, parameters_by_name[name], new, correction)
    return "applied"


def _compare_parameter(parameter: ast.arg | None, old: ast.expr, new: ast.expr) -> EditResult:
    if parameter is not None:
        return _compare_annotation(parameter.annotation, old, new)
    return "no defect" if get_last_name(new) == "Never" else "not recognized"


def _replace_parameter(function: Function, parameter: ast.arg, new: ast.expr, correction: Function) -> None:
    if parameter is function.args.kwarg and get_last_name(new) == "Never":
        function.args.kwarg = None
        function.args.kwonlyargs += correction.args.kwonlyargs
        function.args.kw_defaults += correction.args.kw_defaults
    else:
        parameter.annotation = new


def find_widening(correction: ast.stmt) -> tuple[ast.expr, ast.expr] | None:
    """Return the old and the new type of the `Also` of `correction`, if it has one."""
    annotations = (
        [parameter.annotation for parameter in get_parameters(correction)] if isinstance(correction, Function) else []
    )
    return next((split_change(annotation) for annotation in annotations if get_last_name(annotation) == "Also"), None)


def _widen_parameters(function: Function, old: ast.expr, new: ast.expr) -> EditResult:
    """Add `new` to the type of each parameter of `function` that accepts `old`."""
    result: EditResult = "no defect"
    for parameter in get_parameters(function):
        annotation = parameter.annotation
        if (
            annotation
            and get_union_members(old) & get_union_members(annotation)
            and not get_union_members(new) <= get_union_members(annotation)
        ):
            parameter.annotation = _add_union_member(unquote_annotation(annotation), new)
            result = "applied"
    return result


def _add_union_member(union: ast.expr, member: ast.expr) -> ast.expr:
    """Return `union` with `member` added, before a final `None`."""
    if isinstance(union, ast.BinOp) and normalize_annotation(union.right) == "None":
        return ast.BinOp(_add_union_member(union.left, member), ast.BitOr(), union.right)
    return ast.BinOp(union, ast.BitOr(), member)


def _add_overloads(function: Function, correction: Function, scope: list[ast.stmt]) -> EditResult:
    """Insert before `function` the overloads for one value of one parameter, by position and by keyword."""
    flag, change = correction.args.args[-1], split_change(correction.returns)
    names = [parameter.arg for parameter in function.args.args]
    if sum(get_defined_name(item) == function.name for item in scope) > 1:
        return "no defect"  # the SDK has overloads of its own
    if not change or flag.arg not in names or normalize_annotation(function.returns) != normalize_annotation(change[0]):
        return "not recognized"
    index = names.index(flag.arg)
    later = len(names) - index - 1
    defaults = function.args.defaults
    earlier_defaults, later_defaults = defaults[: -later - 1], defaults[len(defaults) - later :]

    def create_overload(returns: ast.expr | None) -> Function:
        signature = copy.copy(function)
        signature.args, signature.returns = copy.deepcopy(function.args), returns
        signature.decorator_list = [parse_expression("overload"), *function.decorator_list]
        return signature

    by_position, by_keyword = create_overload(change[1]), create_overload(change[1])
    by_position.args.args[index], by_position.args.defaults = flag, later_defaults
    by_keyword.args.kwonlyargs[:0] = [flag, *function.args.args[index + 1 :]]
    by_keyword.args.kw_defaults[:0] = [None, *later_defaults]
    by_keyword.args.args, by_keyword.args.defaults = function.args.args[:index], earlier_defaults
    position = scope.index(function)
    scope[position:position] = [
        by_position,
        *([by_keyword] if earlier_defaults else []),
        create_overload(function.returns),
    ]
    return "applied"


def edit_field(field: ast.AnnAssign, correction: ast.AnnAssign) -> EditResult:
    if change := split_change(correction.annotation):
        if (result := _compare_annotation(field.annotation, *change)) == "applied":
            field.annotation = change[1]
        return result
    change, call = split_change(correction.value), field.value
    if not change or not isinstance(call, ast.Call) or not isinstance(change[1], ast.Call):
        return "no defect"
    default = [keyword for keyword in call.keywords if keyword.arg == "default"]
    if ast.unparse(ast.Call(call.func, call.args, default)) != ast.unparse(change[0]):
        return "no defect"
    call.args, call.keywords = (
        [],
        [*change[1].keywords, *(keyword for keyword in call.keywords if keyword not in default)],
    )
    return "applied"


def declare_attribute(body: list[ast.stmt], assignments: list[ast.stmt], correction: ast.AnnAssign) -> EditResult:
    if any(isinstance(assignment, ast.AnnAssign) for assignment in assignments):
        return "no defect"
    change = split_change(correction.annotation)
    if not change or normalize_annotation(change[0]) != normalize_annotation(None):
        return "not recognized"
    body.append(ast.AnnAssign(correction.target, change[1], None, 1))
    return "applied"


def edit_type_variable(source: SdkSource, module: Module, name: str, correction: ast.Assign) -> EditResult:
    """Give the type variable `name` a default. An imported one is always redeclared, as other releases may lack it."""
    result = source.find_definition(module, name)
    declared = getattr(result and result[1], "value", None)
    if not result or not isinstance(declared, ast.Call) or not isinstance(correction.value, ast.Call):
        return "not recognized"
    others = [keyword for keyword in declared.keywords if keyword.arg != "default"]
    corrected = ast.Call(parse_expression("TypeVar"), declared.args, [*others, *correction.value.keywords])
    redeclared = ast.Assign([ast.Name(name, ast.Store())], corrected, lineno=0)
    module.import_names_from(corrected, result[0])
    module.ensure_import("typing", "TypeVar")
    module.declare(redeclared)
    is_same = set(map(ast.unparse, corrected.keywords)) == set(map(ast.unparse, declared.keywords))
    return "no defect" if is_same else "applied"
