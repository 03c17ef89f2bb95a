"""Declares the attributes that methods assign, whose types a checker would infer from the method bodies."""

import ast
from collections.abc import Iterator

from mcp_stubs.source.module import Module
from mcp_stubs.source.sdk_source import SdkSource
from mcp_stubs.source.syntax import (
    Function,
    collect_names,
    get_defined_name,
    get_last_name,
    get_parameters,
    get_subscript_items,
    iter_own_nodes,
    parse_expression,
    rename_names,
    unquote_annotation,
)

_SCALARS = {"str", "int", "float", "bool", "bytes"}


def iter_attribute_assignments(cls: ast.ClassDef) -> Iterator[tuple[str, ast.Assign | ast.AnnAssign, Function]]:
    """Yield the name, the statement and the method of each assignment to an attribute of `self` in `cls`."""
    for method in cls.body:
        if isinstance(method, Function):
            for node in iter_own_nodes(method):
                if isinstance(node, ast.Assign | ast.AnnAssign):
                    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                        for element in target.elts if isinstance(target, ast.Tuple) else [target]:
                            if isinstance(element, ast.Attribute) and ast.unparse(element.value) == "self":
                                yield element.attr, node, method


def _split_union(annotation: ast.expr) -> list[ast.expr]:
    annotation = unquote_annotation(annotation)
    if isinstance(annotation, ast.BinOp):
        return _split_union(annotation.left) + _split_union(annotation.right)
    return [annotation]


def _create_union(options: list[ast.expr | None], *, with_none: bool = True) -> ast.expr | None:
    """Return the union of `options`, or None if one of them is unknown."""
    known = [ast.unparse(member) for option in options if option for member in _split_union(option)]
    get_union_members = [member for member in dict.fromkeys(known) if with_none or member != "None"]
    return parse_expression(" | ".join(get_union_members)) if get_union_members and all(options) else None


class AttributeInference:
    def __init__(self, source: SdkSource, module: Module, cls: ast.ClassDef) -> None:
        self.source, self.module, self.cls = source, module, cls
        self.types: dict[str, ast.expr | None] = {}

    def create_declarations(self) -> list[ast.stmt]:
        own, *ancestors = (cls for _, cls in self.source.iter_ancestors(self.module, self.cls))
        declared = {get_defined_name(statement) for cls in (own, *ancestors) for statement in cls.body}
        declared |= {name for cls in ancestors for name, _, _ in iter_attribute_assignments(cls)}
        found = [assignment for assignment in iter_attribute_assignments(own) if assignment[0] not in declared]
        # As in the checkers, an annotation has priority, and otherwise the first value that is not None.
        for name, node, _ in found:
            if isinstance(node, ast.AnnAssign):
                self.types.setdefault(name, node.annotation)
        starts_as_none: set[str] = set()
        for name, node, method in found:
            if name not in self.types and isinstance(node, ast.Assign):
                annotation_type = (
                    None if isinstance(node.targets[0], ast.Tuple) else self.infer_type(node.value, method)
                )
                if annotation_type and ast.unparse(annotation_type) == "None":
                    starts_as_none.add(name)
                else:
                    self.types[name] = (
                        _create_union([annotation_type, parse_expression("None")])
                        if name in starts_as_none
                        else annotation_type
                    )
        return [self._create_declaration(name) for name in dict.fromkeys(name for name, _, _ in found)]

    def _create_declaration(self, name: str) -> ast.stmt:
        annotation_type = self.types.get(name) or self.module.ensure_import("typing", "Any")
        # A type variable of the method is unbound on the class.
        own = {name for base in self.cls.bases for name in collect_names(base)}
        found = {
            type_name: self.source.find_definition(self.module, type_name)
            for type_name in collect_names(annotation_type) - own
        }
        unbound = [
            type_name
            for type_name, definition_site in found.items()
            if definition_site and get_last_name(getattr(definition_site[1], "value", None)) == "TypeVar"
        ]
        annotation_type = rename_names(
            annotation_type, {type_name: self.module.ensure_import("typing", "Any").id for type_name in unbound}
        )
        non_field_marker = None
        if "dataclass" in map(get_last_name, self.cls.decorator_list):
            non_field_marker = parse_expression(f"{self.module.ensure_import('dataclasses', 'field').id}(init=False)")
        elif any(
            "BaseModel" in map(get_last_name, cls.bases) for _, cls in self.source.iter_ancestors(self.module, self.cls)
        ):
            non_field_marker = parse_expression(f"{self.module.ensure_import('pydantic', 'PrivateAttr').id}()")
        return ast.AnnAssign(ast.Name(name, ast.Store()), annotation_type, non_field_marker, 1)

    def infer_type(self, value: ast.expr, method: Function) -> ast.expr | None:
        """Return the type of `value` in `method`, or None if it cannot be inferred."""
        match value:
            case ast.Constant(value=constant):
                return parse_expression("None" if constant is None else type(constant).__name__)
            case ast.JoinedStr():
                return parse_expression("str")
            case ast.Compare() | ast.UnaryOp(op=ast.Not()):
                return parse_expression("bool")
            case ast.Name(id=name):
                return self._infer_variable_type(name, method)
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                return self.types.get(name)
            case ast.Attribute(value=owner, attr=name):
                return self._infer_field_type(self.infer_type(owner, method), name)
            case ast.BoolOp(op=ast.Or(), values=[first, fallback]):
                return self._infer_with_fallback(first, fallback, method)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                tested = ast.unparse(test.left if isinstance(test, ast.Compare) else test)
                for first, fallback in ((body, orelse), (orelse, body)):
                    if ast.unparse(first) == tested:
                        return self._infer_with_fallback(first, fallback, method)
                return _create_union([self.infer_type(body, method), self.infer_type(orelse, method)])
            case ast.Call():
                return infer_call_type(self.source, self.module, value, self.cls)
            case _:
                return None

    def _infer_with_fallback(self, first: ast.expr, fallback: ast.expr, method: Function) -> ast.expr | None:
        """Return the type of `first or fallback`. A fallback other than None is assumed to have the type of `first`."""
        annotation_type = self.infer_type(first, method)
        return (
            _create_union([annotation_type, fallback])
            if ast.unparse(fallback) == "None"
            else _create_union([annotation_type], with_none=False)
        )

    def _infer_variable_type(self, name: str, method: Function) -> ast.expr | None:
        for parameter in get_parameters(method):
            if parameter.arg == name and parameter not in (method.args.vararg, method.args.kwarg):
                is_defaulted = any(
                    isinstance(node, ast.If)
                    and ast.unparse(node.test) in (f"{name} is None", f"not {name}")
                    and (get_defined_name(node.body[-1]) == name or isinstance(node.body[-1], ast.Raise))
                    for node in method.body
                )
                return _create_union([parameter.annotation], with_none=not is_defaulted)
        local = next((node for node in method.body if get_defined_name(node) == name), None)
        if isinstance(local, ast.Assign) and not any(get_last_name(n) == name for n in _iter_expressions(local.value)):
            return self.infer_type(local.value, method)
        return local.annotation if isinstance(local, ast.AnnAssign) else None

    def _infer_field_type(self, owner: ast.expr | None, name: str) -> ast.expr | None:
        found = self.source.find_definition(self.module, get_last_name(owner))
        if found and isinstance(found[1], ast.ClassDef):
            for statement in found[1].body:
                if isinstance(statement, ast.AnnAssign) and get_defined_name(statement) == name:
                    self.module.import_names_from(statement.annotation, found[0])
                    return statement.annotation
        return None


def _iter_expressions(node: ast.AST) -> Iterator[ast.expr]:
    return (child for child in ast.walk(node) if isinstance(child, ast.expr))


def _get_type_parameters(cls: ast.ClassDef | None) -> list[str]:
    bases = [base for base in (cls.bases if cls else ()) if get_last_name(base) == "Generic"]
    return [
        ast.unparse(item) for base in bases if isinstance(base, ast.Subscript) for item in get_subscript_items(base)
    ]


def infer_call_type(
    source: SdkSource, module: Module, call: ast.Call, enclosing_class: ast.ClassDef | None = None
) -> ast.expr | None:
    """Return the type of the value of `call`, or None if it cannot be inferred."""
    name = get_last_name(call)
    if name == "getLogger":
        return module.ensure_import("logging", "Logger")
    found = source.find_definition(module, name) if isinstance(call.func, ast.Name) else None
    match found:
        case (origin, ast.FunctionDef(returns=ast.expr() as returns)):
            module.import_names_from(returns, origin)
            return returns
        case (_, ast.ClassDef() as cls) if type_parameters := _get_type_parameters(cls):
            # The SDK passes a type parameter on under its own name.
            type_arguments = [
                type_parameter
                if type_parameter in _get_type_parameters(enclosing_class)
                else module.ensure_import("typing", "Any").id
                for type_parameter in type_parameters
            ]
            return parse_expression(f"{name}[{', '.join(type_arguments)}]")
        case _:
            return call.func if name in _SCALARS or name.lstrip("_")[:1].isupper() else None
