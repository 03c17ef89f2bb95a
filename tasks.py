"""The project's commands. They keep what they install under .work/.

All need Python 3.15, and the demo and the tests need Node.js 26 too.

test               lint, then test the wheel against several SDK releases
test RELEASE ...   test the current source on one release, such as 2.4; the rest goes to pytest
demo               show a missed type bug and a failed call, without and with the package
lint               ruff, import-linter, and mypy and pyright in strict mode
generate           rewrite the shipped stubs, and the tables of corrections and of rules
upcoming           test on the newest releases of the SDK, pydantic, fastmcp and the checkers
sweep              fit and check the stubs on every minor SDK release
projects           compare checker output on published projects
servers            run `mcp-shim check` on published servers
benchmark          time the unpatched SDK and the shim side by side
"""

import sys

if sys.hexversion < 0x030F0000:
    sys.exit(f"These tasks need Python 3.15 or later, and this is Python {sys.version.split()[0]}.")

import hashlib
import os
import re
import runpy
import shutil
import subprocess
import time
import tomllib
import venv
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

NODE_VERSION = 26
ROOT = Path(__file__).resolve().parent
WORK = ROOT / ".work"
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"
TOOLS = WORK / "tools" / SCRIPTS
ENVIRONMENTS = WORK / "envs"

MYPY = "mypy==2.5.0"
CHECKERS = [MYPY, "pyright==1.1.414", "ty==1.6.0", "pyrefly==1.5.3", "zuban==0.11.2"]
TEST_TOOLS = [
    "ruff==0.17.9",
    "pytest",
    "pytest-mypy-plugins==4.1.0",
    "pytest-xdist",
    "pydantic",
    "pre-commit",
    "import-linter==2.18",
]
CLIENTS = ["@modelcontextprotocol/sdk@1.32.3", "@modelcontextprotocol/client@2.6.0"]

NEWEST: tuple[str, str] = runpy.run_path(str(ROOT / "mcp-stubs/generator/mcp_stubs/releases.py"))["NEWEST"]
LAST_MINORS = [int(release.split(".")[1]) for release in NEWEST]
MINORS = [f"1.{minor}" for minor in range(21, LAST_MINORS[0] + 1)] + [f"2.{n}" for n in range(LAST_MINORS[1] + 1)]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
FLOORS: dict[str, str] = dict(re.findall(r"([\w-]+)>=([\d.]+)", " ".join(PROJECT["dependencies"])))
OLDEST = FLOORS.pop("mcp")
TESTED = (OLDEST, "1.26.0", NEWEST[0], "2.0.1", NEWEST[1])
# The oldest release runs with each dependency at its floor, and a SQLModel that still overrides `model_dump`.
OLDEST_LIBRARIES = [*(f"{name}=={floor}" for name, floor in FLOORS.items()), "sqlmodel==0.0.55"]
SHIM_TEST_TOOLS = [
    "pytest",
    "hypothesis",
    "email-validator",
    "sqlalchemy",
    "sqlmodel",
    "cloudpickle",
    "pyinstaller",
    "pandas",
    "attrs",
]
FASTMCP = ("fastmcp>=3,<4", "fastmcp>=4")  # for each major version of the SDK
# Tests on any release also use these without the package, as users' environments and for the defects of other releases.
AUXILIARY_RELEASES = (OLDEST, "1.26.0", "2.0.1", NEWEST[1])
SHIM_SUITE = "shim/tests"
STUB_SUITES = ("typetests", "mcp-stubs/tests")
NO_TESTS_SELECTED = 5  # pytest's exit code

Jobs = dict[str, Sequence[str | Path]]


# Tools and environments.


def run_command(*command: str | Path, cwd: Path = ROOT) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def run_unless_cached(stamp: Path, inputs: object, action: Callable[[], object]) -> None:
    """Call `action`, unless `stamp` shows that it last finished with the same `inputs`."""
    if stamp.exists() and stamp.read_text() == repr(inputs):
        return
    stamp.unlink(missing_ok=True)
    action()
    stamp.write_text(repr(inputs))


def install_packages(environment: str | Path, *requirements: str | Path) -> None:
    run_command(TOOLS / "uv", "pip", "install", "--quiet", "--python", environment, *requirements)


def install_tools(*tools: str) -> None:
    if not shutil.which("uv", path=TOOLS):
        venv.create(TOOLS.parent, with_pip=True)
        run_command(TOOLS / "python", "-m", "pip", "install", "--quiet", "uv")
    install_packages(TOOLS.parent, "uv", *tools)
    os.environ["PATH"] = f"{TOOLS}{os.pathsep}{os.environ['PATH']}"
    os.environ["PYRIGHT_PYTHON_IGNORE_WARNINGS"] = "1"
    os.environ["MCP_WORK"] = str(WORK)
    os.environ["MCP_OLDEST"] = OLDEST
    os.environ["MCP_NEWEST"] = " ".join(NEWEST)


def require_node() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit(f"This task needs Node.js {NODE_VERSION} or later, with npm, and they are not on the PATH.")
    version = subprocess.check_output(["node", "--version"], text=True).strip().removeprefix("v")
    if int(version.partition(".")[0]) < NODE_VERSION:
        sys.exit(f"This task needs Node.js {NODE_VERSION} or later, and this is Node.js {version}.")


def install_clients() -> None:
    directory = WORK / "clients"
    directory.mkdir(exist_ok=True)
    command = [
        shutil.which("npm") or "npm",
        "install",
        "--silent",
        "--no-audit",
        "--no-fund",
        "--prefix",
        str(directory),
    ]
    run_unless_cached(directory / "installed", CLIENTS, lambda: run_command(*command, *CLIENTS))
    os.environ["MCP_CLIENTS"] = str(directory)


@cache
def build_wheel() -> Path:
    run_command(TOOLS / "uv", "build", "--quiet", "--wheel", "--clear", "--out-dir", WORK / "dist")
    return next((WORK / "dist").glob("*.whl"))


def get_requirement(release: str) -> str:
    """Return the requirement for `release`. One such as `1.22` means its newest patch."""
    return f"mcp=={release}" if release.count(".") >= 2 else f"mcp=={release}.*"


def create_environment(name: str, release: str, *extras: str) -> Path:
    """Return an environment with one SDK release. It is reused until its requirements change."""
    directory = ENVIRONMENTS / name
    libraries = OLDEST_LIBRARIES if release == OLDEST else []
    requirements = [get_requirement(release), "websockets", *libraries, *extras]

    def create_directory() -> None:
        run_command(TOOLS / "uv", "venv", "--quiet", "--clear", "--python", sys.executable, directory)
        install_packages(directory, *requirements)

    run_unless_cached(directory / "requirements", (sys.version, requirements), create_directory)
    return directory


def install_wheel(directory: Path, *, fitted: bool = False) -> Path:
    """Install the wheel of the current source in the environment `directory`, and return that."""

    def install_current_wheel() -> None:
        install_packages(directory, "--reinstall-package", "mcp-stubs", build_wheel())
        if fitted:
            subprocess.run([directory / SCRIPTS / "mcp-stubs", "fit"], stdout=subprocess.DEVNULL, check=True)

    run_unless_cached(
        directory / "wheel", hashlib.sha256(build_wheel().read_bytes()).hexdigest(), install_current_wheel
    )
    return directory


def create_stub_environments(release: str, *extras: str) -> None:
    """Create the environments of `release` without the stubs, with the shipped stubs, and with fitted ones."""
    create_environment(f"{release}-unpatched", release, *extras)
    install_wheel(create_environment(f"{release}-shipped", release, *extras))
    install_wheel(create_environment(f"{release}-fitted", release, *extras), fitted=True)


def download_sdk_source(release: str) -> Path:
    """Return a directory with only the SDK's own packages. They are downloaded again when `NEWEST` changes."""
    directory = WORK / "sources" / release
    packages = [get_requirement(release)]
    if not release.startswith("1."):
        packages.append(packages[0].replace("mcp", "mcp-types"))

    def download() -> None:
        shutil.rmtree(directory, ignore_errors=True)
        install_packages(sys.executable, "--no-deps", "--target", directory, *packages)

    run_unless_cached(directory / "fetched", NEWEST, download)
    return directory


# Running the tests.


def prepare_shim_tests(release: str, *pins: str) -> list[str | Path]:
    """Return the pytest command of the environment of `release`."""
    return [
        install_wheel(create_environment(f"{release}-shim", release, *SHIM_TEST_TOOLS, *pins)) / SCRIPTS / "pytest",
        "-q",
    ]


def prepare_stub_tests(releases: Sequence[str], newest: Sequence[str], *pins: str) -> list[str | Path]:
    """Create the environments of the stub tests, and return their pytest command."""
    for release in dict.fromkeys([*releases, *newest]):
        create_stub_environments(release, *pins)
    os.environ["MCP_RELEASES"] = " ".join(releases)
    return [TOOLS / "pytest", "-q"]


def create_fastmcp_environment(release: str, *pins: str) -> Path:
    major_version = 3 if release.startswith("1.") else 4
    return install_wheel(create_environment(f"fastmcp-{major_version}", release, *SHIM_TEST_TOOLS, *pins))


def prepare_auxiliary_environments() -> None:
    install_clients()
    for release in AUXILIARY_RELEASES:
        create_environment(f"{release}-unpatched", release, MYPY)


def run_jobs(jobs: Jobs) -> list[str]:
    """Run `jobs` in parallel, printing when each starts and ends. Return the names of those that fail."""

    def run_job(name: str) -> bool:
        print(f"Started: {name}", flush=True)
        start_time = time.monotonic()
        job = subprocess.run(jobs[name], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        summary = f"{'Failed' if job.returncode else 'Passed'}: {name}, in {time.monotonic() - start_time:.0f} s"
        sys.stdout.buffer.write(f"--- {name}\n".encode() + job.stdout + f"{summary}\n".encode())
        sys.stdout.flush()
        return job.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [name for name, has_passed in zip(jobs, pool.map(run_job, jobs), strict=True) if not has_passed]


def run_all_tests() -> None:
    shutil.rmtree(ENVIRONMENTS, ignore_errors=True)  # so that each library that is not pinned is the newest
    print("Started: lint", flush=True)
    start_time = time.monotonic()
    run_linters()
    print(f"Passed: lint, in {time.monotonic() - start_time:.0f} s\nCreating the environments", flush=True)
    prepare_auxiliary_environments()
    jobs: Jobs = {"types": [*prepare_stub_tests(TESTED, NEWEST, MYPY), *STUB_SUITES]}
    for release in reversed(TESTED):
        jobs[f"shim on mcp {release}"] = [*prepare_shim_tests(release), SHIM_SUITE]
    for release, fastmcp in zip(NEWEST, FASTMCP, strict=True):
        create_fastmcp_environment(release, fastmcp)
    failed = run_jobs(jobs)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


def run_release_tests(requested: str, arguments: list[str]) -> None:
    if not re.fullmatch(r"[12]\.\d+(\.\w+)?", requested):
        sys.exit(f"Name an SDK release first, as in: python tasks.py test {NEWEST[1]} shim/tests/runtime")
    release = next((release for release in TESTED if release.startswith(f"{requested}.")), requested)
    install_tools(*CHECKERS, *TEST_TOOLS)
    prepare_auxiliary_environments()
    paths = [argument for argument in arguments if find_suite(argument)] or [SHIM_SUITE, *STUB_SUITES]
    options = [argument for argument in arguments if argument not in paths]
    exit_codes: set[int] = set()
    for suite in dict.fromkeys(map(find_suite, paths)):
        pytest = (
            prepare_stub_tests([release], NEWEST, MYPY) if suite in STUB_SUITES else prepare_release_shim_tests(release)
        )
        own_paths = [path for path in paths if find_suite(path) == suite]
        exit_codes.add(subprocess.run([*pytest, *own_paths, *options], cwd=ROOT, check=False).returncode)
    sys.exit(max(exit_codes - {NO_TESTS_SELECTED}, default=NO_TESTS_SELECTED))


def prepare_release_shim_tests(release: str) -> list[str | Path]:
    if release in NEWEST:
        create_fastmcp_environment(release, FASTMCP[NEWEST.index(release)])
    return prepare_shim_tests(release)


def find_suite(argument: str) -> str | None:
    """Return the suite that contains the path `argument`, or None. The shim's tests run in another environment."""
    path = (ROOT / argument.partition("::")[0]).resolve()
    return next((suite for suite in (SHIM_SUITE, *STUB_SUITES) if path.is_relative_to(ROOT / suite)), None)


def find_newest_release(requirement: str) -> str:
    """Return the newest release that satisfies `requirement`, as a pin such as `pydantic==2.15.0b1`."""
    options = "--quiet", "--no-deps", "--no-header", "--no-annotate", "--prerelease=allow", "--refresh"
    command = [str(TOOLS / "uv"), "pip", "compile", "-", "--python", sys.executable, *options]
    return subprocess.check_output(command, input=requirement, cwd=WORK, text=True).strip()


# The tasks.


def run_linters() -> None:
    install_tools(*CHECKERS, *TEST_TOOLS)
    libraries = "types-jsonschema", "hatchling", "jsonschema-rs", "regress"
    interpreter = create_environment("lint", NEWEST[0], *libraries) / SCRIPTS / "python"
    run_command(TOOLS / "ruff", "check", "--quiet")
    run_command(TOOLS / "ruff", "format", "--quiet", "--check")
    source_path = os.pathsep.join(str(ROOT / directory) for directory in ("shim", "mcp-stubs/generator"))
    subprocess.run(
        [TOOLS / "lint-imports", "--no-cache"], cwd=ROOT, env=os.environ | {"PYTHONPATH": source_path}, check=True
    )
    run_command(TOOLS / "mypy", "--python-executable", interpreter, "--cache-dir", WORK / "mypy")
    run_command(TOOLS / "pyright", "--pythonpath", interpreter)


def run_tests() -> None:
    require_node()
    if sys.argv[2:]:
        run_release_tests(sys.argv[2], sys.argv[3:])
    else:
        run_all_tests()


def check_upcoming_releases() -> None:
    require_node()
    install_tools(*TEST_TOOLS)
    checkers = [find_newest_release(pin.partition("==")[0]) for pin in CHECKERS]
    pydantic, *fastmcps = map(find_newest_release, ("pydantic", *FASTMCP))
    releases = [find_newest_release(requirement).removeprefix("mcp==") for requirement in ("mcp<2", "mcp>=2")]
    print("Testing with", *(f"mcp=={release}" for release in releases), pydantic, *fastmcps, *checkers, flush=True)
    shutil.rmtree(ENVIRONMENTS, ignore_errors=True)
    install_tools(*checkers)
    prepare_auxiliary_environments()
    os.environ["MCP_NEWEST"] = " ".join(releases)
    jobs: Jobs = {"types": [*prepare_stub_tests(releases, releases, checkers[0], pydantic), *STUB_SUITES]}
    directories: list[Path] = []
    for release, fastmcp, shipped_release in zip(releases, fastmcps, NEWEST, strict=True):
        jobs[f"shim on mcp {release}"] = [*prepare_shim_tests(release, pydantic), SHIM_SUITE]
        directories += [create_fastmcp_environment(release, fastmcp, pydantic), download_sdk_source(shipped_release)]
    failed = [f"--failed={name}" for name in run_jobs(jobs)]
    sys.exit(
        subprocess.run(
            [TOOLS / "python", ROOT / "mcp-stubs/scripts/check_upcoming.py", *directories, *failed], check=False
        ).returncode
    )


def check_every_minor_release() -> None:
    install_tools(*CHECKERS, *TEST_TOOLS)
    run_command(*prepare_stub_tests(MINORS, (), MYPY), "-n", "auto", "typetests/test_exactness.py")


def generate_files() -> None:
    install_tools(*TEST_TOOLS)
    exact = {release.rpartition(".")[0]: release for release in NEWEST}
    run_command(
        TOOLS / "python",
        "mcp-stubs/scripts/generate_stubs.py",
        *(download_sdk_source(exact.get(minor, minor)) for minor in MINORS),
    )
    run_command(TOOLS / "python", "shim/scripts/generate_rule_table.py")


def check_published_projects() -> None:
    install_tools(*CHECKERS)
    run_command(TOOLS / "python", "mcp-stubs/scripts/check_projects.py", build_wheel(), *sys.argv[2:])


def check_published_servers() -> None:
    install_tools()
    checker_environment = install_wheel(create_environment("checker", NEWEST[1]))
    run_command(TOOLS / "python", "shim/scripts/check_published_servers.py", checker_environment / SCRIPTS / "mcp-shim")


def run_benchmark() -> None:
    install_tools(*CHECKERS)
    os.environ["UV_COMPILE_BYTECODE"] = "1"  # as pip does
    for release in NEWEST:
        create_stub_environments(release, "sqlmodel")
    run_command(TOOLS / "python", "shim/benchmark/measure.py", *NEWEST, *sys.argv[2:])


def run_demo() -> None:
    require_node()
    install_tools(MYPY)
    install_clients()
    release = NEWEST[1]
    before, after = create_environment("demo-before", release), install_wheel(create_environment("demo-after", release))
    run_command(TOOLS / "python", "docs/demo.py", before / SCRIPTS / "python", after / SCRIPTS / "python")


# The names of the tasks are public.
TASKS = {
    "test": run_tests,
    "demo": run_demo,
    "lint": run_linters,
    "generate": generate_files,
    "upcoming": check_upcoming_releases,
    "sweep": check_every_minor_release,
    "projects": check_published_projects,
    "servers": check_published_servers,
    "benchmark": run_benchmark,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(f"usage: python tasks.py TASK\n\n{__doc__}")
    try:
        TASKS[sys.argv[1]]()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Failed: {subprocess.list2cmdline(error.cmd)}")
