"""Regular expressions, which pydantic, Python and JavaScript each run in a different engine."""

import re

lazy import regress

_ESCAPE_OR_CLASS = re.compile(r"\\[^bB]|\[(?:\\.|[^\\\]])*\]")
_QUANTIFIED_BOUNDARY = re.compile(r"\\[bB][*+?{]")  # regress accepts it, and no version of Node does
_GROUP_WITH_FLAGS = re.compile(r"\(\?[a-z-]+:")
_GROUP_NAME = re.compile(r"\(\?<(\w+)>")

# `.` and the shorthand classes match other characters in JavaScript. Rust reads `&&`, `--` and `~~` as set operations.
_PORTABLE_SYNTAX = re.compile(
    r"""(?:
        \\[^dDsSwWbB]                                        # an escape
      | \[ (?: \\[^dDsSwW] | (?!&&|--|~~)[^\\\[\]] )* \]     # a class
      | [^\\.\[]                                             # any other character
    )*""",
    re.VERBOSE,
)


def is_portable_pattern(pattern: object) -> bool:
    """Return whether `pattern` is known to compile, and to match the same strings, in every engine."""
    return bool(_PORTABLE_SYNTAX.fullmatch(str(pattern))) and compiles_in_all_clients(pattern)


def compiles_in_all_clients(pattern: object) -> bool:
    return compiles_in_javascript(pattern) and _compiles_in_python(str(pattern))


def compiles_in_javascript(pattern: object) -> bool:
    """Return whether `pattern` compiles on every version of Node that a host may run."""
    return isinstance(pattern, str) and _compiles_in_latest_node(pattern) and not _has_recent_syntax(pattern)


def requires_recent_node(pattern: object) -> bool:
    """Return whether only Node 22 and older reject `pattern`."""
    return isinstance(pattern, str) and _compiles_in_latest_node(pattern) and _has_recent_syntax(pattern)


def _compiles_in_latest_node(pattern: str) -> bool:
    """Return whether `pattern` compiles with the `u` flag, which Ajv sets."""
    try:
        regress.Regex(pattern, "u")
    except regress.RegressError, UnicodeError:
        return False
    return not _QUANTIFIED_BOUNDARY.search(_ESCAPE_OR_CLASS.sub("_", pattern))


def _has_recent_syntax(pattern: str) -> bool:
    syntax = _ESCAPE_OR_CLASS.sub("_", pattern)
    group_names = _GROUP_NAME.findall(syntax)
    return bool(_GROUP_WITH_FLAGS.search(syntax)) or len(group_names) > len(set(group_names))


def _compiles_in_python(pattern: str) -> bool:
    try:
        re.compile(pattern)
    except re.error, OverflowError:
        return False
    return True
