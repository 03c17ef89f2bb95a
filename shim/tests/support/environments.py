"""The environments that `python tasks.py` has created, and the directories of the tests."""

import os
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

if "MCP_WORK" not in os.environ:
    sys.exit("These tests need their environments. Run: python tasks.py test [RELEASE [PYTEST_ARGUMENTS...]]")

WORK = Path(os.environ["MCP_WORK"])
NEWEST = os.environ["MCP_NEWEST"].split()
NEWEST_ONLY = pytest.mark.skipif(version("mcp") not in NEWEST, reason="one release of each major version is enough")

TESTS_DIRECTORY = Path(__file__).parents[1]
SUPPORT_DIRECTORY = TESTS_DIRECTORY / "support"
FIXTURES_DIRECTORY = TESTS_DIRECTORY / "fixtures"
SAMPLE_SERVER = FIXTURES_DIRECTORY / "sample_server.py"
HAND_BUILT_SERVER = FIXTURES_DIRECTORY / "hand_built_server.py"
DOCS_DIRECTORY = TESTS_DIRECTORY.parents[1] / "docs"
