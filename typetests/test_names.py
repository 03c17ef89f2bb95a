"""A stub replaces its whole module, so each name that a checker resolves in the SDK's source must resolve in it."""

import functools
import json
import tempfile
from pathlib import Path

import pytest

from harness.checkers import CHECKERS, collect_errors
from harness.environments import NEWEST, PROBES_DIRECTORY, RELEASES, get_python
from harness.stubs import list_stubbed_modules, run_python

NOT_EXPORTED = "does not explicitly export"  # the name still resolves, and only strict mypy objects


def list_enclosing_packages(module):
    return [module.rsplit(".", up)[0] for up in range(module.count(".") + 1)]


@functools.cache
def generate_program(release):
    """Return a file for each form of import, because one import can make the names of another resolve."""
    stubbed = {*list_stubbed_modules(release, "fitted"), *list_stubbed_modules(release, "shipped")}
    names, modules = json.loads(
        run_python(release, "unpatched", PROBES_DIRECTORY / "module_names.py", *stubbed, cwd=PROBES_DIRECTORY)
    )
    reachable = sorted({*modules, *(f"{module}.{name}" for module in names for name in names[module])})
    files = {}
    for module in {package for item in stubbed for package in list_enclosing_packages(item)}:
        below = [path for path in reachable if path.startswith(f"{module}.")]
        own = [name for path in below if "." not in (name := path.removeprefix(f"{module}."))]
        files[f"attributes_of_{module}"] = [f"import {module}", *(f"print({path})" for path in below)]
        files[f"imports_from_{module}"] = [f"from {module} import {name}" for name in own]
        files[f"all_from_{module}"] = [f"from {module} import *", *(f"print({name})" for name in own)]
    return {f"{name.replace('.', '_')}.py": ["# pyright: standard", *lines] for name, lines in files.items()}


@functools.cache
def find_unresolved_names(checker, release, kind):
    files = generate_program(release)
    with tempfile.TemporaryDirectory() as directory:
        for name, lines in files.items():
            Path(directory, name).write_text("\n".join(lines))
        Path(directory, "ty.toml").write_text('rules.possibly-missing-submodule = "error"')
        collected = collect_errors(checker, get_python(release, kind), Path(directory))
    return {(name, files[name][line - 1]) for name, line, message in collected if NOT_EXPORTED not in message}


def iter_configurations():
    for release in RELEASES:
        for checker in CHECKERS:
            yield checker, release, "fitted"
            if release in NEWEST and checker != "zuban":  # it needs the `__init__.pyi` files that only fitting writes
                yield checker, release, "shipped"


@pytest.mark.parametrize(("checker", "release", "kind"), list(iter_configurations()))
def test_name_that_resolves_without_the_stubs_resolves_with_them(checker, release, kind):
    unpatched = find_unresolved_names(checker, release, "unpatched")
    assert unpatched
    assert (
        sum(map(len, generate_program(release).values())) - len(unpatched) > 1000
    )  # the lines that must still resolve
    assert sorted(find_unresolved_names(checker, release, kind) - unpatched) == []
