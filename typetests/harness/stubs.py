"""The stubs that are installed in an environment."""

import subprocess

from harness.environments import find_site_packages, get_environment, get_python


def list_stubbed_modules(release, kind):
    site = find_site_packages(get_environment(release, kind))
    other_major_version = "mcpserver" if release.startswith("1") else "fastmcp"
    paths = [path.relative_to(site).with_suffix("") for path in site.glob("mcp*-stubs/**/*.pyi")]
    if kind == "fitted":
        assert not any(other_major_version in path.parts for path in paths)
    names = [".".join(path.parts).replace("-stubs", "") for path in paths if other_major_version not in path.parts]
    return sorted(name.removesuffix(".__init__") for name in names)


def run_python(release, kind, *arguments, cwd):
    completed = subprocess.run(
        [get_python(release, kind), *arguments], cwd=cwd, capture_output=True, text=True, check=False
    )
    assert completed.returncode == 0, completed.stdout + completed.stderr
    return completed.stdout
