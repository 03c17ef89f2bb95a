"""The imports of a stub. Checkers export only those written `x as x`, and users do import names through modules."""

import ast
from collections.abc import Iterator

from mcp_stubs.source.module import Module
from mcp_stubs.source.sdk_source import PACKAGES
from mcp_stubs.source.syntax import Import, get_imported_name


def format_imports(
    module: Module, kept: list[Import], type_checking_statements: list[ast.stmt], used: set[str]
) -> list[str]:
    """Return the import lines of a stub. `kept` has the top-level imports, and `used` the names that it needs."""
    import_lines: list[str] = []
    for statement in kept:
        format_import = _format_hidden_import if statement in type_checking_statements else _format_exported_import
        import_lines += format_import(module, statement, used)
    import_lines += _format_submodule_imports(module, import_lines)
    return sorted(dict.fromkeys(import_lines), key=lambda line: " = " in line)


class DottedImportRewriter(ast.NodeTransformer):
    """Gives a dotted module a private alias, because pyright hides `anyio` in a stub that has `import anyio.abc`."""

    def __init__(self, kept: list[Import]) -> None:
        aliases = [alias for statement in kept if isinstance(statement, ast.Import) for alias in statement.names]
        self.dotted = {alias.name for alias in aliases if alias.asname is None}

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        path = ast.unparse(node)
        return ast.Name(_get_private_alias(path), ast.Load()) if path in self.dotted else self.generic_visit(node)


def _get_private_alias(dotted: str) -> str:
    return "_" + dotted.replace(".", "_")


def _format_submodule_imports(module: Module, import_lines: list[str]) -> list[str]:
    """Import each SDK module that `module` imports anywhere. To mypy, that makes it an attribute of its package."""
    missing_imports = {
        module.resolve_origin(node): node for node in ast.walk(module.tree) if isinstance(node, ast.ImportFrom)
    }
    for line in import_lines:
        missing_imports.pop(line.split()[1], None)
    return [
        f"from {origin} import {alias.name} as _{alias.name}  # noqa: F401"
        for origin, statement in missing_imports.items()
        if origin.partition(".")[0] in PACKAGES
        for alias in statement.names[:1]
    ]


def _format_exported_import(module: Module, statement: Import, used: set[str]) -> Iterator[str]:
    """Yield the lines for an import that runs at run time."""
    for alias in statement.names:
        name = get_imported_name(alias)
        if name.startswith("_") and not name == alias.name == alias.asname:
            yield from [_format_import(module, statement, alias)] if name in used else []
        elif isinstance(statement, ast.Import):
            yield from _format_module_import(alias)
        elif name == alias.name:
            yield _format_import(module, statement, ast.alias(name, None if name == "*" else name))
        else:
            yield _format_import(module, statement, ast.alias(alias.name, f"_{name}"))
            yield f"{name} = _{name}"
    if isinstance(statement, ast.ImportFrom):
        yield from _format_submodule_export(module, module.resolve_origin(statement))


def _format_hidden_import(module: Module, statement: Import, used: set[str]) -> Iterator[str]:
    """Yield the lines for an import under `TYPE_CHECKING`. Its names do not exist at run time, so stay hidden."""
    return (_format_import(module, statement, alias) for alias in statement.names if get_imported_name(alias) in used)


def _format_import(module: Module, statement: Import, alias: ast.alias) -> str:
    start = "" if isinstance(statement, ast.Import) else f"from {module.resolve_origin(statement)} "
    return f"{start}import {ast.unparse(alias)}"


def _format_module_import(alias: ast.alias) -> list[str]:
    name = get_imported_name(alias)
    package, _, last = alias.name.rpartition(".")
    if alias.asname is None:
        return [
            f"import {name} as {name}",
            *([f"import {alias.name} as {_get_private_alias(alias.name)}"] if package else []),
        ]
    if package and last == name:
        return [f"from {package} import {name} as {name}"]
    return [f"import {alias.name} as _{name}", f"{name} = _{name}"]


def _format_submodule_export(module: Module, origin: str) -> Iterator[str]:
    """Export the submodule that importing from `origin` adds to the package `module`, unless a name shadows it."""
    if origin.startswith(f"{module.name}."):
        name = origin.removeprefix(f"{module.name}.").partition(".")[0]
        if module.find_binding(name) is None:
            yield f"from {module.name} import {name} as {name}"
