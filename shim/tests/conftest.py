import os

from support.environments import TESTS_DIRECTORY  # first, to say what to run if the rest is not installed

# isort: split
import pytest

import mcp_shim

os.environ["PYTHONPATH"] = str(TESTS_DIRECTORY)  # the fixtures that run as servers import `support` and each other


@pytest.fixture(autouse=True)
def reinstall_shim():
    mcp_shim.uninstall()
    mcp_shim.install()
