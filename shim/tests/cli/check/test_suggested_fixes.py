"""After each suggested fix, `check` reports nothing, and real clients work without the shim."""

import functools
import json
import sys

import pytest

from _mcp_shim.cli.check.rules.catalog import RULES
from fixtures.rule_cases import RULE_CASES
from fixtures.samples import SECRET
from fixtures.suggested_fix_server import APPLICABLE_FIX_CASES, FIX_CASES
from support.clients import CLIENTS, create_call, run_over_stdio
from support.commands import get_json_report
from support.environments import FIXTURES_DIRECTORY, NEWEST_ONLY
from support.listings import (
    HANDSHAKES,
    OBJECT_SCHEMA,
    STRING_SCHEMA,
    can_list_and_call,
    check_pages,
    create_definition,
    create_page,
)


def create_server_command(when):
    return [sys.executable, FIXTURES_DIRECTORY / "suggested_fix_server.py", when]


@functools.cache
def get_diagnostics(when):
    report = get_json_report("--", *create_server_command(when))
    assert report["tools"] == len(APPLICABLE_FIX_CASES)
    return report["faults"]


@functools.cache
def get_results_after_fix(client):
    return dict(
        zip(
            [None, *APPLICABLE_FIX_CASES],
            run_over_stdio(client, create_server_command("after"), [None, *map(create_call, APPLICABLE_FIX_CASES)]),
            strict=True,
        )
    )


@pytest.mark.parametrize("name", APPLICABLE_FIX_CASES)
def test_suggested_fix_for_a_return_type(name):
    rule_ids = [diagnostic["rule"] for diagnostic in get_diagnostics("before") if diagnostic["tool"] == name]
    assert rule_ids
    assert set(rule_ids) == {APPLICABLE_FIX_CASES[name].rule_id}
    assert get_diagnostics("after") == []
    for client in CLIENTS:
        listing, result = get_results_after_fix(client)[None], get_results_after_fix(client)[name]
        assert "thrown" not in listing | result
        assert not result.get("isError")
        assert SECRET not in json.dumps(result)


def create_output_server(field, **keys):
    return {
        "pages": [create_page(create_definition(outputSchema=OBJECT_SCHEMA | {"properties": {"a": field}} | keys))],
        "data": {"a": "a"},
    }


def create_argument_server(field, name="a"):
    return create_listed_server(inputSchema=OBJECT_SCHEMA | {"properties": {name: field}})


def create_listed_server(**keys):
    return {"pages": [create_page(create_definition(**keys))]}


def create_paged_server(count):
    cursors = [{"nextCursor": str(number)} for number in range(count - 1)]
    return {
        "pages": [
            create_page(create_definition(name="a" * number), **item) for number, item in enumerate([*cursors, {}], 1)
        ]
    }


def create_handshake_server(**keys):
    return create_listed_server() | {"initialize": HANDSHAKES["legacy"] | keys}


def create_header_server(json_type):
    [page] = create_argument_server({"type": json_type, "x-mcp-header": "Size"})["pages"]
    return {"pages": [page], "era": "both", "modern": create_page(*page["tools"], era="modern")}


PAIR = {"type": "array", "prefixItems": [STRING_SCHEMA, STRING_SCHEMA]}
TWO = {"data": {"a": ["a", "b"]}}
MODERN = {"era": "both", "modern": create_page(create_definition(), era="modern")}
SERVERS = [
    ("invalid-pattern", create_output_server({"pattern": "(?P<n>a)"}), create_output_server({"pattern": "(a)"})),
    ("unsupported-keyword", create_output_server({"nullable": True}), create_output_server({})),
    ("unsupported-keyword", create_output_server({"id": "a"}), create_output_server({})),
    ("unsupported-keyword", create_output_server({}, **{"$schema": "urn:example:dialect"}), create_output_server({})),
    (
        "invalid-identifier",
        create_output_server({"$id": "urn:example:a"}, **{"$id": "urn:example:a"}),
        create_output_server({"$id": "urn:example:b"}, **{"$id": "urn:example:a"}),
    ),
    (
        "unresolved-reference",
        create_output_server({"$ref": "#/b"}),
        create_output_server({"$ref": "#/$defs/b"}, **{"$defs": {"b": STRING_SCHEMA}}),
    ),
    ("invalid-required", create_output_server({"required": True}), create_output_server({}, required=["a"])),
    (
        "invalid-keyword",
        create_output_server({"minimum": 0, "exclusiveMinimum": True}),
        create_output_server({"exclusiveMinimum": 0}),
    ),
    ("invalid-input-schema", create_argument_server({"type": "int"}), create_argument_server({"type": "integer"})),
    (
        "input-array-items",
        create_argument_server(PAIR | {"items": False}),
        create_argument_server(PAIR | {"items": {}}),
    ),
    (
        "input-array-items",
        create_argument_server(PAIR),
        create_argument_server({"type": "array", "items": STRING_SCHEMA}),
    ),
    (
        "tuple-items",
        create_output_server(PAIR | {"items": False}),
        create_output_server(PAIR | {"maxItems": 2}) | TWO,
    ),
    (
        "argument-name",
        create_argument_server(STRING_SCHEMA, "page[size]"),
        create_argument_server(STRING_SCHEMA, "page.size"),
    ),
    ("invalid-message", create_listed_server(title=1), create_listed_server(title="1")),
    (
        "invalid-message",
        create_handshake_server(protocolVersion="1.0"),
        create_handshake_server(protocolVersion="2025-11-25"),
    ),
    ("invalid-message", create_listed_server(title=None), create_listed_server()),
    (
        "missing-capability",
        create_handshake_server(capabilities={}),
        create_handshake_server(capabilities={"tools": {}}),
    ),
    (
        "non-finite-number",
        create_argument_server({"maximum": float("inf")}),
        create_argument_server({"maximum": 1e30}),
    ),
    ("lone-surrogate", create_listed_server(title="\ud83d"), create_listed_server(title="😀")),
    ("too-many-pages", create_paged_server(65), create_paged_server(2)),
    ("line-too-long", create_listed_server(description="a" * 11 * 2**20), create_listed_server(description="a")),
    ("stray-stdout", create_listed_server() | {"log": "Ready\n"}, create_listed_server()),
    ("listing-error", create_listed_server() | MODERN | {"modern": "error"}, create_listed_server() | MODERN),
    ("input-enum", create_argument_server({"enum": ["a", "a"]}), create_argument_server({"enum": ["a"]})),
    ("invalid-header", create_header_server("number"), create_header_server("integer")),
]


@NEWEST_ONLY
@pytest.mark.parametrize(("rule_id", "before", "after"), SERVERS, ids=[item[0] for item in SERVERS])
def test_suggested_fix_for_a_listing(rule_id, before, after, tmp_path_factory):
    def split_parts(parts):
        others = {name: part for name, part in parts.items() if name != "pages"}
        return [tmp_path_factory.mktemp("server"), *parts["pages"]], others

    def check_parts(parts):
        arguments, keywords = split_parts(parts)
        completed = check_pages(*arguments, **keywords)
        return completed.returncode, [
            rule_id == diagnostic["rule"] for diagnostic in json.loads(completed.stdout)["faults"]
        ]

    assert check_parts(before) == (1, [True])
    assert check_parts(after) == (0, [])
    arguments, keywords = split_parts(after)
    assert all(can_list_and_call(client, *arguments, **keywords) for client in ("ts1", "ts2-auto", "python-legacy"))


@NEWEST_ONLY
def test_each_suggested_fix_clears_its_diagnostic():
    cases = *FIX_CASES.values(), *RULE_CASES.values()
    assert RULES.keys() == {case.rule_id for case in cases} | {rule_id for rule_id, _, _ in SERVERS}
