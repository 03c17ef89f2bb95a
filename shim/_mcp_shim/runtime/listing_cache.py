"""The last listing that each 1.x server caches. It is stale when the shim is applied or reverted."""

from typing import Any
from weakref import WeakValueDictionary

from _mcp_shim.compat import symbols
from _mcp_shim.compat.sessions import get_cached_listing
from _mcp_shim.schema.traversal import Schema

_servers = WeakValueDictionary[int, Any]()  # by identity, because a subclass may be unhashable


def track_server(server: object) -> None:
    """Clear the cached listing of `server` at its first request, and again when the shim is reverted."""
    if id(server) not in _servers:
        _servers[id(server)] = server
        get_cached_listing(server).clear()


def clear_cached_listings() -> None:
    while _servers:
        get_cached_listing(_servers.popitem()[1]).clear()


def is_cached_output_schema(schema: Schema) -> bool:
    definitions = (definition for server in _servers.values() for definition in get_cached_listing(server).values())
    return any(getattr(definition, symbols.OUTPUT_SCHEMA_ATTRIBUTE) is schema for definition in definitions)
