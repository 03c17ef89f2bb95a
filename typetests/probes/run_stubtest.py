"""Runs stubtest on the named modules only: `run_stubtest.py ALLOWLIST MODULE...`.

Its own command line would check every module of a package, and most of the SDK has no stubs here.
"""

import re
import sys
from pathlib import Path

from mypy import stubtest
from mypy.options import Options

allowlist, *modules = sys.argv[1:]
allowed = [line for line in Path(allowlist).read_text().splitlines() if line and not line.startswith("#")]
options = Options()
options.incremental, options.use_builtins_fixtures, options.python_executable = False, False, sys.executable
options.pos_only_special_methods = False
stubtest.build_stubs(modules, options, find_submodules=False)
problems = [
    problem.get_description(concise=True)
    for module in modules
    for problem in stubtest.test_module(module)
    if not any(re.fullmatch(pattern, problem.object_desc) for pattern in allowed)
]
sys.exit("\n".join(problems) or None)
