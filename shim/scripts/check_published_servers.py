"""Runs `mcp-shim check` on published servers, each in an environment of its own and without a network.

Usage: check_published_servers.py MCP_SHIM
"""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

WITHOUT_NETWORK = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
COLUMNS = ("Server", "SDK", "Tools", "Return types checked", "Tools with errors", "Tools with warnings")


def check_server(server, mcp_shim):
    """Install `server`, which is a row of the table, and return its JSON report."""
    directory = Path(os.environ["MCP_WORK"], "servers", re.sub(r"\W", "_", server["requirement"]))
    subprocess.run(["uv", "venv", "--quiet", "--clear", "--python", sys.executable, directory], check=True)
    requirements = [server["requirement"], f"mcp=={server['mcp']}"]
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", directory, *requirements], check=True)
    program, *arguments = server["command"].split()
    command = [*WITHOUT_NETWORK, mcp_shim, "check", "--json", "--", directory / "bin" / program, *arguments]
    environment = os.environ | {"HOME": str(directory)}  # some servers write their settings there
    return json.loads(
        subprocess.run(command, cwd=directory, env=environment, stdout=subprocess.PIPE, check=False).stdout
    )


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


with Path(__file__).with_suffix(".tsv").open() as table:
    servers = list(csv.DictReader(table, delimiter="\t"))
reports = [check_server(server, sys.argv[1]) for server in servers]
print_row(*COLUMNS)
print_row(*["---"] * len(COLUMNS))
for server, report in zip(servers, reports, strict=True):
    tool_counts = (len({diagnostic["tool"] for diagnostic in report[key]}) for key in ("faults", "warnings"))
    print_row(server["requirement"], server["mcp"], report["tools"], report["tools_judged_by_types"], *tool_counts)
for server, report in zip(servers, reports, strict=True):
    assert report["tools"] == int(server["tools"]), server
    for diagnostic in report["faults"] + report["warnings"]:
        print(server["requirement"], *map(diagnostic.get, ("tool", "field", "rule", "file", "line")), sep=": ")
