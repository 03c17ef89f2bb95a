import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[:0] = str(ROOT / "typetests"), str(ROOT / "mcp-stubs" / "scripts")  # for `harness` and `generate_stubs`

import harness.environments  # noqa: E402, F401  # it says what to run if the environments are missing
