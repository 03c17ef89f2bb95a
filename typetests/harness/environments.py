"""The environments that `python tasks.py` has created: each release unpatched, with shipped and with fitted stubs."""

import os
import sys
from pathlib import Path

if "MCP_WORK" not in os.environ:
    sys.exit("These tests need their environments. Run: python tasks.py test [RELEASE [PYTEST_ARGUMENTS...]]")

ROOT = Path(__file__).parents[2]
WORK = Path(os.environ["MCP_WORK"])
WHEEL = next((WORK / "dist").glob("*.whl"))
RELEASES = os.environ.get("MCP_RELEASES", "").split()
OLDEST = os.environ["MCP_OLDEST"]
NEWEST = os.environ["MCP_NEWEST"].split()
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


def get_environment(release, kind):
    return WORK / "envs" / f"{release}-{kind}"


def get_python(release, kind):
    return get_environment(release, kind) / SCRIPTS / "python"


def find_site_packages(directory):
    return next(directory.glob("[lL]ib/**/site-packages"))


PROBES_DIRECTORY = ROOT / "typetests" / "probes"
