"""Compares checker output on published code without the stubs, with the shipped ones, and with fitted ones.

Usage: check_projects.py WHEEL [PROJECT...]. It lists each added or removed error, and fails on one that
`error_changes.py` does not explain. A project is selected by any part of its row in `check_projects.tsv`.
"""

import csv
import re
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "typetests"))

from harness.checkers import collect_errors
from harness.environments import SCRIPTS, WORK, find_site_packages
from harness.error_changes import ADDED, REMOVED, find_error_change

PROJECT_CHECKERS = ("mypy", "pyright", "ty", "pyrefly")
SDIST_DIRECTORIES = ("examples", "tests")
SDK_TEST_REQUIREMENTS = ("pytest", "inline-snapshot", "dirty-equals", "trio", "websockets", "typer")
STUB_KINDS = ("unpatched", "shipped", "fitted")


def run_quietly(*command):
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def extract_from_sdist(requirement, part, directory):
    """Extract the SDK's examples or tests, which only its sdist has."""
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", "mcp"]
    run_quietly(*download, "--dest", directory, requirement)
    shutil.unpack_archive(next(directory.glob("*.tar.gz")), directory, filter="data")
    # The tests import each other as a package.
    location = directory / "code" / part if part == "tests" else directory / "code"
    location.parent.mkdir(exist_ok=True)
    shutil.move(next(directory.glob(f"mcp-*/{part}")), location)


def move_package(name, directory):
    """Move a project out of its environment, because checkers report no errors in installed packages."""
    package = Path(*name.split("."))
    (directory / "code" / package).parent.mkdir(parents=True)
    shutil.move(find_site_packages(directory / "env") / package, directory / "code" / package)


def collect_project_errors(project, wheel):
    """Return the errors of each checker, with each kind of stubs."""
    directory = WORK / "projects" / re.sub(r"\W", "_", f"{project['requirement']} {project['import name']}")
    shutil.rmtree(directory, ignore_errors=True)
    environment, code = directory / "env", directory / "code"
    install = ["uv", "pip", "install", "--quiet", "--python", environment]
    run_quietly("uv", "venv", "--quiet", "--python", sys.executable, environment)
    extras = SDK_TEST_REQUIREMENTS if project["import name"] == "tests" else ()
    # With our libraries from the start, so that only the stubs make a difference.
    run_quietly(*install, project["requirement"], f"mcp=={project['mcp version']}", wheel, *extras)
    run_quietly("uv", "pip", "uninstall", "--quiet", "--python", environment, "mcp-stubs")
    if project["import name"] in SDIST_DIRECTORIES:
        extract_from_sdist(project["requirement"], project["import name"], directory)
    else:
        move_package(project["import name"], directory)
    collected = {}
    for kind, step in zip(
        STUB_KINDS, [None, [*install, wheel], [environment / SCRIPTS / "mcp-stubs", "fit"]], strict=True
    ):
        if step:
            run_quietly(*step)
        shutil.rmtree(code / ".mypy_cache", ignore_errors=True)
        for checker in PROJECT_CHECKERS:
            collected[checker, kind] = collect_errors(checker, environment / SCRIPTS / "python", code)
    return collected


def subtract_errors(errors, baseline_errors):
    """Return the `errors` on lines that have more of them than in `baseline_errors`. A reworded one is not new."""
    surplus = Counter(item[:2] for item in errors) - Counter(item[:2] for item in baseline_errors)
    different = Counter(errors) - Counter(baseline_errors)
    return [item for item in different.elements() if item[:2] in surplus]


def iter_changes(collected, checker, kind):
    """Yield each added or removed error, with its explanation if it has one."""
    unpatched, with_stubs = collected[checker, "unpatched"], collected[checker, kind]
    for direction, changed in (
        (ADDED, subtract_errors(with_stubs, unpatched)),
        (REMOVED, subtract_errors(unpatched, with_stubs)),
    ):
        # One cause can give a line several errors, of which only some name it.
        by_line = {
            (file, line): change for file, line, message in changed if (change := find_error_change(direction, message))
        }
        for file, line, message in changed:
            change = find_error_change(direction, message) or by_line.get((file, line))
            yield direction, f"{file}:{line}: {message.splitlines()[0]}", change


def count_errors(collected, checker, kind):
    """Return the number of errors, including true ones that the stubs hide."""
    hidden = sum(bool(change and change.hides_true_error) for _, _, change in iter_changes(collected, checker, kind))
    return len(collected[checker, kind]) + hidden


def print_table(projects, results):
    print("| Project | SDK |", " | ".join(PROJECT_CHECKERS), "|")
    print("|---" * (2 + len(PROJECT_CHECKERS)) + "|")
    for project, collected in zip(projects, results, strict=True):
        name = f"The SDK's {part}" if (part := project["import name"]) in SDIST_DIRECTORIES else project["requirement"]
        counts = [
            ", ".join(str(count_errors(collected, checker, kind)) for kind in STUB_KINDS)
            for checker in PROJECT_CHECKERS
        ]
        print("|", " | ".join([name, project["mcp version"], *counts]), "|")


def print_changes(results):
    """Print each change, and return the number that have no explanation."""
    unexplained = 0
    for collected in results:
        for checker, kind in collected:
            for direction, error, change in iter_changes(collected, checker, kind):
                unexplained += change is None
                print(f"{direction}, {checker}, {kind}: {error} ({change.reason if change else 'UNEXPLAINED'})")
    return unexplained


def read_projects(keywords):
    with Path(__file__).with_suffix(".tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    return [
        row for row in rows if not keywords or any(keyword in cell for keyword in keywords for cell in row.values())
    ]


if __name__ == "__main__":
    selected_projects = read_projects(sys.argv[2:])
    with ThreadPoolExecutor(2) as pool:
        measured = list(pool.map(lambda project: collect_project_errors(project, sys.argv[1]), selected_projects))
    print_table(selected_projects, measured)
    sys.exit(print_changes(measured) > 0)
