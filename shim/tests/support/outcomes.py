"""The outcome of each sample in each real client, with and without the shim. Each session runs once."""

import functools
import sys
from typing import NamedTuple

from fixtures.hand_built_server import HAND_BUILT_SCHEMAS
from fixtures.sample_server import SAMPLES
from support.clients import create_call, run_over_stdio
from support.environments import HAND_BUILT_SERVER, SAMPLE_SERVER

# A guarded tool's value is serialized once, where the SDK serializes it twice.
SERIALIZED_ONCE = {"computed_field", "nested_computed_field"}


class Outcome(NamedTuple):
    listing: dict
    result: dict
    runs: dict

    @property
    def works(self):
        return not ("thrown" in self.listing or "thrown" in self.result or self.result.get("isError"))


@functools.cache
def run_sample_session(client, mode, *options):
    """Return the listing of all samples, and the outcome of each when it is listed alone."""
    names = [name for name, case in SAMPLES.items() if not (mode == "unpatched" and case.crashes_unpatched)]
    steps = [
        step
        for name in names
        for step in (create_call("only", name=name), None, create_call("runs"), create_call(name), create_call("runs"))
    ]
    everything, *rest = run_over_stdio(client, [sys.executable, SAMPLE_SERVER, mode, *options], [None, *steps])
    outcomes = dict.fromkeys(SAMPLES, Outcome({}, {"thrown": "the server ends"}, {}))
    return everything, outcomes | dict(
        zip(names, map(Outcome, rest[1::5], rest[3::5], rest[4::5], strict=True), strict=True)
    )


def get_outcome(client, mode, name, *options):
    return run_sample_session(client, mode, *options)[1][name]


@functools.cache
def get_unpatched_effects():
    """Return the effect of each hand-built schema when an unpatched server lists it alone."""
    steps = [step for name in HAND_BUILT_SCHEMAS for step in (create_call("only", name=name), None, create_call(name))]
    command = [sys.executable, HAND_BUILT_SERVER, "unpatched", "control"]
    ts1, *others = (run_over_stdio(client, command, steps) for client in ("ts1", "ts2-legacy", "python-legacy"))
    effects = {}
    for index, name in enumerate(HAND_BUILT_SCHEMAS):
        results = [item[3 * index + 2] for item in (ts1, *others)]
        failures = ["thrown" in result or result.get("isError") for result in results]
        failures[1] &= name != "draft4"  # TypeScript 2.x alone rejects this dialect, and the others keep their schema
        effects[name] = "loses the listing" if "thrown" in ts1[3 * index + 1] else any(failures) and "fails some calls"
    return effects
