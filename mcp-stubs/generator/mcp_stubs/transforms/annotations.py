"""Normalizes annotations, so that two spellings of one type compare equal."""

import ast

from mcp_stubs.source.syntax import get_last_name, get_subscript_items, unquote_annotation

_BUILTINS = {"Dict": "dict", "List": "list", "Set": "set", "Tuple": "tuple", "Type": "type"}


def normalize_annotation(annotation: ast.expr | None) -> str:
    """Return the text of `annotation` without `Annotated` or module names, and with its unions sorted."""
    return " | ".join(sorted(get_union_members(annotation))) if annotation else "..."


def get_union_members(annotation: ast.expr) -> set[str]:
    """Return the normalized text of each union member of `annotation`."""
    node = unquote_annotation(annotation)
    name = _BUILTINS.get(get_last_name(node), get_last_name(node))
    match node:
        case ast.BinOp(left, ast.BitOr(), right):
            return get_union_members(left) | get_union_members(right)
        case ast.Subscript() if name == "Annotated":
            return get_union_members(get_subscript_items(node)[0])
        case ast.Subscript() if name == "Literal":
            return {f"Literal[{ast.unparse(value)}]" for value in get_subscript_items(node)}
        case ast.Subscript() if name in ("Union", "Optional"):
            return {member for item in get_subscript_items(node) for member in get_union_members(item)} | (
                {"None"} if name == "Optional" else set[str]()
            )
        case ast.Subscript():
            return {f"{name}[{', '.join(map(normalize_annotation, get_subscript_items(node)))}]"}
        case ast.List(elements):
            return {f"[{', '.join(map(normalize_annotation, elements))}]"}
        case ast.Name() | ast.Attribute():
            return {name}
        case _:
            return {ast.unparse(node)}
