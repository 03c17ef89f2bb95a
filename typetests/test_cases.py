"""One set of case files under every checker, and at run time.

A case begins with the releases it is for; one for any release is written for 1.x and renamed for 2.x. `# error`
marks a line that checkers must reject (or only those it names), and `# corrects:` one that they get wrong
without the named corrections. `# only ty rejects` marks working code that the named checkers reject even so.
"""

import functools
import itertools
import json
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
from generate_stubs import list_corrected_symbols
from packaging.specifiers import SpecifierSet

from harness.checkers import CHECKERS, collect_errors
from harness.environments import NEWEST, OLDEST, PROBES_DIRECTORY, RELEASES, ROOT, get_environment, get_python
from harness.error_changes import ADDED, ERROR_CHANGES, REMOVED, find_error_change

# Between them, these need every correction.
DEFECTIVE = [OLDEST, NEWEST[0], "2.0.1"]


def load_cases(release, kind):
    collected = {}
    for path in sorted(ROOT.glob("typetests/cases/*.py")):
        text = path.read_text()
        releases = re.match(r"# sdk: (.*)", text)[1]
        if releases == "any" and release.startswith("2"):
            text = text.replace("fastmcp", "mcpserver").replace("FastMCP", "MCPServer")
        if (releases == "any" or release in SpecifierSet(releases)) and not (
            kind == "shipped" and "# needs: fit" in text
        ):
            collected[f"case_{path.name}"] = text
    return collected


def iter_case_lines(release, kind):
    for name, text in load_cases(release, kind).items():
        for number, line in enumerate(text.splitlines(), 1):
            yield name, number, line


def write_cases(directory, release, kind, names=None):
    for name, text in load_cases(release, kind).items():
        if names is None or name in names:
            (directory / name).write_text(text)


@functools.cache
def collect_case_errors(checker, release, kind, names):
    with tempfile.TemporaryDirectory() as directory:
        write_cases(Path(directory), release, kind, names)
        return collect_errors(checker, get_python(release, kind), Path(directory))


def find_wrong_results(checker, release, kind, names=None):
    reported = {(name, line): text for name, line, text in collect_case_errors(checker, release, kind, names)}
    wrong = {}
    for name, number, line in iter_case_lines(release, kind):
        marker = re.search(r"# error(?:: ([a-z ]+))?", line)
        if only := re.search(r"# only ([a-z ]+) reject", line):
            marker = checker in only[1].split() and only
        if not marker:
            continue
        if not reported.pop((name, number), None) and checker in (marker[1] or checker).split():
            wrong[name, number] = f"accepted: {line}"
    return wrong | reported


def iter_configurations():
    for release in RELEASES:
        for checker in CHECKERS if release in NEWEST else ["mypy", "pyright"]:
            if checker != "zuban":  # it needs the `__init__.pyi` files that only fitting can write
                yield checker, release, "shipped"
            yield checker, release, "fitted"


def get_selected_cases(session, checker, release, kind):
    """Return the cases of the selected tests, or None for all. A checker is started once for all of them."""
    chosen = [item.callspec.params for item in session.items if getattr(item, "originalname", "") == "test_case"]
    names = {
        item["case"] for item in chosen if (item["checker"], item["release"], item["kind"]) == (checker, release, kind)
    }
    return None if names == load_cases(release, kind).keys() else frozenset(names)


@pytest.mark.parametrize(
    ("checker", "release", "kind", "case"),
    [(*item, case) for item in iter_configurations() for case in load_cases(*item[1:])],
)
def test_case(checker, release, kind, case, request):
    wrong = find_wrong_results(checker, release, kind, get_selected_cases(request.session, checker, release, kind))
    # An error outside the cases, as in a stub, fails each of them.
    assert {
        location: text for location, text in wrong.items() if location[0] == case or "case_" not in location[0]
    } == {}


@pytest.mark.parametrize("checker", ["mypy", "pyright"])
@pytest.mark.parametrize("release", [release for release in RELEASES if release in NEWEST])
def test_error_for_a_rejected_handler_names_the_return_types(checker, release):
    first_lines = {
        (name, text.splitlines()[0]) for name, _, text in collect_case_errors(checker, release, "shipped", None)
    }
    for case, suggested_fix in (
        ("case_prompts.py", "MustReturn_str_UserMessage"),
        ("case_resource_results.py", "MustReturn_str_bytes"),
    ):
        assert any(name == case and suggested_fix in line for name, line in first_lines)


@functools.cache
def run_cases(release, prelude=""):
    """Return the lines and functions of each case that were executed."""
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "a_prelude.py").write_text(prelude)
        write_cases(Path(directory), release, "fitted")
        command = [get_python(release, "fitted"), PROBES_DIRECTORY / "run_case.py", *sorted(Path(directory).iterdir())]
        completed = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert completed.returncode == 0, completed.stderr
    return json.loads(completed.stdout)


@pytest.mark.parametrize("prelude", ["", "import mcp_shim"])
@pytest.mark.parametrize("release", RELEASES)
def test_values_have_their_types_at_run_time(release, prelude):
    assert run_cases(release, prelude).keys() >= load_cases(release, "fitted").keys()


@pytest.mark.parametrize("release", RELEASES)
def test_each_line_that_a_correction_accepts_runs(release):
    """The line was executed, and the SDK called each function that the line passes to it."""
    ran, unexecuted = run_cases(release), []
    for name, number, line in iter_case_lines(release, "fitted"):
        if "# corrects:" in line and "# error" not in line:
            text = load_cases(release, "fitted")[name]
            code = "\n".join(text.splitlines()[number - 1 : number + line.startswith("@")])
            passed_names = re.findall(r"def (\w+)|=\s?(\w+)(?:\)|  #)", code)
            functions = {item for pair in passed_names for item in pair if f"def {item}(" in text}
            unexecuted += [line] if {number, *functions} - set(ran[name]) else []
    assert unexecuted == []


def test_each_correction_has_a_case_that_fails_without_it():
    needed, shown = set(), set()
    for release in DEFECTIVE:
        needed |= {symbol for symbol, _, _ in list_corrected_symbols(get_environment(release, "unpatched"))}
        wrong = find_wrong_results("mypy", release, "unpatched")
        for name, number, line in iter_case_lines(release, "unpatched"):
            if (name, number) in wrong:
                shown.update(line.partition("# corrects:")[2].split())
    assert needed - shown == set()


def test_each_error_change_appears_in_its_case():
    shown = set()
    for release, checker in itertools.product(NEWEST, ("mypy", "pyright", "ty", "pyrefly")):
        unpatched, fitted = (set(collect_case_errors(checker, release, kind, None)) for kind in ("unpatched", "fitted"))
        for direction, changed in ((ADDED, fitted - unpatched), (REMOVED, unpatched - fitted)):
            kinds = [(name, find_error_change(direction, message)) for name, _, message in changed]
            shown |= {kind.reason for name, kind in kinds if kind and name == f"case_{kind.case}.py"}
    assert {kind.reason for kind in ERROR_CHANGES} - shown == set()


@pytest.mark.parametrize(
    "kind",
    [kind for kind in ERROR_CHANGES if kind.direction == ADDED or kind.hides_true_error],
    ids=lambda kind: kind.reason,
)
def test_each_added_or_hidden_error_is_a_bug_or_a_documented_limit(kind):
    limits = " ".join((ROOT / "docs" / "stubs.md").read_text().partition("\n## Limits\n")[2].split())
    assert kind.is_bug or (kind.limit and kind.limit in limits)
