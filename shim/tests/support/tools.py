"""Servers with one tool, for tests that run in process."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mcp.types import ImageContent

import mcp_shim
from fixtures.sample_server import add_tool
from support.clients import run_in_process
from support.sdk import Server


class ValueFactory(NamedTuple):
    annotation: Any
    create_value: Callable[[], Any]  # sending a value can change it or exhaust it, so each call needs a new one


def create_constant(annotation, value):
    return ValueFactory(annotation, lambda: value)


def create_value_server(factory):
    server = Server(log_level="CRITICAL")
    add_tool(server, "tool", factory.annotation, lambda: factory.create_value())
    return server


def create_echo_tool(annotation):
    def echo(value=None):
        return repr(value)

    echo.__annotations__["value"] = annotation
    return echo


def run_unpatched_and_patched(function, *steps):
    server = Server(log_level="CRITICAL")
    server.add_tool(function, name="tool")
    patched = run_in_process(server, steps)
    mcp_shim.uninstall()
    return run_in_process(server, steps), patched


def get_text(result):
    return result["content"][0]["text"]


IMAGE = ImageContent.model_validate({"type": "image", "data": "aGk=", "mimeType": "image/png"})
