"""Every sample in every real client, on the unpatched SDK and with the shim."""

import json
from importlib.metadata import version

import pytest

from fixtures.sample_server import SAMPLES, create_sample_server
from fixtures.samples import (
    APPLIES_MODEL_DUMP,
    CORRECT_SAMPLES,
    DEFECTIVE_SAMPLES,
    LOSES_DATA,
    SECRET,
    UNVALIDATED_SAMPLES,
    ExplicitError,
    SerializationFailure,
    Unwrapped,
)
from fixtures.working_code import SENSITIVE_SAMPLES, WORKING_SAMPLES
from support.clients import CLIENTS, PYTHON_CLIENTS, create_call, get_output_schemas, run_in_process
from support.outcomes import SERIALIZED_ONCE, get_outcome, run_sample_session
from support.sdk import SDK


@pytest.mark.parametrize("name", UNVALIDATED_SAMPLES)
@pytest.mark.parametrize("client", CLIENTS)
def test_unguarded_result_is_not_validated(client, name):
    assert get_outcome(client, "shim", name).result == get_outcome(client, "unpatched", name).result


@pytest.mark.parametrize("name", [name for name in SAMPLES if name not in UNVALIDATED_SAMPLES])
@pytest.mark.parametrize("client", CLIENTS)
def test_sample_has_the_expected_result(client, name):
    expected, (listing, result, _) = SAMPLES[name].expected, get_outcome(client, "shim", name)
    if client == "python-modern" and expected == Unwrapped(None) and SDK < (2, 3):
        pytest.skip("this client takes null structured content for none")
    assert "thrown" not in listing
    assert "thrown" not in result
    text = " ".join(block["text"] for block in result["content"])
    assert bool(result.get("isError")) == isinstance(expected, SerializationFailure | ExplicitError), text
    assert SECRET not in json.dumps([listing, result])
    if isinstance(expected, SerializationFailure):
        assert f"tool {name}:" in text
        assert not expected.field or repr(expected.field) in text
        assert expected.cause in text
    elif isinstance(expected, ExplicitError):
        assert text.startswith(expected.message)
    elif expected is not ...:
        assert get_output_schemas(listing)[name]
        bare = expected.value if isinstance(expected, Unwrapped) else expected
        is_wrapped = isinstance(expected, Unwrapped) and "modern" not in client
        assert result["structuredContent"] == ({"result": bare} if is_wrapped else bare)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("client", CLIENTS)
def test_call_that_works_is_the_same(client, name):
    unpatched, shim = (get_outcome(client, mode, name) for mode in ("unpatched", "shim"))
    assert unpatched.works or name not in WORKING_SAMPLES
    if unpatched.works and not SAMPLES[name].difference_reason:
        assert shim.result == unpatched.result
        assert shim.runs == unpatched.runs or name in SERIALIZED_ONCE
    elif unpatched.works and shim.works and SAMPLES[name].difference_reason == LOSES_DATA:
        assert shim.result["content"] == unpatched.result["content"]
    elif unpatched.works and SAMPLES[name].difference_reason == APPLIES_MODEL_DUMP:
        [block] = shim.result["content"]
        assert json.loads(block["text"]) == shim.result["structuredContent"] == unpatched.result["structuredContent"]


@pytest.mark.parametrize("client", CLIENTS)
def test_all_samples_are_listed_together(client):
    assert "thrown" in run_sample_session("ts1", "unpatched")[0]
    assert get_output_schemas(run_sample_session(client, "shim")[0]).keys() == {*SAMPLES, "only", "runs"}


@pytest.mark.parametrize("name", CORRECT_SAMPLES)
def test_correct_schema_is_unchanged(name):
    unpatched, shim = (
        get_output_schemas(get_outcome("python-legacy", mode, name).listing)[name] for mode in ("unpatched", "shim")
    )
    assert json.dumps(shim) == json.dumps(unpatched)


@pytest.mark.skipif(SDK != (1, 26), reason="one release that has every defect is enough")
@pytest.mark.parametrize("name", sorted((DEFECTIVE_SAMPLES | SENSITIVE_SAMPLES).keys() - {"group_with_flags"}))
def test_sample_needs_the_shim(name):
    unpatched = [get_outcome(client, "unpatched", name) for client in CLIENTS]
    if all(result.works for result in unpatched):
        assert SAMPLES[name].difference_reason
        assert unpatched[0].result != get_outcome(CLIENTS[0], "shim", name).result


def test_pattern_that_only_an_older_node_rejects_is_disabled():
    """Node 22 and older reject it, and a host runs its own version of Node."""
    assert get_outcome("ts1", "unpatched", "group_with_flags").works
    schema = get_output_schemas(get_outcome("ts1", "shim", "group_with_flags").listing)["group_with_flags"]
    assert schema["properties"]["value"].keys() & {"pattern", "x-pattern"} == {"x-pattern"}


def test_model_serializer_keeps_the_descriptions():
    schema = get_output_schemas(get_outcome("ts1", "shim", "wrap_serializer").listing)["wrap_serializer"]
    assert schema["description"] == "One message."
    assert schema["properties"]["subject"]["description"] == "Without any prefix"
    assert schema["$defs"]["Sender"]["properties"]["name"]["description"] == "As it is displayed"


def test_listing_names_no_class_that_the_type_does_not_reach():
    assert "Admin" not in json.dumps(run_sample_session("ts1", "shim")[0])


def test_redaction_keeps_the_rest_of_the_text():
    blocks = get_outcome("ts1", "shim", "excluded_in_typed_dicts").result["content"]
    assert [json.loads(block["text"]) for block in blocks] == [{"name": "a"}] * 2


def test_recursive_tool_fails_the_unpatched_listing_unless_inlined():
    is_inlined = SDK >= (1, 29) and SDK != (2, 0) and version("mcp") != "1.29.0"
    assert get_outcome("ts1", "unpatched", "recursive").works == is_inlined
    unpatched, shim = (get_outcome("ts1", mode, "recursive").listing for mode in ("unpatched", "shim"))
    schema = get_output_schemas(shim)["recursive"]
    if is_inlined:
        assert json.dumps(schema) == json.dumps(get_output_schemas(unpatched)["recursive"])
    else:
        assert ("outputSchema" if SDK < (2, 0) else "invalid result") in unpatched["thrown"]
        assert schema == {"type": "object", "allOf": [{"$ref": "#/$defs/Folder"}], "$defs": schema["$defs"]}


@pytest.mark.parametrize("client", CLIENTS)
def test_structured_error_moves_to_text_unless_the_client_accepts_it(client):
    result = get_outcome(client, "shim", "explicit_error").result
    texts = [block["text"] for block in result["content"]]
    if "modern" in client or (client == "python-legacy" and SDK >= (2, 0)):
        assert (texts, result["structuredContent"]) == (["no such row"], {"code": 4})
    else:
        assert (texts, result.get("structuredContent")) == (["no such row", '{"code":4}'], None)


def test_underscore_key_is_in_the_schema():
    schema = get_output_schemas(run_sample_session("ts1", "shim")[0])["underscore_key"]
    assert schema["properties"]["_rev"]["type"] == "string"
    assert ("_rev" in schema["required"]) == (SDK >= (2, 1))  # before that, an invalid one is omitted


@pytest.mark.parametrize("name", ["optional_nan", "nan_as_anything", "computed_on_open_model"])
@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_nan_is_null_without_a_transport_too(client, name):
    assert (
        run_in_process(create_sample_server(name), [create_call(name)], client)[0]["structuredContent"]
        == SAMPLES[name].expected
    )


@pytest.mark.parametrize("client", PYTHON_CLIENTS)
def test_surrogate_is_an_error_without_a_transport_too(client):
    [result] = run_in_process(create_sample_server("surrogate_in_text"), [create_call("surrogate_in_text")], client)
    assert result["isError"]
    assert "surrogate" in result["content"][0]["text"]
