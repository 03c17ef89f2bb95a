"""What `check` collects from a server, and the diagnostics that its rules produce."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from _mcp_shim.introspection.containers import is_array, is_object
from _mcp_shim.schema.traversal import Schema

# The values of these three types are public: the JSON report has them.
type Severity = Literal["error", "warning"]
type Effect = Literal[
    "loses the listing",
    "loses the tool",
    "fails some calls",
    "loses data",
    "gets excluded data",
    "gets undeclared fields",
    "gets an image twice",
    "gets a stray line",
    "can set a resolved parameter",
]
type ShimAction = Literal["mends it", "lists the tool without its schema", "cannot mend it"]

SHIM_FIXES: Literal["mends it"] = "mends it"
SHIM_WITHHOLDS_SCHEMA: Literal["lists the tool without its schema"] = "lists the tool without its schema"
SHIM_CANNOT_FIX: Literal["cannot mend it"] = "cannot mend it"


class CheckError(Exception):
    """The server could not be checked. The message is one line."""


class Location(NamedTuple):
    file: str
    line: int
    field_name: str = ""  # such as "Order.total", if this is the definition of a field


class Diagnostic(NamedTuple):
    rule_id: str
    severity: Severity
    effect: Effect
    message: str
    suggested_fix: str
    shim_action: ShimAction
    field: str = ""  # the path in a schema, or the name of a parameter
    handler_name: str = ""
    handler_kind: str = "tool"  # or "prompt" or "resource"
    location: Location | None = None

    def is_prevented(self, *, has_shim: bool) -> bool:
        return has_shim and self.shim_action != SHIM_CANNOT_FIX


class StartupError(CheckError):
    """The server raised at start-up, for a cause that has a rule."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic


class ToolInspection(NamedTuple):
    """What the Python object of a tool adds to its definition in the listing."""

    output_schema: Schema | None  # as it is listed without the shim
    input_schema: Schema | None  # the same, if the shim changes it
    is_return_type_checked: bool  # false where the return type does not decide what is sent
    has_correctable_output: bool
    is_guarded: bool
    location: Location | None  # of the handler
    field_locations: dict[str, Location]  # of each output field whose schema clients reject, by path
    output_diagnostics: list[Diagnostic]  # where the output schema or the structured content is wrong for a field
    other_diagnostics: list[Diagnostic]


class Inspection(NamedTuple):
    """What is known about a Python server from inside its process."""

    has_shim: bool
    definitions: list[Schema]  # of the tools on the inspected page
    tools: dict[str, ToolInspection]
    handler_diagnostics: list[Diagnostic]  # of prompts and resources


class Session(NamedTuple):
    """What a stdio session shows besides its listing."""

    handshake: Any  # the result of `initialize` or of `server/discover`, which may be malformed
    stray_line: str | None = None  # the start of the first line that was not JSON-RPC
    has_legacy_fallback: bool = False  # whether it is modern, with a server that supports the legacy era too


class Listing(NamedTuple):
    """A server's tools, in a session of one era."""

    pages: list[Any]  # each result of `tools/list`, which may be malformed
    inspection: Inspection | None = None
    is_modern: bool = False  # whether the session is of protocol 2026-07-28
    error: str | None = None  # the JSON-RPC error that the server sent in place of a page
    session: Session | None = None  # an imported server has none
    max_line_bytes: int = 0
    incompatibility: str | None = None  # why the server's Python could not run the inspection
    represents_both_eras: bool = False  # true of an imported server whose SDK has modern sessions too

    @property
    def has_shim(self) -> bool:
        return self.inspection is not None and self.inspection.has_shim

    @property
    def definitions(self) -> list[object]:
        return [definition for page in self.pages for definition in get_tool_definitions(page)]

    def find_tool_inspection(self, definition: object) -> ToolInspection | None:
        return self.inspection.tools.get(get_tool_name(definition)) if self.inspection else None


class NonFiniteNumber(float):
    """`NaN` or `Infinity`, which Python's parser accepts although JSON has neither."""


def get_tool_definitions(page: object) -> list[Any]:
    definitions = page.get("tools") if is_object(page) else None
    return list(definitions) if is_array(definitions) else []


def get_tool_name(definition: object) -> str:
    name = definition.get("name") if is_object(definition) else None
    return name if isinstance(name, str) else ""


@dataclass(frozen=True)
class Report:
    """The result of one run of `check`."""

    diagnostics: Sequence[Diagnostic] = ()
    ignored_count: int = 0
    has_started: bool = True
    has_shim: bool = False
    is_inspected: bool = False
    incompatibility: str | None = None
    tool_count: int = 0
    checked_return_type_count: int = 0
    guarded_tools: Sequence[str] = ()
    error: str | None = None  # why the server could not be checked

    @property
    def exit_code(self) -> int:
        if self.error:
            return 2
        errors = (diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error")
        return int(any(not error.is_prevented(has_shim=self.has_shim) for error in errors))
