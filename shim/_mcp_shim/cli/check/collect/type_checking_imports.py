"""The explanation for a server that stops because an annotation has a name imported only under `TYPE_CHECKING`."""

import ast
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from traceback import walk_tb

type _Import = ast.Import | ast.ImportFrom


def explain_name_error(error: BaseException | None) -> str | None:
    """Return the import that caused `error`, with a suggested fix, or None for any other failure."""
    importing_files = {
        frame.f_code.co_filename
        for frame, _ in walk_tb(error.__traceback__ if error else None)
        if frame.f_code.co_name == "<module>"
    }
    while error and not isinstance(error, NameError):
        error = error.__cause__
    if not (isinstance(error, NameError) and error.__traceback__):
        return None
    *_, (frame, line) = walk_tb(error.__traceback__)  # this frame evaluates the annotation, in the module that has it
    file = frame.f_globals.get("__file__", "")
    for statement in _iter_type_checking_imports(Path(file)) if os.path.isfile(file) else ():
        statement.names = [
            alias for alias in statement.names if (alias.asname or alias.name.partition(".")[0]) == error.name
        ]
        if not statement.names:
            continue
        usage = f", and line {line} needs it at run time" if frame.f_code.co_filename == file else ""
        if _is_circular(statement, Path(file), {Path(name).resolve() for name in (file, *importing_files)}):
            suggested_fix = (
                "importing it there would be circular, so move its definition to a new module that imports none of"
                " the server's modules, and import it from that module outside that block"
            )
        else:
            suggested_fix = f"move it out of that block as `lazy {ast.unparse(statement)}`"
        return f"{file}:{statement.lineno}: {error.name!r} is imported only under TYPE_CHECKING{usage}; {suggested_fix}"
    return None


def _iter_type_checking_imports(path: Path) -> Iterator[_Import]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            yield from (statement for statement in node.body if isinstance(statement, ast.Import | ast.ImportFrom))


def _is_circular(statement: _Import, importer: Path, importing_files: set[Path]) -> bool:
    """Return whether `statement`, in the file `importer`, leads to a module whose import has not finished."""
    pending = list(_find_imported_files(statement, importer))
    seen: set[Path] = set()
    for path in pending:
        if path in importing_files:
            return True
        if path not in seen:
            seen.add(path)
            for node in _iter_eager_imports(ast.parse(path.read_bytes()).body):
                pending += _find_imported_files(node, path)
    return False


def _iter_eager_imports(body: list[ast.stmt]) -> Iterator[_Import]:
    for statement in body:
        if isinstance(statement, ast.Import | ast.ImportFrom) and not statement.is_lazy:
            yield statement
        elif isinstance(statement, ast.If | ast.Try) and "TYPE_CHECKING" not in ast.unparse(
            getattr(statement, "test", ast.Pass())
        ):
            yield from _iter_eager_imports(statement.body + statement.orelse)


def _find_imported_files(statement: _Import, importer: Path) -> Iterator[Path]:
    """Yield the source files that `statement` names, without importing them. Installed packages are skipped."""
    names = [alias.name for alias in statement.names]
    directories = [Path(entry) for entry in sys.path if not entry.startswith((sys.prefix, sys.base_prefix))]
    if isinstance(statement, ast.ImportFrom):
        names = [statement.module or "", *(f"{statement.module or ''}.{name}" for name in names)]
        directories = [importer.resolve().parents[statement.level - 1]] if statement.level else directories
    for stem in (directory.joinpath(*name.split(".")) for directory in directories for name in names):
        yield from (path.resolve() for path in (Path(f"{stem}.py"), stem / "__init__.py") if path.is_file())
