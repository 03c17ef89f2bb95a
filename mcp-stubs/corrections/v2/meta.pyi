from typing import Any, Literal, TypeAlias, overload, type_check_only

from mcp_types import ProgressToken, RequestParamsMeta

from ..notation import Also, Was, also

__modules__ = [
    "mcp_types._types",
    "mcp.client.client",
    "mcp.client.session",
    "mcp.client.session_group",
    "mcp.extensions.skills.client",
    "mcp.server.context",
]

# Only mypy treats an attribute of this name as true, and only mypy does not read `extra_items`.
@type_check_only
class _Checker:
    MYPY = False  # as a `Literal`, it would make mypy skip the rest of the module

@type_check_only
class _KnowsPydantic:
    TYPE_CHECKING_WITH_PYREFLY: Literal[True]

# Deriving from `Any` makes it assignable to `RequestParamsMeta`.
@type_check_only
class _MetaWithAnyKeys(dict[str, Any], Any):
    @overload
    def __getitem__(self, key: Literal["progress_token"], /) -> ProgressToken: ...
    @overload
    def __getitem__(self, key: str, /) -> Any: ...
    def __getattr__(self: None, name: str) -> object: ...  # no `self` matches, so reading an attribute stays an error

if not _Checker.MYPY:
    _ReceivedMeta: TypeAlias = RequestParamsMeta
elif not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:  # ty and pyrefly would read a plain `else` too
    _ReceivedMeta: TypeAlias = _MetaWithAnyKeys | Any

class _:
    @also("__init__")
    def _(self, _: Also[RequestParamsMeta, dict[str, Any]]):
        """A request's `meta` takes keys of your own."""

@also("ClientRequestContext", "RequestParams")
class ServerRequestContext:
    meta: Was[RequestParamsMeta | None, _ReceivedMeta | None]
    """Keys of your own can be read from a request's `meta`."""
