"""Adapting a `tools/list` result to its session. An output schema that clients reject is withheld."""

import json
from functools import lru_cache
from itertools import chain
from typing import Any

from pydantic_core import PydanticSerializationError

from _mcp_shim.compat import symbols
from _mcp_shim.compat.protocols import Tool
from _mcp_shim.introspection.containers import are_identical
from _mcp_shim.runtime.cache import get_tool_analysis
from _mcp_shim.runtime.log import warn_of_failure, warn_once
from _mcp_shim.schema.editing import disable_keywords
from _mcp_shim.schema.encoding import encode_json
from _mcp_shim.schema.rejections import iter_rejections, iter_root_rejections
from _mcp_shim.schema.traversal import Schema, format_path


def adapt_listing(listing: Any, manager: Any, *, is_modern: bool) -> Any:
    """Return `listing` with the output schemas for the session. `manager` has a 2.x server's tools, or is None."""
    schemas_by_id: dict[str, Schema] = {}
    definitions = [_adapt_definition(tool, manager, schemas_by_id, is_modern=is_modern) for tool in listing.tools]
    is_unchanged = are_identical(definitions, listing.tools)
    return listing if is_unchanged else listing.model_copy(update={"tools": definitions})


def _adapt_definition(definition: Any, manager: Any, schemas_by_id: dict[str, Schema], *, is_modern: bool) -> Any:
    listed = getattr(definition, symbols.OUTPUT_SCHEMA_ATTRIBUTE)
    if listed is None:
        return definition
    try:
        schema = listed
        if manager is not None and (is_modern or listed.get("type") != "object"):  # or it is the legacy form
            schema = _select_schema(listed, manager.get_tool(definition.name), is_modern=is_modern)
        if "$id" in schema:
            schema = _disable_duplicate_id(schema, schemas_by_id)
        reason = _find_rejection_reason(encode_json(schema), is_modern)
    except PydanticSerializationError:
        schema, reason = None, "it is not JSON serializable"
    except Exception:  # noqa: BLE001
        warn_of_failure(definition.name)
        return definition
    if reason:
        warn_once("Tool %r is listed without its output schema: %s", definition.name, reason)
        schema = None
    return definition if schema is listed else definition.model_copy(update={symbols.OUTPUT_SCHEMA_ATTRIBUTE: schema})


def _select_schema(listed: Schema, tool: Tool | None, *, is_modern: bool) -> Schema:
    """Return the form of the `listed` schema for the session's era. A simple type has only one form."""
    analysis = get_tool_analysis(tool) if tool else None
    if analysis is None or analysis.is_simple or not (schemas := analysis.sent_schemas):
        return listed
    selected = schemas.modern if is_modern else schemas.legacy
    return selected if selected is not schemas.published and listed == schemas.published else listed


def _disable_duplicate_id(schema: Schema, schemas_by_id: dict[str, Schema]) -> Schema:
    """Disable an `$id` that another schema has. The TypeScript clients validate against the first with that `$id`."""
    if schemas_by_id.setdefault(str(schema["$id"]), schema) != schema:
        return disable_keywords(dict(schema), "$id")
    return schema


@lru_cache(maxsize=16_384)
def _find_rejection_reason(encoded_schema: bytes, is_modern: bool) -> str | None:
    schema = json.loads(encoded_schema)
    for rejection in chain(() if is_modern else iter_root_rejections(schema), iter_rejections(schema)):
        return f"clients reject {rejection.keyword!r} at {format_path(rejection.path) or 'the root'}"
    return None
