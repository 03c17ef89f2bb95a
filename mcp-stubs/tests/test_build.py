"""Building the wheel, and the set-ups that the docs give for uv and pre-commit."""

import os
import re
import shutil
import subprocess
import zipfile

import pytest

from harness.environments import NEWEST, ROOT, SCRIPTS, WHEEL, get_python

PLACEHOLDER = "/path/to/mcp-stubs"


def read_snippet(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)[1]


def run_command(*command, cwd, **environment):
    clean_environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    return subprocess.run(
        command, cwd=cwd, env=clean_environment | environment, capture_output=True, text=True, check=False
    )


def commit_all(directory):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "--all"], [*identity, "commit", "--message=All"]):
        assert run_command("git", *step, cwd=directory).returncode == 0


@pytest.fixture
def checkout(tmp_path):
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=shutil.ignore_patterns(".*", "__pycache__"))


def test_isolated_build_has_the_shipped_tree_and_is_reproducible(checkout, tmp_path):
    assert run_command("uv", "build", "--out-dir", tmp_path, cwd=checkout).returncode == 0
    built = next(tmp_path.glob("*.whl"))
    assert built.read_bytes() == WHEEL.read_bytes()  # this one came from the sdist, and that one did not
    wheel = zipfile.ZipFile(built)
    stubs = {
        name.removeprefix("mcp-stubs/"): wheel.read(name) for name in wheel.namelist() if name.startswith("mcp-stubs/")
    }
    shipped = ROOT / "mcp-stubs" / "shipped"
    assert stubs == {path.relative_to(shipped).as_posix(): path.read_bytes() for path in shipped.rglob("*.*")}


@pytest.mark.parametrize("kind", ["path", "git", "sdist"])
def test_stubs_follow_the_sdk_in_a_uv_project(kind, checkout, tmp_path):
    commit_all(checkout)
    assert run_command("uv", "build", "--sdist", "--out-dir", tmp_path, cwd=checkout).returncode == 0
    git = f"git+file://{PLACEHOLDER}"
    urls = {
        "path": checkout.as_uri(),
        "git": f"git+{checkout.as_uri()}",
        "sdist": next(tmp_path.glob("*.tar.gz")).as_uri(),
    }
    project = tmp_path / "project"
    (project / "src" / "project").mkdir(parents=True)
    (project / "src" / "project" / "__init__.py").touch()
    settings = read_snippet("README.md", "toml").replace(git, urls[kind])
    header = """\
[build-system]
requires = ["uv_build"]
build-backend = "uv_build"

[project]
name = "project"
version = "0"
requires-python = ">=3.15"
"""
    (project / "pyproject.toml").write_text(settings.replace("[project]\n", header))
    for release in ("1.26.0", NEWEST[1], "1.26.0"):
        completed = run_command(
            "uv", "add", "--python", get_python(NEWEST[0], "unpatched"), f"mcp=={release}", cwd=project
        )
        assert completed.returncode == 0, completed.stderr
        status = run_command(project / ".venv" / SCRIPTS / "mcp-stubs", "status", cwd=project)
        assert (status.returncode, status.stdout.splitlines()[1]) == (0, f"Stubs: fitted to mcp {release}")
    elsewhere = tmp_path / "elsewhere"
    assert run_command("uv", "build", "--wheel", cwd=project).returncode == 0
    assert (
        run_command("uv", "venv", "--python", get_python(NEWEST[0], "unpatched"), elsewhere, cwd=tmp_path).returncode
        == 0
    )
    completed = run_command("uv", "pip", "install", "--python", elsewhere, *project.glob("dist/*.whl"), cwd=tmp_path)
    assert completed.returncode == 0, completed.stderr
    assert (elsewhere / SCRIPTS / "mcp-shim").exists()


def test_pre_commit_recipe(tmp_path):
    project = tmp_path / "project"
    project.mkdir()
    (project / ".pre-commit-config.yaml").write_text(
        read_snippet("docs/fit.md", "yaml").replace(PLACEHOLDER, str(WHEEL))
    )
    (project / "server.py").write_text("""\
from mcp.server import Server

@Server("a").read_resource()
async def read(uri: str) -> str: return uri
""")
    commit_all(project)
    completed = run_command("pre-commit", "run", "--all-files", cwd=project, PRE_COMMIT_HOME=str(tmp_path / "cache"))
    assert re.findall(r"server\.py:(\d+): error.*\[(.*)\]", completed.stdout) == [("3", "type-var")], completed.stdout
