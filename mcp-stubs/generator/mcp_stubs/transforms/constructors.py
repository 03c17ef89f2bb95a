"""Declares the `__init__` that checkers derive from a model's fields, so that a correction can change it."""

import ast
import itertools
import re
from typing import NamedTuple

from mcp_stubs.source.module import Module
from mcp_stubs.source.sdk_source import SdkSource
from mcp_stubs.source.syntax import (
    UNLESS_TY_OR_PYREFLY,
    Function,
    get_defined_name,
    get_last_name,
    get_subscript_items,
    iter_statements,
    parse_expression,
    rename_names,
    unquote_annotation,
)
from mcp_stubs.transforms.edits import EditResult, combine_results, edit_function

# pyrefly treats the attribute as true by its name, and ty by its type. Other checkers ignore the condition.
_CHECKER_FLAG = "@type_check_only\nclass _KnowsPydantic: TYPE_CHECKING_WITH_PYREFLY: Literal[True]"


class _Field(NamedTuple):
    keywords: tuple[str, ...]
    annotation: str
    is_required: bool


def has_derived_constructor(source: SdkSource, module: Module, cls: ast.ClassDef) -> bool:
    """Return whether `cls` is a pydantic model whose constructor is derived from its fields."""
    ancestors = [ancestor for _, ancestor in source.iter_ancestors(module, cls)]
    is_model = any(get_last_name(base) == "BaseModel" for ancestor in ancestors for base in ancestor.bases)
    has_own = any(get_defined_name(member) == "__init__" for ancestor in ancestors for member in ancestor.body)
    return is_model and not has_own


def edit_constructor(source: SdkSource, module: Module, cls: ast.ClassDef, correction: Function) -> EditResult:
    """Apply `correction` to the constructor of `cls`, which is declared only if the correction changes it."""
    explicit_overloads = [
        statement
        for statement in iter_statements(cls.body)
        if isinstance(statement, Function) and statement.name == "__init__"
    ]
    fields = _collect_fields(source, module, cls)
    overloads = explicit_overloads or _create_overloads(fields)
    if "by_name_or_alias" in map(get_last_name, correction.decorator_list):
        _declare_validation_aliases(source, module, cls)
        result: EditResult = "applied" if any(len(field.keywords) > 1 for field in fields) else "no defect"
    else:
        result = combine_results([edit_function(overload, correction, []) for overload in overloads])
    if result == "applied" and not explicit_overloads:
        _add_constructor(source, module, cls, overloads)
    return result


def _add_constructor(source: SdkSource, module: Module, cls: ast.ClassDef, overloads: list[Function]) -> None:
    """Declare `overloads` for mypy and pyright. ty and pyrefly derive ones that accept what pydantic converts."""
    cls.body.append(ast.If(parse_expression(UNLESS_TY_OR_PYREFLY), list(overloads), []))
    module.declare(ast.parse(_CHECKER_FLAG).body[0])
    module.ensure_import("typing", "Literal")
    module.ensure_import("typing", "type_check_only")
    if len(overloads) > 1:
        module.ensure_import("typing", "overload")
    for owner, ancestor in source.iter_ancestors(module, cls):
        for declaration in _get_field_declarations(ancestor) if owner is not module else ():
            module.import_names_from(declaration.annotation, owner)


def _create_overloads(fields: list[_Field]) -> list[Function]:
    """Return an overload for each choice of keywords for the required fields, which must each be given once."""
    required = [field for field in fields if field.is_required]
    choices = list(itertools.product(*(field.keywords for field in required)))
    decorator = "@overload\n" if len(choices) > 1 else ""
    signatures = [
        f"{decorator}def __init__(self{_format_parameters(fields, chosen)}) -> None: ..." for chosen in choices
    ]
    return [statement for statement in ast.parse("\n".join(signatures)).body if isinstance(statement, Function)]


def _format_parameters(fields: list[_Field], chosen: tuple[str, ...]) -> str:
    parameters: list[str] = []
    for field in fields:
        for keyword in field.keywords:
            if not field.is_required:
                parameters.append(f"{keyword}: {field.annotation} = ...")
            elif keyword in chosen:
                parameters.append(f"{keyword}: {field.annotation}")
    return ", ".join(["", "*", *parameters]) if parameters else ""


def _collect_fields(source: SdkSource, module: Module, cls: ast.ClassDef) -> list[_Field]:
    config = _get_model_config(source, module, cls)
    fields: dict[str, _Field] = {}
    for _, ancestor in reversed(list(source.iter_ancestors(module, cls))):
        nested = {
            statement.name: f"{ancestor.name}.{statement.name}"
            for statement in ancestor.body
            if isinstance(statement, ast.ClassDef)
        }
        for declaration in _get_field_declarations(ancestor):
            annotation = ast.unparse(_strip_annotated(rename_names(declaration.annotation, nested)))
            field = _Field(_get_field_keywords(declaration, config), annotation, not _has_default(declaration))
            fields[get_defined_name(declaration) or ""] = field
    return list(fields.values())


def _get_field_declarations(cls: ast.ClassDef) -> list[ast.AnnAssign]:
    annotated = [statement for statement in cls.body if isinstance(statement, ast.AnnAssign)]
    public = [statement for statement in annotated if not (get_defined_name(statement) or "_").startswith("_")]
    return [statement for statement in public if get_last_name(statement.annotation) != "ClassVar"]


def _get_model_config(source: SdkSource, module: Module, cls: ast.ClassDef) -> dict[str, str]:
    """Return the source text of each setting in `model_config`, including inherited ones."""
    config: dict[str, str] = {}
    for _, ancestor in reversed(list(source.iter_ancestors(module, cls))):
        for member in ancestor.body:
            if isinstance(member, ast.Assign) and get_defined_name(member) == "model_config":
                config |= {name: ast.unparse(value) for name, value in _get_keyword_arguments(member.value).items()}
    return config


def _get_keyword_arguments(call: ast.expr | None) -> dict[str, ast.expr]:
    keywords = call.keywords if isinstance(call, ast.Call) else []
    return {keyword.arg or "": keyword.value for keyword in keywords}


def _get_field_keywords(declaration: ast.AnnAssign, config: dict[str, str]) -> tuple[str, ...]:
    """Return each keyword that sets the field."""
    name = get_defined_name(declaration) or ""
    alias = _get_field_alias(declaration, config)
    takes_name = "True" in (config.get("populate_by_name"), config.get("validate_by_name"))
    keywords = (name, alias) if takes_name else (alias,)
    return tuple(keyword for keyword in dict.fromkeys(keywords) if keyword.isidentifier())


def _get_field_alias(declaration: ast.AnnAssign, config: dict[str, str]) -> str:
    name = get_defined_name(declaration) or ""
    if isinstance(alias := _get_keyword_arguments(declaration.value).get("alias"), ast.Constant):
        return str(alias.value)
    if config.get("alias_generator") == "to_camel":
        return re.sub("_([a-z0-9])", lambda match: match[1].upper(), name)
    return name


def _has_default(declaration: ast.AnnAssign) -> bool:
    value = declaration.value
    if not (isinstance(value, ast.Call) and get_last_name(value) == "Field"):
        return value is not None
    options = _get_keyword_arguments(value)
    defaults = [*value.args, *(options[key] for key in ("default", "default_factory") if key in options)]
    return any(ast.unparse(default_value) != "..." for default_value in defaults)


def _strip_annotated(annotation: ast.expr) -> ast.expr:
    annotation = unquote_annotation(annotation)
    if isinstance(annotation, ast.Subscript) and get_last_name(annotation) == "Annotated":
        return _strip_annotated(get_subscript_items(annotation)[0])
    return annotation


def _declare_validation_aliases(source: SdkSource, module: Module, cls: ast.ClassDef) -> None:
    """Declare the aliases of optional fields for ty, which derives constructors but cannot run an alias generator.

    mypy and pyright ignore `validation_alias`, so there a subclass still accepts the field's name. A required field is
    left unchanged, because ty does not report a missing one that has two keywords.
    """
    config = _get_model_config(source, module, cls)
    for declaration in _get_field_declarations(cls):
        alias, value = _get_field_alias(declaration, config), declaration.value
        if value is None or not _has_default(declaration):
            continue
        if alias == get_defined_name(declaration) or _get_keyword_arguments(value).keys() & {
            "alias",
            "validation_alias",
        }:
            continue
        if not (isinstance(value, ast.Call) and get_last_name(value) == "Field"):
            default = ast.keyword("default", value)
            value = declaration.value = ast.Call(module.ensure_import("pydantic", "Field"), [], [default])
        value.keywords.append(ast.keyword("validation_alias", ast.Constant(alias)))
