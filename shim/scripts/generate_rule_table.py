"""Rewrites the table of rules at the end of docs/command-line.md from the catalog of `mcp-shim check`."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "shim"))

from _mcp_shim.cli.check.rules.catalog import RULES  # noqa: E402

PAGE_PATH = ROOT / "docs" / "command-line.md"
HEADER = "| Rule | Severity | Message | Suggested fix |\n|---|---|---|---|\n"


def format_cell(template: str) -> str:
    """Return a message template with each placeholder in capitals, and escaped for a Markdown table."""
    placeholders = {name: name.upper() for name in re.findall(r"(?<!{){(\w+)}", template)}
    return template.format(**placeholders).replace("|", r"\|")


def format_page() -> str:
    rows = (
        f"| `{rule.id}` | {rule.severity} | {format_cell(rule.message)} | {format_cell(rule.suggested_fix)} |\n"
        for rule in sorted(RULES.values())
    )
    return PAGE_PATH.read_text().partition(HEADER)[0] + HEADER + "".join(rows)


if __name__ == "__main__":
    PAGE_PATH.write_text(format_page())
