"""The kinds of error that the stubs may add to or remove from a user's code. A test finds each in its case file.

An added error is a true bug, or else a limit that docs/stubs.md lists.
"""

import re
from typing import NamedTuple

ADDED, REMOVED = "new", "gone"


class ErrorChange(NamedTuple):
    direction: str
    case: str
    reason: str
    patterns: list[str]
    hides_true_error: bool = False  # a true error that the stubs hide
    limit: str = ""  # a phrase of its entry in docs/stubs.md
    is_bug: bool = False


ERROR_CHANGES = [
    ErrorChange(
        REMOVED, "lowlevel_v1", "the SDK's decorator has no annotations", ["Call to untyped function|Untyped decorator"]
    ),
    ErrorChange(
        REMOVED,
        "context_v1",
        "a context runs bare",
        [
            r'type arguments for generic \w+ "(Request)?Context"',
            r"is partially unknown\s+(.*\s+)?(Parameter type|Argument type|Type of .*) is .*Context\[",
        ],
    ),
    ErrorChange(
        REMOVED,
        "limits_v1",
        "the session has a type",
        [
            r'Returning Any from function declared to return "(str|None|ElicitResult|ServerSession \| None)"',
            'Type of "(session|send_log_message|elicit_url)" is unknown',
        ],
    ),
    ErrorChange(
        REMOVED, "lowlevel_v1", "a listing handler may return a result", [r"\(\) -> \w+\[.*ListResourcesResult\]"]
    ),
    ErrorChange(
        REMOVED,
        "meta_v2",
        "`meta` takes keys of your own",
        [
            r"RequestParamsMeta",
            'variant of "call_tool" of "ClientSession".*dict\\[str, str\\]"',
            r'(type|got) "object".*"str \| None"',
        ],
    ),
    ErrorChange(
        REMOVED, "limits_v2", "a bare context has any lifespan state", [r'attribute "\w+" for class "dict\[str, Any\]"']
    ),
    ErrorChange(
        REMOVED,
        "limits_v2",
        "a stub exports what its module imports",
        ['"mcp[.\\w]*" does not explicitly export', 'is not exported from module "mcp', 'Name "types.AnyUrl" is not'],
        hides_true_error=True,
        limit="implicit re-export",
    ),
    ErrorChange(
        REMOVED, "limits_v1", "`call_tool` can return a `CallToolResult`", [r"\.call_tool` overrides parent class"]
    ),
    ErrorChange(
        REMOVED,
        "limits_v2",
        "a bare context takes any lifespan state",
        [r"Expected `\(ServerRequestContext\[Lifespan.*found `def \w+\(\w+: ServerRequestContext\[dict\[str, Any\]"],
    ),
    ErrorChange(
        REMOVED,
        "uris_v1",
        "pydantic makes a URL of the text",
        [
            r"""["`](str|Literal\['[^']*'\])["`].*["`](Any|AnyHttp|File)Url["`]""",
            "Expected `AnyUrl`, found `str`",
            r'"str \| Any"; expected "FileUrl"',
        ],
    ),
    ErrorChange(REMOVED, "callbacks_v1", "the callback is called by position", ["ElicitationFnT"]),
    ErrorChange(
        REMOVED,
        "models",
        "the field has a default",
        ['(Missing named argument|missing for parameters) "(title|context_kwarg|annotations)"'],
    ),
    ErrorChange(
        REMOVED,
        "aliases_v2",
        "a field is taken by name or by alias",
        [r'(Unexpected keyword argument|No parameter named) "((readOnly|destructive|idempotent|openWorld)Hint|meta)"'],
    ),
    ErrorChange(
        REMOVED,
        "hints",
        "a dict of hints runs",
        [r"dict\[str, .*ToolAnnotations \| None", r"ToolAnnotations \| None.*dict\["],
    ),
    ErrorChange(
        REMOVED,
        "limits_v2",
        "pyright exempts what a stub declares",
        ["is protected and used outside"],
        hides_true_error=True,
        limit="reportPrivateUsage",
    ),
    ErrorChange(
        ADDED,
        "limits_v2",
        "a wrong argument to an overloaded constructor has another code and line",
        [
            'No overload variant of "(Task|ImageContent|AudioContent)"',
            'Returning Any from function declared to return "(Task|.*ImageContent.*)"',
        ],
        limit="call-overload",
    ),
    ErrorChange(
        ADDED,
        "limits_v2",
        "the error that it ignored has gone or moved",
        ['Unused "type: ignore" comment'],
        limit="type: ignore",
    ),
    ErrorChange(
        ADDED,
        "limits_v1",
        "a value of the project's own is unknown, and now meets a known type",
        [
            r'Argument type is "Unknown \| Context\[',
            r'Argument type is partially unknown\s+Argument corresponds to parameter "\w+" in function "__init__"',
        ],
        limit="partially unknown",
    ),
    ErrorChange(
        ADDED,
        "limits_v2",
        "the lifespan state of a bare context is `Any`",
        ['Type of "lifespan_context" is partially unknown'],
        limit="partially unknown",
    ),
    ErrorChange(
        ADDED,
        "limits_v1",
        "a converted result must be narrowed",
        [
            r"(not indexable|__getitem__|subscript|index into|not supported|Sized)(?=[\s\S]*(Content|CallToolResult))",
            r"Content.*not indexable",
            "ConvertedResult",
        ],
        limit="must narrow",
    ),
    ErrorChange(
        ADDED,
        "limits_v1",
        "an override must match the corrected signature",
        [
            r'"(call_tool|session|list_tools)" (incompatible with|overrides)',
            r"(override of \w+|Class member) `[\w.]*(call_tool|session|list_tools)`",
            r"CallToolResult.*not assignable to declared return type|Return type does not match.*CallToolResult",
        ],
        limit="An override must match",
    ),
    ErrorChange(
        ADDED,
        "limits_v1",
        "a stream's items have a type",
        [
            r'expression has type "SessionMessage \| Exception"',
            '"JSONRPCMessage" has no attribute "message"',
            "`Exception` has no attribute",
        ],
        limit="was `Any`",
    ),
    ErrorChange(ADDED, "limits_v1", "the session is given a wrong argument", ["create_message"], is_bug=True),
    ErrorChange(ADDED, "models", "a resource needs its URI", ['[Mm]issing.*["`]uri["`]'], is_bug=True),
    ErrorChange(ADDED, "prompts", "the model would get a dump", ["_MustReturn_str_UserMessage"], is_bug=True),
    ErrorChange(ADDED, "lowlevel_v1", "the handler is given a URL, not text", ["_ReadResourceT"], is_bug=True),
]


def find_error_change(direction, message):
    for change in ERROR_CHANGES:
        if change.direction == direction and any(re.search(pattern, message) for pattern in change.patterns):
            return change
    return None
