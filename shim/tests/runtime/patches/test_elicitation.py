"""Elicitation forms, answered by the real TypeScript clients and compared with those of the newest SDK."""

import functools
import json
import subprocess
import sys

import pytest

from fixtures.form_server import FIELDS
from support.environments import FIXTURES_DIRECTORY, NEWEST, SUPPORT_DIRECTORY, WORK
from support.sdk import SDK

NEWEST_PYTHON = WORK / "envs" / f"{NEWEST[1]}-unpatched" / "bin" / "python"


@functools.cache
def get_outcomes(client, mode, python=sys.executable):
    answers = json.dumps({name: answer for name, (_, answer) in FIELDS.items()})
    command = [
        "node",
        SUPPORT_DIRECTORY / "form_client.mjs",
        client,
        answers,
        python,
        FIXTURES_DIRECTORY / "form_server.py",
        mode,
    ]
    return json.loads(subprocess.check_output(command, timeout=90))


@pytest.mark.parametrize("name", FIELDS)
@pytest.mark.parametrize("client", ["ts1", "ts2-legacy"])
def test_form_is_that_of_the_newest_sdk(client, name):
    outcome, expected = get_outcomes(client, "shim")[name], get_outcomes(client, "unpatched", NEWEST_PYTHON)[name]
    assert (expected["answer"] is None) == (name == "nested_model")
    if name == "multi_select" and SDK < (1, 23):  # the SDK cannot read a list in an answer
        expected = {"answer": None}
    assert outcome == expected


@pytest.mark.parametrize("name", FIELDS)
def test_form_that_works_is_unchanged(name):
    unpatched = get_outcomes("ts1", "unpatched")[name]
    if unpatched["answer"] is not None:
        assert json.dumps(get_outcomes("ts1", "shim")[name]) == json.dumps(unpatched)
    needs_shim = {"optional_text": SDK < (2, 0), "literal": SDK < (2, 0), "enum": SDK < (2, 4), "text": False}
    assert (unpatched["answer"] is None) == needs_shim.get(name, unpatched["answer"] is None)
