"""What the shim computes for a tool. It is stored on the tool, so that it is freed with it."""

from collections.abc import Callable
from types import NoneType
from weakref import WeakValueDictionary

from _mcp_shim.analysis.tool_analysis import ToolAnalysis
from _mcp_shim.compat.protocols import Metadata, Tool
from _mcp_shim.compat.schemas import get_original_output_schema
from _mcp_shim.runtime.log import warn_of_failure

_ANALYSIS_KEY = "_mcp_shim"

# By encoded schema, because the 1.x low-level server validates against a schema without knowing its tool.
analyses_by_schema = WeakValueDictionary[bytes, ToolAnalysis]()


class CacheEntry[T]:
    """A value, and the object that it was computed from. It is stale once that object has been replaced."""

    def __init__(self, source: object, value: T) -> None:
        self.source = source
        self.value = value

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        return NoneType, ()  # a pickled or deep-copied tool computes the value again


def get_cached[T](owner: object, key: str, source: object, compute: Callable[[], T]) -> T:
    """Return the value that `owner` stores under `key`. Call `compute` if it was not computed from `source`."""
    entry: CacheEntry[T] | None = owner.__dict__.get(key)
    if entry is None or entry.source is not source:
        entry = vars(owner)[key] = CacheEntry(source, compute())
    return entry.value


def find_current_analysis(metadata: Metadata) -> ToolAnalysis | None:
    analysis: ToolAnalysis | None = metadata.__dict__.get(_ANALYSIS_KEY)
    return analysis if analysis and analysis.is_current(metadata) else None


def get_tool_analysis(tool: Tool) -> ToolAnalysis:
    analysis = find_current_analysis(tool.fn_metadata)
    if analysis is None or analysis.original_schema is not get_original_output_schema(tool):
        return analyze_tool(tool)
    return analysis


def analyze_tool(tool: Tool) -> ToolAnalysis:
    """Analyze `tool`, and replace any analysis that it has."""
    analysis = vars(tool.fn_metadata)[_ANALYSIS_KEY] = ToolAnalysis(tool, warn_of_failure)
    return analysis
