"""A user's project: an environment with this package, and a directory of code."""

import subprocess

from harness.checkers import collect_errors
from harness.environments import NEWEST, SCRIPTS, WHEEL, find_site_packages, get_python


class Project:
    def __init__(self, directory, release):
        self.directory = directory / "my env"
        self.python = self.directory / SCRIPTS / "python"
        self.code = directory / "code"
        self.code.mkdir()
        run_uv("venv", "--python", get_python(NEWEST[0], "unpatched"), self.directory)
        self.install(WHEEL, f"mcp=={release}")
        self.site = find_site_packages(self.directory)
        self.stubs = self.site / "mcp-stubs"

    def install(self, *requirements):
        run_uv("pip", "install", "--link-mode", "hardlink", "--python", self.python, *requirements)

    def run_command(self, *arguments, prelude=""):
        script = f"{prelude}\nimport sys, mcp_stubs.cli\nsys.exit(mcp_stubs.cli.main())"
        return subprocess.run([self.python, "-c", script, *arguments], capture_output=True, text=True, check=False)

    def edit_sdk_file(self, name, old, new, package="mcp"):
        path = self.site / package / name
        text = path.read_text()
        assert old in text
        path.unlink()  # it is a link into uv's cache
        path.write_text(text.replace(old, new, 1))

    def get_status(self):
        completed = self.run_command("status")
        return completed.returncode, completed.stdout.splitlines()[1]

    def get_error_lines(self, code, checker="pyright"):
        (self.code / "server.py").write_text(code)
        return [line for _, line, _ in collect_errors(checker, self.python, self.code)]


def run_uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], check=True)
