"""Seeded nested types and values. Redaction never adds a value, and never shows a planted secret."""

import dataclasses
import itertools
import json
import random
import uuid
from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict

import anyio
import pytest
from pydantic import BaseModel, Field, RootModel, SecretStr, create_model

from fixtures.sample_server import add_tool
from fixtures.samples import SECRET
from support.sdk import SDK, Server

MASKS = {"**********", "<redacted>"}
DEFAULT = "a default that the tool did not return"


class Sample(NamedTuple):
    annotation: Any
    value: Any
    scalars: frozenset  # those that the value has, other than the planted secrets


class SampleGenerator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = itertools.count()

    def create_sample(self, depth):
        if depth == 0:
            return self.create_leaf()
        return self.random.choice([self.create_record, self.create_record, self.create_container])(depth - 1)

    def create_leaf(self):
        number = next(self.numbers)
        text = f"text {number}"
        return self.random.choice(
            [
                Sample(int, number, frozenset([number])),
                Sample(str, text, frozenset([text])),
                Sample(str | None, None, frozenset([None])),
                Sample(dict[str, Any], {"key": [text]}, frozenset([text])),
                Sample(SecretStr, SECRET, frozenset()),
                Sample(SecretStr | None, SecretStr(SECRET), frozenset()),
            ]
        )

    def create_container(self, depth):
        annotation, value, scalars = self.create_sample(depth)
        containers = [
            (list[annotation], [value, value]),
            (Sequence[annotation], (value,)),
            (Iterable[annotation], [value]),
            (tuple[annotation, annotation], [value, value]),
            (dict[str, annotation], {"a": value}),
            (dict[uuid.UUID, annotation], {uuid.UUID(int=1).hex: value}),
            (dict[int, annotation], {"1": value, 2: value}),
            (annotation | None, value),
            (RootModel[list[annotation]], [value]),
        ]
        return Sample(*self.random.choice(containers), scalars)

    def create_record(self, depth):
        first, second = self.create_sample(depth), self.create_sample(self.random.randint(0, depth))
        key = self.random.choice(["second", "secondAlias"])
        default_type = Annotated[str, Field(default=DEFAULT)]
        fields = {
            "first": first.annotation,
            "second": Annotated[second.annotation, Field(alias=key)],
            "unset": default_type,
            "excluded": Annotated[str, Field(default="", exclude=True)],
        }
        values = {"first": first.value, key: second.value, "excluded": SECRET}
        scalars = first.scalars | second.scalars
        name = f"Record{next(self.numbers)}"
        model = create_model(name, __config__={"from_attributes": True}, **fields)
        defaults_only = create_model(name, __config__={"from_attributes": True}, unset=default_type)
        typed_dict = TypedDict(name, {**fields, "unset": NotRequired[default_type]})
        dataclass = dataclasses.make_dataclass(name, fields.items())
        samples = [
            Sample(model, values, scalars),
            Sample(model, values | {"column": SECRET}, scalars),
            Sample(model, values | {"error": name}, scalars | {name}),
            Sample(model, SimpleNamespace(**values, column=SECRET), scalars),
            Sample(defaults_only, {"cause": name}, frozenset([name])),
            Sample(defaults_only, SimpleNamespace(unset=name, column=SECRET), frozenset([name])),
            Sample(list[typed_dict], [values | {"column": SECRET}], scalars),
            Sample(list[dataclass], [values], scalars),
        ]
        if "generator" not in str(model.__pydantic_core_schema__):  # an instance has an iterator, which is read once
            samples.append(Sample(model, model(**values), scalars | {DEFAULT}))
        return self.random.choice(samples)


class Result(BaseModel):
    token: SecretStr | None = None  # so that each tool is guarded


def iter_scalars(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from iter_scalars(item)
    else:
        yield value


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_text_has_only_returned_scalars_and_masks(first_seed):
    for seed in range(first_seed, first_seed + 100):
        sample = SampleGenerator(seed).create_sample(depth=1 + seed % 3)
        server = Server(log_level="CRITICAL")
        add_tool(
            server, "tool", create_model("Root", __base__=Result, value=sample.annotation), {"value": sample.value}
        )
        result = anyio.run(server.call_tool, "tool", {})
        [block] = result[0] if SDK < (2, 0) else result.content
        assert SECRET not in str(result), seed
        assert set(iter_scalars(json.loads(block.text))) - MASKS <= sample.scalars, seed
        assert sample.scalars - {DEFAULT} <= set(iter_scalars(json.loads(block.text))) | get_error_texts(sample), seed


def get_error_texts(sample):
    """Return the scalars that are under an undeclared key. They are redacted inside a converted object."""
    return {scalar for scalar in sample.scalars if str(scalar).startswith("Record")}
