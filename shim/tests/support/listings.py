"""Builds raw listings, and serves them to `mcp-shim check` and to real clients."""

import json
import subprocess
import sys
from pathlib import Path

from support.clients import create_call, run_over_stdio
from support.environments import FIXTURES_DIRECTORY

OBJECT_SCHEMA = {"type": "object"}
ROW = {"type": "object", "properties": {"id": {"type": "integer", "minimum": 0}}, "required": ["id"]}
VALID_DEFINITION = {
    "name": "search",
    "title": "Search",
    "description": "Finds rows.",
    "icons": [{"src": "https://example.org/a.png", "mimeType": "image/png", "sizes": ["48x48"], "theme": "dark"}],
    "annotations": {"title": "Search", "readOnlyHint": True, "openWorldHint": False},
    "execution": {"taskSupport": "forbidden"},
    "_meta": {"example.org/rank": 1},
    "inputSchema": {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "properties": {"query": {"type": "string", "maxLength": 9}},
        "required": ["query"],
        "additionalProperties": False,
    },
    "outputSchema": {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": "urn:example:rows",
        "$defs": {"Row": ROW},
        "type": "object",
        "title": "Rows",
        "properties": {
            "rows": {"type": "array", "items": {"$ref": "#/$defs/Row"}, "uniqueItems": True},
            "at": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}], "default": None},
            "code": {"type": ["string", "null"], "pattern": "^[a-z]+$", "enum": ["a", None]},
            "pair": {"type": "array", "prefixItems": [{"const": 1}], "maxItems": 1},
        },
        "required": ["rows"],
        "additionalProperties": {"type": "string"},
    },
}


def create_page(*tools, era="legacy", **keys):
    caching = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"} if era == "modern" else {}
    return {"tools": list(tools), **caching, **keys}


def create_definition(**keys):
    return {"name": "a", "inputSchema": OBJECT_SCHEMA} | keys


CAPABILITIES = {
    "tools": {"listChanged": True},
    "prompts": {"listChanged": True},
    "resources": {"subscribe": True, "listChanged": False},
    "logging": {},
    "completions": {},
    "experimental": {"a": {}},
    "extensions": {"example.org/a": {}},
}
TASKS = {"list": {}, "cancel": {}, "requests": {"tools": {"call": {}}}}
SERVER_INFO = {
    "title": "A",
    "description": "A.",
    "websiteUrl": "https://example.org",
    "icons": VALID_DEFINITION["icons"],
}
HANDSHAKES = {
    "legacy": {
        "protocolVersion": "2025-06-18",
        "capabilities": CAPABILITIES | {"tasks": TASKS},
        "serverInfo": {"name": "a", "version": "0", **SERVER_INFO},
        "instructions": "Search first.",
        "_meta": {"a": 1},
    },
    "modern": {
        "supportedVersions": ["2026-07-28", "2027-01-01"],
        "capabilities": CAPABILITIES,
        "instructions": "Search first.",
        "resultType": "complete",
        "ttlMs": 0,
        "cacheScope": "private",
        "_meta": {"a": 1},
    },
}


def create_listing_command(tmp_path, *pages, era="legacy", **parts):
    """Return the command of a server that serves `pages`. `listing_server.py` describes `parts`."""
    file = tmp_path / "pages"
    file.write_text("\n".join(page if isinstance(page, str) else json.dumps(page) for page in pages))
    for name, part in parts.items():
        file.with_suffix(f".{name}").write_text(part if isinstance(part, str) else json.dumps(part))
    return [sys.executable, FIXTURES_DIRECTORY / "listing_server.py", era, file]


def check_pages(tmp_path, *pages, options=("--json",), **parts):
    command = [
        Path(sys.executable).with_name("mcp-shim"),
        "check",
        *options,
        "--",
        *create_listing_command(tmp_path, *pages, **parts),
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def get_effects_and_causes(tmp_path, *pages, **parts):
    completed = check_pages(tmp_path, *pages, **parts)
    report = json.loads(completed.stdout)["faults"]
    assert completed.returncode == bool(report), completed.stderr
    return [(diagnostic["effect"], diagnostic["cause"]) for diagnostic in report]


def can_list_and_call(client, tmp_path, *pages, **parts):
    listing, result = run_over_stdio(
        client, create_listing_command(tmp_path, *pages, **parts), [None, create_call("a")]
    )
    return bool(listing.get("tools")) and "thrown" not in result


NUMBER_SCHEMA, STRING_SCHEMA = {"type": "number"}, {"type": "string"}
