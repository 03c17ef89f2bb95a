import sys

from harness.environments import NEWEST, ROOT, get_python

sys.path.insert(0, str(ROOT / "mcp-stubs" / "scripts"))  # for `generate_stubs`

collect_ignore = ["cases", "probes"]


def pytest_collection_modifyitems(items):
    """Name the environments for the YAML cases: mypy expands variables in `python_executable`."""
    for item in items:
        getattr(item, "environment_variables", {}).update(
            MCP_1=str(get_python(NEWEST[0], "shipped")),
            MCP_1_UNPATCHED=str(get_python(NEWEST[0], "unpatched")),
            MCP_2=str(get_python(NEWEST[1], "shipped")),
            MCP_2_FITTED=str(get_python(NEWEST[1], "fitted")),
        )
