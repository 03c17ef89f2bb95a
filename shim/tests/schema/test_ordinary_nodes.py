"""A node that the fast test accepts is accepted by the full rules too."""

import pytest
from hypothesis import given, settings, strategies as st

from _mcp_shim.schema import portable, rejections
from _mcp_shim.schema.ordinary_nodes import is_ordinary_node, is_ordinary_schema
from fixtures.strategies import QUICK

VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        2,
        1.5,
        2**63,
        "",
        "string",
        "(",
        r"\Z",
        "date-time",
        "#/$defs/a",
        "#/$defs/b",
        "#/$defs/a/items",
        [],
        ["a"],
        ["a", "a"],
        [1],
        {},
    ]
)
KEYWORDS = st.sampled_from(
    "type title description format default const properties $defs required anyOf allOf items additionalProperties $ref"
    " enum minimum exclusiveMaximum minLength maxItems pattern id $id $schema nullable oneOf examples deprecated"
    " readOnly uniqueItems x-format".split()
)


def create_node_strategy(subschemas):
    applicators = {
        "properties": st.fixed_dictionaries({"a": subschemas}),
        "$defs": st.fixed_dictionaries({"a": subschemas}),
        "anyOf": st.lists(subschemas, max_size=2),
        "oneOf": st.lists(subschemas, max_size=1),
        "items": subschemas,
    }
    return st.builds(
        dict.__or__, st.fixed_dictionaries({}, optional=applicators), st.dictionaries(KEYWORDS, VALUES, max_size=1)
    )


SCHEMAS = st.recursive(st.dictionaries(KEYWORDS, VALUES, max_size=2), create_node_strategy, max_leaves=3)


def analyze_schema(schema):
    try:
        corrected = portable.make_portable(schema)
    except Exception as error:  # the generator never passes it such a schema
        corrected = type(error)
    return list(rejections.iter_rejections(schema)), corrected


@settings(QUICK, max_examples=1500)
@given(SCHEMAS)
def test_fast_path_agrees_with_the_full_rules(schema):
    actual = analyze_schema(schema)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(portable, "is_ordinary_node", lambda node, node_ids: False)
        patch.setattr(rejections, "is_ordinary_schema", lambda root: False)
        assert actual == analyze_schema(schema)


def test_unknown_keyword_is_not_ordinary():
    assert is_ordinary_node({"type": "string", "maxLength": 3}, ())
    assert not is_ordinary_node({"type": "string", "contentEncoding": "base64"}, ())


@pytest.mark.parametrize(
    ("reference", "name", "expected"),
    [("a", "a", True), ("b", "a", False), ("a/b", "a/b", False), ("a%20b", "a%20b", False), ("a~1b", "a~1b", False)],
)
def test_reference_is_ordinary_only_if_it_is_the_name_of_a_definition(reference, name, expected):
    assert is_ordinary_schema({"$defs": {name: {}}, "items": {"$ref": f"#/$defs/{reference}"}}) is expected
