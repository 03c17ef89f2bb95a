"""jsonschema-rs makes the shim faster, and changes no result."""

import json
import subprocess
import sys

import jsonschema_rs

from _mcp_shim.schema.fast_validator import create_fast_validator
from support.environments import NEWEST_ONLY

EVERY_OUTCOME = """
import json, logging, sys
{prelude}
import mcp_shim
from fixtures.hand_built_server import create_hand_built_server
from fixtures.sample_server import SAMPLES, create_sample_server
from support.clients import create_call, run_in_process
logging.disable()
names = [name for name in SAMPLES if "deep" not in name]
steps = [None, *map(create_call, names)]
outcomes = run_in_process(create_sample_server(*names), steps) + run_in_process(create_hand_built_server(), [None])
print(json.dumps([mcp_shim.status(), outcomes]))
"""


def get_outcomes(prelude):
    command = [sys.executable, "-W", "ignore", "-c", EVERY_OUTCOME.format(prelude=prelude)]
    return json.loads(subprocess.check_output(command))


@NEWEST_ONLY
def test_every_result_is_the_same_without_it():
    assert get_outcomes("sys.modules['jsonschema_rs'] = None") == get_outcomes("")


def test_installed_release_accepts_only_valid_instances():
    is_known_valid = create_fast_validator(
        {"type": "array", "items": {"$ref": "#/$defs/n"}, "$defs": {"n": {"type": "integer"}}}
    )
    assert [is_known_valid(data) for data in ([1], ["a"], [object()], ["\udc80"])] == [True, False, False, False]


def test_remote_reference_is_not_fetched(tmp_path):
    path = tmp_path / "schema.json"
    path.write_text('{"type": "integer"}')
    schema = {"$ref": path.as_uri()}
    assert jsonschema_rs.is_valid(schema, 1)  # by default it fetches the file
    assert not create_fast_validator(schema)(1)
