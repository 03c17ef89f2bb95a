"""The JSON Schemas that clients require of a handshake and of a page. A violation costs a client every tool.

For each key, this is the strictest of the TypeScript and Python clients. Few keys accept null in place of absence.
"""

from _mcp_shim.schema.traversal import Schema


def _create_object_schema(required: Schema | None = None, optional: Schema | None = None) -> Schema:
    return {"type": "object", "required": list(required or ()), "properties": (required or {}) | (optional or {})}


def _create_array_schema(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _create_map_schema(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


_STRING = {"type": "string"}
_BOOLEAN = {"type": "boolean"}
_OBJECT = _create_object_schema()

_TASK_SUPPORT = ["required", "optional", "forbidden"]
_HINTS = dict.fromkeys(("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"), _BOOLEAN)
_ICON = _create_object_schema(
    required={"src": _STRING},
    optional={"mimeType": _STRING, "sizes": _create_array_schema(_STRING), "theme": {"enum": ["light", "dark"]}},
)
_TOOL_METADATA = {
    "title": _STRING,
    "description": _STRING,
    "icons": _create_array_schema(_ICON),
    "annotations": _create_object_schema(optional={"title": _STRING, **_HINTS}),
    "_meta": _OBJECT,
}

_LIST_CHANGED = {"listChanged": _BOOLEAN}
_CAPABILITIES = {
    "prompts": _create_object_schema(optional=_LIST_CHANGED),
    "resources": _create_object_schema(optional={**_LIST_CHANGED, "subscribe": _BOOLEAN}),
    "logging": _OBJECT,
    "completions": _OBJECT,
    "experimental": _create_map_schema(_OBJECT),
    "extensions": _create_map_schema(_OBJECT),
}
_TOOLS_CAPABILITY = {"tools": _create_object_schema(optional=_LIST_CHANGED)}

# Before 2026-07-28.
_LEGACY_META = _create_object_schema(optional={"progressToken": {"type": ["string", "integer"]}})
_TASK_REQUESTS = _create_object_schema(optional={"tools": _create_object_schema(optional={"call": _OBJECT})})
_TASKS = _create_object_schema(optional={"list": _OBJECT, "cancel": _OBJECT, "requests": _TASK_REQUESTS})
INITIALIZE_SCHEMA = _create_object_schema(
    required={
        "protocolVersion": {"enum": ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]},
        "capabilities": _create_object_schema(required=_TOOLS_CAPABILITY, optional={**_CAPABILITIES, "tasks": _TASKS}),
        "serverInfo": _create_object_schema(
            required={"name": _STRING, "version": _STRING},
            optional={
                "title": _STRING,
                "description": _STRING,
                "websiteUrl": _STRING,
                "icons": _create_array_schema(_ICON),
            },
        ),
    },
    optional={"instructions": _STRING, "_meta": _LEGACY_META},
)
_LEGACY_ROOT = _create_object_schema(
    required={"type": {"const": "object"}},
    optional={
        "$schema": {"type": ["string", "null"]},
        "properties": _create_map_schema(_OBJECT),
        "required": _create_array_schema(_STRING),
    },
)
_EXECUTION = _create_object_schema(optional={"taskSupport": {"enum": _TASK_SUPPORT}})
_LEGACY_TOOL = _create_object_schema(
    required={"name": _STRING, "inputSchema": _LEGACY_ROOT},
    optional={**_TOOL_METADATA, "outputSchema": _LEGACY_ROOT, "execution": _EXECUTION},
)
LEGACY_PAGE_SCHEMA = _create_object_schema(
    required={"tools": _create_array_schema(_LEGACY_TOOL)},
    optional={"nextCursor": _STRING, "_meta": _LEGACY_META},
)

# From 2026-07-28.
DISCOVER_SCHEMA = _create_object_schema(
    required={
        "supportedVersions": _create_array_schema(_STRING),
        "capabilities": _create_object_schema(required=_TOOLS_CAPABILITY, optional=_CAPABILITIES),
    },
    optional={
        "instructions": _STRING,
        "resultType": _STRING,
        "ttlMs": {"type": "integer"},
        "cacheScope": {"enum": ["public", "private"]},
        "_meta": _OBJECT,
    },
)
_MODERN_INPUT = _create_object_schema(required={"type": {"const": "object"}}, optional={"$schema": _STRING})
_MODERN_EXECUTION = {  # only the Python client still reads it
    "type": ["object", "null"],
    "properties": {"taskSupport": {"enum": [*_TASK_SUPPORT, None]}},
}
_MODERN_TOOL = _create_object_schema(
    required={"name": _STRING, "inputSchema": _MODERN_INPUT},
    optional={
        **_TOOL_METADATA,
        "outputSchema": _create_object_schema(optional={"$schema": _STRING}),
        "execution": _MODERN_EXECUTION,
    },
)
MODERN_PAGE_SCHEMA = _create_object_schema(
    required={
        "tools": _create_array_schema(_MODERN_TOOL),
        "resultType": {"const": "complete"},
        "ttlMs": {"type": "integer", "minimum": 0},
        "cacheScope": {"enum": ["public", "private"]},
    },
    optional={"nextCursor": _STRING, "_meta": _OBJECT},
)
