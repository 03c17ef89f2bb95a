from typing import Any, Literal, Protocol, TypeAlias, type_check_only

from pydantic import AnyUrl

from ..notation import Was, also

__modules__ = ["mcp.client.session", "mcp.server.session"]

@type_check_only
class _KnowsPydantic:
    TYPE_CHECKING_WITH_PYREFLY: Literal[True]

# A string satisfies the protocol. Deriving from `Any` lets an override take an `AnyUrl` alone, as `str` would not.
@type_check_only
class _Text(Any, Protocol):
    def isidentifier(self) -> bool: ...

# ty and pyrefly cannot do both. They keep the override where one is published, and take text elsewhere.
if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:
    _AskedUri: TypeAlias = AnyUrl | _Text
else:
    _AskedUri: TypeAlias = AnyUrl | str

if not _KnowsPydantic.TYPE_CHECKING_WITH_PYREFLY:
    _UpdatedUri: TypeAlias = AnyUrl | _Text
else:
    _UpdatedUri: TypeAlias = AnyUrl

class ClientSession:
    @also("subscribe_resource", "unsubscribe_resource")
    async def read_resource(self, uri: Was[AnyUrl, _AskedUri]):
        """Takes the URI as text too."""

class ServerSession:
    async def send_resource_updated(self, uri: Was[AnyUrl, _UpdatedUri]):
        """Takes the URI as text too."""
