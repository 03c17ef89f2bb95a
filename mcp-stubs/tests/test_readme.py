"""The README's examples give the output that it shows, and linters accept them."""

import re
import subprocess
import sys

from harness.checkers import collect_errors
from harness.environments import NEWEST, ROOT, get_python

README = (ROOT / "README.md").read_text()
OUTPUT = re.compile("^(?:Before|After): .*", re.M)


def test_examples_give_their_output():
    environments = [get_python(NEWEST[1], kind) for kind in ("unpatched", "shipped")]
    printed = subprocess.check_output([sys.executable, ROOT / "docs" / "demo.py", *environments], text=True)
    assert OUTPUT.findall(printed) == OUTPUT.findall(README)
    assert len(OUTPUT.findall(README)) == 4


def test_linters_keep_the_shims_import(tmp_path):
    [server] = [code for code in re.findall("```python\n(.*?)```", README, re.S) if "mcp_shim" in code]
    (tmp_path / "server.py").write_text(server)
    assert subprocess.run(["ruff", "check", "--isolated", "--select=F,E4,I", tmp_path], check=False).returncode == 0
    assert collect_errors("pyright", get_python(NEWEST[1], "shipped"), tmp_path) == []
