"""`check` reports that `tools/list` fails exactly when it does in a real client.

Ajv has some behaviors that no public report involves, and no listing here has one: it compiles a keyword such as `then`
only beside another, stops at a `$ref` that refers only to itself, and reads `$async` and `$data`.
"""

import copy
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import anyio
import mcp
import pytest

from _mcp_shim.cli.check.models import Listing, Session
from _mcp_shim.cli.check.rules.listings import check_listing
from _mcp_shim.introspection.containers import iter_members
from fixtures.hand_built_server import HAND_BUILT_SCHEMAS, RECENT_NODE_SCHEMAS
from support.clients import get_output_schemas, run_over_stdio
from support.environments import FIXTURES_DIRECTORY, NEWEST_ONLY, SUPPORT_DIRECTORY
from support.listings import (
    HANDSHAKES,
    NUMBER_SCHEMA,
    OBJECT_SCHEMA,
    STRING_SCHEMA,
    VALID_DEFINITION,
    can_list_and_call,
    check_pages,
    create_definition,
    create_listing_command,
    create_page,
    get_effects_and_causes,
)
from support.sdk import SDK

pytestmark = NEWEST_ONLY

NOT_CHECKED = "Return types, prompts and resources were not checked."
OTHER_VALUES = [None, True, False, 0, 7, 1.5, "", "text", [], ["text"], [{}], {}, {"a": 1}]
REMOVED = ...


def create_hand_built_listings(era):
    inputs = [
        {},
        {"$ref": "#/$defs/a", "$defs": {"a": OBJECT_SCHEMA}},
        {"anyOf": [OBJECT_SCHEMA]},
        {"type": ["object"]},
    ]
    inputs += [
        OBJECT_SCHEMA | {"properties": {"a": item}} for item in (True, [], {"type": "int"}, {"pattern": "(?P<a>)"})
    ]
    inputs += [OBJECT_SCHEMA | {"required": ["a", "a"]}]
    listings = [[create_page(create_definition(inputSchema=item), era=era)] for item in inputs]
    listings += [
        [create_page(create_definition(outputSchema=item), era=era)]
        for name, item in HAND_BUILT_SCHEMAS.items()
        if name not in RECENT_NODE_SCHEMAS
    ]
    for count in (2, 64, 65):
        pages = [create_page(create_definition(name=f"t{n}"), era=era, nextCursor="c" * n) for n in range(count - 1)]
        listings += [
            [*pages, create_page(last, era=era)] for last in (create_definition(), create_definition(description=None))
        ]
    return {f"{len(pages)} pages to {pages[-1]}": pages for pages in listings}


def iter_paths(value, path=()):
    for key, item in iter_members(value):
        yield (*path, key)
        yield from iter_paths(item, (*path, key))


def mutate_value(page, path, value):
    page = container = copy.deepcopy(page)
    for key in path[:-1]:
        container = container[key]
    if value is REMOVED:
        del container[path[-1]]
    else:
        container[path[-1]] = value
    return page


def iter_mutations(result, other_types):
    """Yield copies of `result` with each key removed, set to null, and given other types."""
    seeded = random.Random(os.environ.get("MUTATION_SEED", "0"))
    for path in iter_paths(result):
        for value in (REMOVED, None, *seeded.sample(OTHER_VALUES, int(os.environ.get("MUTATION_TYPES", other_types)))):
            yield (path, repr(value)), mutate_value(result, path, value)


def create_mutated_listings(era):
    """Return listings with a mutated first page. The second page answers any cursor."""
    page = create_page(VALID_DEFINITION, era=era, nextCursor="next", _meta={"example.org/page": 1})
    return [
        (name, [changed, create_page(create_definition(), era=era)])
        for name, changed in iter_mutations(page, other_types=4)
    ]


def parse_with_typescript(client, listings):
    command = ["node", SUPPORT_DIRECTORY / "listing_client.mjs", client]
    return json.loads(subprocess.check_output(command, input=json.dumps(listings), text=True, timeout=300))


async def parse_with_python(era, listings, file):
    server = mcp.StdioServerParameters(
        command=sys.executable, args=[str(FIXTURES_DIRECTORY / "listing_server.py"), era, str(file)]
    )
    kept = []
    async with mcp.stdio_client(server) as streams, mcp.ClientSession(*streams) as session:
        await (session.discover() if era == "modern" else session.initialize())
        for pages in listings:
            kept.append(all([await _can_list_page(session, page, file) for page in pages]))
    return kept


async def _can_list_page(session, page, file):
    file.write_text(json.dumps(page))
    try:
        with anyio.fail_after(5):
            await session.list_tools()
    except Exception:
        return False
    return True


def is_reported_as_lost(pages, era):
    report = check_listing(Listing(pages, None, is_modern=era == "modern"))
    return any(
        diagnostic.effect == "loses the listing" and "VS Code" not in diagnostic.message for diagnostic in report
    )


@pytest.mark.skipif(SDK < (2, 0), reason="the newest Python client is the strictest")
@pytest.mark.parametrize("create_listings", [create_hand_built_listings, create_mutated_listings])
@pytest.mark.parametrize(("era", "clients"), [("legacy", ["ts1", "ts2-legacy"]), ("modern", ["ts2-modern"])])
def test_listing_errors_agree_with_the_clients(era, clients, create_listings, tmp_path):
    by_name = dict(create_listings(era))
    listings = list(by_name.values())
    by_client = [parse_with_typescript(client, listings) for client in clients]
    by_client.append(anyio.run(parse_with_python, era, listings, tmp_path / "page"))
    is_rejected_by_client = [not all(kept) for kept in zip(*by_client, strict=True)]
    assert len(listings) / 10 < sum(is_rejected_by_client) < len(listings) * 0.9
    wrong = [
        f"lost: {lost}, {name}"
        for (name, pages), lost in zip(by_name.items(), is_rejected_by_client, strict=True)
        if is_reported_as_lost(pages, era) != lost
    ]
    assert not wrong, "\n".join(wrong)


async def can_connect_from_python(era, handshake, tmp_path):
    command, *args = map(str, create_listing_command(tmp_path, era=era, initialize=handshake, discover=handshake))
    server = mcp.StdioServerParameters(command=command, args=["-S", *args])
    async with mcp.stdio_client(server) as streams, mcp.ClientSession(*streams) as session:
        try:
            await (session.discover() if era == "modern" else session.initialize())
        except Exception:
            return False
    return True


@pytest.mark.skipif(SDK < (2, 0), reason="the newest Python client is the strictest")
@pytest.mark.parametrize(("era", "clients"), [("legacy", ["ts1", "ts2-legacy"]), ("modern", ["ts2-modern"])])
def test_handshake_errors_agree_with_the_clients(era, clients, tmp_path):
    valid, pages = HANDSHAKES[era], [create_page(create_definition(), era=era)]
    by_name = {"valid": valid, **dict(iter_mutations(valid, other_types=2))}
    if era == "legacy":
        versions = "2024-10-07", "2024-11-05", "2025-03-26", "2025-11-25", "2026-07-28", "1.0"
        by_name |= {version: valid | {"protocolVersion": version} for version in versions}
    else:  # a server without the version is not checked in this era
        by_name = {name: item for name, item in by_name.items() if "2026-07-28" in str(item)}
    listings = [{"pages": pages, "handshake": item} for item in by_name.values()]
    by_client = [parse_with_typescript(client, listings) for client in clients]
    wrong = []
    for (name, handshake), *kept in zip(by_name.items(), *by_client, strict=True):
        is_accepted = all(kept) and anyio.run(can_connect_from_python, era, handshake, tmp_path)
        report = check_listing(Listing(pages, None, era == "modern", session=Session(handshake)))
        wrong += [f"kept: {is_accepted}, {name}"] if bool(report) == is_accepted else []
    assert all(item[0] for item in by_client)
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"modern": create_page(create_definition(), era="modern")}, None),
        ({"modern": create_page(create_definition(), resultType="complete", ttlMs=0)}, "`cacheScope` is missing"),
        ({"modern": "error"}, "the server answered tools/list with an error"),
        (
            {
                "modern": create_page(create_definition(), era="modern"),
                "discover": HANDSHAKES["modern"] | {"capabilities": {}},
            },
            "tools",
        ),
        (
            {
                "modern": create_page(create_definition(), era="modern"),
                "discover": HANDSHAKES["modern"] | {"instructions": None},
            },
            None,
        ),
        ({"discover": {"supportedVersions": ["2026-07-28"]}}, None),
        ({"discover": HANDSHAKES["modern"] | {"supportedVersions": ["2030-01-01"]}}, None),
    ],
)
def test_server_of_both_eras_is_checked_in_the_modern_one_too(parts, cause, tmp_path):
    report = get_effects_and_causes(tmp_path, create_page(create_definition()), era="both", **parts)
    assert [item.startswith("in a 2026-07-28 session") and cause in item for _, item in report] == [True] * bool(cause)
    clients = ["ts2-auto", *(["python-auto"] if SDK >= (2, 0) else [])]
    assert all(
        can_list_and_call(client, tmp_path, create_page(create_definition()), era="both", **parts) for client in clients
    ) == (not cause)


def test_legacy_server_that_ignores_discovery_passes():
    script = f"""
import json, sys
results = {{"initialize": {HANDSHAKES["legacy"]!r}, "tools/list": {create_page(create_definition())!r}}}
for request in map(json.loads, sys.stdin):
    if request["method"] in results:
        print(json.dumps({{"jsonrpc": "2.0", "id": request["id"], "result": results[request["method"]]}}), flush=True)
"""
    command = [Path(sys.executable).with_name("mcp-shim"), "check", "--timeout", "600", "--", sys.executable, "-c"]
    completed = subprocess.run([*command, script], capture_output=True, text=True, timeout=60, check=True)
    assert completed.stdout == f"Found no errors. Checked the listing of 1 tool. {NOT_CHECKED}\n"


@pytest.mark.parametrize(
    ("keys", "pair"),
    [
        ({"prefixItems": [STRING_SCHEMA, NUMBER_SCHEMA], "items": False}, ["a", 1]),
        ({"prefixItems": [STRING_SCHEMA], "items": NUMBER_SCHEMA}, ["a", 1]),
        ({"prefixItems": [{"const": "a"}], "items": {"enum": ["b"]}}, ["a", "b"]),
        ({"prefixItems": [{"const": "a"}], "items": STRING_SCHEMA}, ["a", "b"]),
        ({"prefixItems": [{"type": "integer"}], "items": NUMBER_SCHEMA}, [1, 1.5]),
        ({"prefixItems": [STRING_SCHEMA, NUMBER_SCHEMA], "items": {}}, ["a", 1]),
        ({"prefixItems": [STRING_SCHEMA, NUMBER_SCHEMA]}, ["a", 1]),
        ({"prefixItems": [STRING_SCHEMA], "items": {"anyOf": [True, NUMBER_SCHEMA]}}, ["a", 1]),
        ({"prefixItems": [{"const": "a"}], "items": {"anyOf": [False, NUMBER_SCHEMA]}}, ["a", 1]),
    ],
)
def test_tuple_in_an_output_schema_fails_exactly_when_the_client_fails_it(keys, pair, tmp_path):
    page = create_page(
        create_definition(outputSchema=OBJECT_SCHEMA | {"properties": {"pair": {"type": "array", **keys}}})
    )
    report = [
        (diagnostic.field, diagnostic.effect, diagnostic.shim_action)
        for diagnostic in check_listing(Listing([page], None))
    ]
    is_valid = can_list_and_call("ts1", tmp_path, page, data={"pair": pair})
    assert report == ([] if is_valid else [("pair", "fails some calls", "cannot mend it")])


@pytest.mark.parametrize("client", ["ts1", "ts2-legacy"])
@pytest.mark.parametrize("beyond", [-200, 200])
def test_line_is_too_long_exactly_when_the_client_disconnects(beyond, client, tmp_path):
    page = create_page(create_definition(description="a" * (10 * 2**20 + beyond)))
    assert can_list_and_call(client, tmp_path, page) == (beyond < 0)
    assert ["10 MiB" in cause for _, cause in get_effects_and_causes(tmp_path, page)] == [True] * (beyond > 0)


def test_log_line_is_reported_and_the_tools_are_still_checked(tmp_path):
    log = 'Ready\n{"level": "info"}\n'
    assert all(
        can_list_and_call(client, tmp_path, create_page(create_definition()), log=log)
        for client in ("ts1", "ts2-legacy", "python-legacy")
    )
    assert get_effects_and_causes(tmp_path, create_page(create_definition(inputSchema={})), log=log) == [
        ("gets a stray line", "the server wrote something other than JSON-RPC to stdout: 'Ready'"),
        ("loses the listing", "`inputSchema.type` is missing"),
    ]


def test_log_line_that_differs_at_each_start_is_one_diagnostic(tmp_path):
    server = create_listing_command(
        tmp_path, create_page(create_definition()), era="both", modern=create_page(create_definition(), era="modern")
    )
    logging = ["sh", "-c", 'echo "process $$"; exec "$@"', "sh", *server]
    command = [Path(sys.executable).with_name("mcp-shim"), "check", "--json", "--", *logging]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    assert [diagnostic["effect"] for diagnostic in report["faults"]] == ["gets a stray line"]


BARE_ARRAY = {"type": "array"}


@pytest.mark.parametrize(
    ("field", "is_rejected"),
    [
        (BARE_ARRAY, True),
        (BARE_ARRAY | {"prefixItems": [STRING_SCHEMA], "items": False}, True),
        (BARE_ARRAY | {"items": {}}, False),
        (BARE_ARRAY | {"items": BARE_ARRAY}, True),
        ({"anyOf": [STRING_SCHEMA, BARE_ARRAY]}, True),
        ({"additionalProperties": BARE_ARRAY}, True),
        ({"if": STRING_SCHEMA, "else": BARE_ARRAY}, True),
        ({"$ref": "#/$defs/pair"}, False),
        (BARE_ARRAY | {"prefixItems": [BARE_ARRAY], "items": {}}, False),
    ],
)
def test_rule_of_vs_code(field, is_rejected):
    schema = OBJECT_SCHEMA | {"properties": {"a": field}, "$defs": {"pair": BARE_ARRAY}}
    report = check_listing(Listing([create_page(create_definition(inputSchema=schema))], None))
    assert [diagnostic.message.startswith("VS Code") for diagnostic in report] == [True] * is_rejected


def test_report_names_the_tool_and_the_key_on_every_page(tmp_path):
    array = create_definition(name="\x1b[2Jarray", inputSchema=OBJECT_SCHEMA | {"properties": {"a": {"type": "array"}}})
    pages = (
        create_page(VALID_DEFINITION, nextCursor=""),
        create_page(array, {"inputSchema": OBJECT_SCHEMA}, nextCursor="b"),
    )
    completed = check_pages(
        tmp_path, *pages, create_page(create_definition(inputSchema={}), nextCursor=None), options=()
    )
    assert completed.returncode == 1
    assert completed.stdout.splitlines() == [
        "error: 'a' of tool '\\x1b[2Jarray': VS Code rejects an input array whose `items` is missing"
        "  [input-array-items]",
        'note: To fix it, use a list in place of a tuple, or set `"items": {}`.',
        "error: in tool number 2, `name` is missing  [invalid-message]",
        "note: To fix it, make it a string.",
        "error: `nextCursor` is null  [invalid-message]",
        "note: To fix it, make it a string, or omit it if it is optional.",
        "error: tool 'a': `inputSchema.type` is missing  [invalid-message]",
        'note: To fix it, make it "object".',
        f"Found 4 errors. Checked the listing of 4 tools. {NOT_CHECKED}",
    ]


@pytest.mark.parametrize(
    ("keys", "is_dropped"),
    [
        ({"properties": {"size": {"type": "int"}}}, True),
        ({"properties": {"page[size]": {}}}, True),
        ({"properties": {"a" * 65: {}}}, True),
        ({"properties": {"a\n": {}}}, True),
        ({"oneOf": [{"properties": {"page[size]": {}}}]}, True),
        ({"properties": {"a" * 64: {"properties": {"page[size]": {}}}}}, False),
        ({"properties": {"pair": {"items": [{}]}}}, True),
        ({"properties": {"pair": {"items": [{}]}}, "$schema": "http://json-schema.org/draft-07/schema#"}, False),
    ],
)
def test_rules_of_claude_code(keys, is_dropped):
    report = check_listing(Listing([create_page(create_definition(inputSchema=OBJECT_SCHEMA | keys))], None))
    assert [(diagnostic.effect, "Claude Code" in diagnostic.message) for diagnostic in report] == [
        ("loses the tool", True)
    ] * is_dropped


def test_modern_only_server_is_checked_by_the_modern_rules(tmp_path):
    first = create_page(create_definition(outputSchema={"type": "array"}), era="modern", nextCursor="")
    completed = check_pages(tmp_path, first, create_page(create_definition(name="b"), era="modern"), era="modern")
    assert (completed.returncode, json.loads(completed.stdout)["tools"]) == (0, 2)


def create_nested_page(depth):
    page = json.dumps(create_page(create_definition(outputSchema=OBJECT_SCHEMA | {"not": "inner"})))
    return page.replace('"inner"', '{"not": ' * depth + '{"minimum": "a"}' + "}" * depth)


@pytest.mark.parametrize(
    ("pages", "code", "message"),
    [
        ([create_page(create_definition(), nextCursor="a")] * 2, 2, "repeated the cursor 'a'"),
        ([create_page(nextCursor=str(n)) for n in range(10_000)], 2, "more than 10,000 pages"),
        ([create_nested_page(120)], 1, "cannot compile `minimum`"),
        ([create_nested_page(500)], 2, "more than 128 levels"),
        ([create_nested_page(100_000)], 2, "more than 128 levels"),
        ([create_page(create_definition(description="a" * 2**26))], 2, "more than 64 MiB"),
        (
            [create_page(create_definition(name="\ud800", outputSchema=OBJECT_SCHEMA | {"pattern": "\ud800"}))],
            1,
            "lone surrogate",
        ),
        (
            [create_page(create_definition(inputSchema=OBJECT_SCHEMA | {"default": float("inf")}))],
            1,
            "Infinity, which is not JSON",
        ),
        (["null"], 1, "`result` is null"),
        ([{"tools": {"a": create_definition()}}], 1, "`tools` is an object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_listing_gets_a_diagnostic_or_one_line(pages, code, message, tmp_path):
    completed = check_pages(tmp_path, *pages, options=())
    assert (completed.returncode, completed.stderr.count("\n")) == (code, code == 2)
    assert message in completed.stdout + completed.stderr


def test_timeout_applies_when_the_server_stops_reading():
    flood = 'while True: print(\'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\')'
    command = [Path(sys.executable).with_name("mcp-shim"), "check", "--timeout", "1", "--", sys.executable, "-c", flood]
    completed = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert completed.returncode == 2
    assert "did not answer initialize within 1 s" in completed.stderr


@pytest.mark.parametrize("client", ["ts1", "ts2-legacy"])
def test_empty_cursor_on_every_page_ends_the_listing(client, tmp_path):
    pages = [create_page(create_definition(), nextCursor="")] * 3
    assert can_list_and_call(client, tmp_path, *pages)
    completed = check_pages(tmp_path, *pages)
    assert (completed.returncode, json.loads(completed.stdout)["tools"]) == (0, 1)


@pytest.mark.parametrize(
    ("field", "is_rejected"),
    [
        ({"enum": []}, True),
        ({"enum": ["a", "a"]}, True),
        ({"anyOf": [{"items": {"enum": [{"a": 1}, {"a": 1.0}]}}]}, True),
        ({"enum": [1, True, "1"]}, False),
        ({"$ref": "#/$defs/empty"}, False),  # draft 7 has no `$defs`
    ],
)
def test_enum_rule_of_vs_code(field, is_rejected):
    schema = OBJECT_SCHEMA | {"properties": {"a": field}, "$defs": {"empty": {"enum": []}}}
    diagnostics = check_listing(Listing([create_page(create_definition(inputSchema=schema))]))
    assert [diagnostic.rule_id for diagnostic in diagnostics] == ["input-enum"] * is_rejected


def create_header_schema(name="Region", **keywords):
    return {"x-mcp-header": name, **(keywords or STRING_SCHEMA)}


@pytest.mark.skipif(SDK < (2, 0), reason="only 2.x has a client of protocol 2026-07-28")
def test_header_is_reported_exactly_when_the_python_client_drops_the_tool(tmp_path):
    valid = create_header_schema()
    properties = [
        {"a": valid},
        {"a": {"properties": {"b": create_header_schema(type="boolean")}}},
        {"a": {"default": create_header_schema("not a schema")}},
        {"a": create_header_schema(anyOf=[STRING_SCHEMA, {"type": "null"}])},
        {"a": create_header_schema(type=["string", "null"])},
        {"a": create_header_schema(type="number")},
        {"a": create_header_schema("two words")},
        {"a": create_header_schema(1)},
        {"a": {"items": valid}},
        {"a": {"$defs": {"b": valid}}},
        {"a": valid, "b": create_header_schema("REGION")},
    ]
    definitions = [
        create_definition(name=f"t{index}", inputSchema=OBJECT_SCHEMA | {"properties": item})
        for index, item in enumerate(properties)
    ]
    page = create_page(*definitions, era="modern")
    [listing] = run_over_stdio("python-modern", create_listing_command(tmp_path, page, era="modern"), [None])
    reported = {item["tool"] for item in json.loads(check_pages(tmp_path, page, era="modern").stdout)["faults"]}
    assert get_output_schemas(listing).keys() == {"t0", "t1", "t2"}
    assert reported == {f"t{index}" for index in range(3, len(properties))}


def test_defect_in_a_definition_is_one_diagnostic():
    schema = OBJECT_SCHEMA | {"properties": {"a": {"$ref": "#/$defs/b"}}, "$defs": {"b": {"title": 1}}}
    diagnostics = check_listing(Listing([create_page(create_definition(outputSchema=schema))]))
    assert [(diagnostic.rule_id, diagnostic.field) for diagnostic in diagnostics] == [("invalid-keyword", "a")]
