"""Compares the stubs with the running SDK, and with the types that mypy infers from its source."""

import ast
import json
import re

import pytest
from generate_stubs import get_applied_results

from harness.environments import NEWEST, OLDEST, PROBES_DIRECTORY, RELEASES, find_site_packages, get_environment
from harness.stubs import list_stubbed_modules, run_python

# `sweep` names releases by their minor, and takes them all.
SAMPLE = [release for release in RELEASES if release.count(".") == 1 or release in (OLDEST, *NEWEST)]


@pytest.mark.parametrize(
    ("release", "kind"),
    [(release, "fitted") for release in SAMPLE] + [(release, "shipped") for release in NEWEST if release in RELEASES],
)
def test_stubtest_passes(release, kind, tmp_path):
    modules = list_stubbed_modules(release, kind)
    assert modules
    run_python(
        release,
        kind,
        PROBES_DIRECTORY / "run_stubtest.py",
        PROBES_DIRECTORY / "stubtest_allowlist.txt",
        *modules,
        cwd=tmp_path,
    )


@pytest.mark.parametrize("release", SAMPLE)
def test_only_corrected_names_change(release, tmp_path):
    modules = list_stubbed_modules(release, "fitted")
    unpatched, fitted = (
        json.loads(run_python(release, kind, PROBES_DIRECTORY / "public_types.py", *modules, cwd=tmp_path))
        for kind in ("unpatched", "fitted")
    )
    private = {name: unpatched.pop(name) for name in list(unpatched) if re.search(r":(\w+\.)*_[a-zA-Z]", name)}
    assert [name for name, inferred in private.items() if fitted.get(name, "Any") == "Any" != inferred] == []
    corrected = {
        symbol for result in get_applied_results(get_environment(release, "unpatched")) for symbol in result.changed
    }
    restored = {name: inferred for name, inferred in private.items() if name.partition(":")[2] in corrected}
    assert [
        name for name, inferred in restored.items() if "." in name.partition(":")[2] and fitted[name] != inferred
    ] == []
    owners = {symbol.partition(".")[0] for symbol in corrected if "._" not in symbol or "__" in symbol}

    def may_change(name):
        owner, _, member = name.rpartition(".")
        # A corrected field changes the constructor of its class and of that class's subclasses.
        is_constructor = member == "__init__" and any(f".{item}'" in unpatched[owner] for item in owners)
        is_derived = is_constructor and ("BaseModel" in unpatched[owner] or "_MetaWithAnyKeys" in fitted[name])
        return name.partition(":")[2] in corrected or unpatched[name] in ("Any", "None") or is_derived

    assert len(unpatched) > 100
    assert unpatched.keys() - fitted.keys() == set()
    assert [
        (name, unpatched[name], fitted[name])
        for name in unpatched
        if unpatched[name] != fitted[name] and not may_change(name)
    ] == []


@pytest.mark.parametrize(
    ("release", "kind"), [(release, kind) for release in RELEASES for kind in ("shipped", "fitted")]
)
def test_every_function_has_a_return_type(release, kind):
    """Checkers infer one from the source, and cannot from a stub. A correction must give it."""
    stubs = find_site_packages(get_environment(release, kind)).glob("mcp*-stubs/**/*.pyi")
    nodes = [node for path in stubs for node in ast.walk(ast.parse(path.read_bytes()))]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    assert len(functions) > 100
    assert [function.name for function in functions if function.returns is None] == []
