"""Version numbers. The stub generator uses this module too, so it must need only the standard library."""

import re


def parse_version(version: str) -> tuple[int, ...]:
    """Return the release segment of `version`. A pre-release such as "2.4rc1" counts as its final release."""
    release_segment = re.split(r"[^0-9.]", version, maxsplit=1)[0]
    return tuple(map(int, re.findall("[0-9]+", release_segment)))
