"""Tools that return images and audio."""

from collections.abc import Sequence
from typing import Annotated, Any, Optional

import pytest
from mcp.types import AudioContent, ContentBlock, ImageContent, TextContent
from pydantic import PydanticSchemaGenerationError, create_model

import mcp_shim
from fixtures.sample_server import add_tool
from fixtures.samples import Strict
from support.clients import create_call, get_output_schemas, run_in_process
from support.sdk import SDK, Image, Server, server_package
from support.tools import IMAGE, create_constant, create_value_server

TEXT = TextContent(type="text", text="a")


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (ImageContent, IMAGE),
        (list[ContentBlock], [TEXT, IMAGE]),
        (str | ImageContent, "a"),
        (tuple[Strict, ImageContent], (Strict(size=1), IMAGE)),
        (list[AudioContent] | None, None),
    ],
)
def test_image_is_sent_once(annotation, value):
    server, steps = create_value_server(create_constant(annotation, value)), [None, create_call("tool")]
    listing, result = run_in_process(server, steps)
    assert (get_output_schemas(listing)["tool"], result.get("structuredContent"), result["isError"]) == (
        None,
        None,
        False,
    )
    mcp_shim.uninstall()
    unpatched_listing, unpatched = run_in_process(server, steps)
    assert result["content"] == unpatched["content"]
    assert bool(get_output_schemas(unpatched_listing)["tool"]) == (SDK < (2, 1))


def test_image_stays_structured_if_that_is_requested():
    server = Server(log_level="CRITICAL")
    add_tool(server, "inside", create_model("Card", picture=(ImageContent, ...)), {"picture": IMAGE})

    @server.tool(structured_output=True)
    def asked() -> ImageContent:
        return IMAGE

    listing, *results = run_in_process(server, [None, create_call("asked"), create_call("inside")])
    assert all(get_output_schemas(listing).values())
    assert all("aGk=" in str(result["structuredContent"]) for result in results)


def test_image_beside_a_guarded_model_stays_an_image():
    [result] = run_in_process(
        create_value_server(create_constant(Strict | list[Any], ["caption", IMAGE])), [create_call("tool")]
    )
    assert [block["type"] for block in result["content"]] == ["text", "image"]


@pytest.mark.parametrize(
    ("helper", "name", "media_type"),
    [
        ("Image", "jpg", "image/jpeg"),
        ("Image", "JPG", "image/jpeg"),
        ("Image", "svg+xml", "image/svg+xml"),
        ("Audio", "mp3", "audio/mpeg"),
        ("Audio", "m4a", "audio/mp4"),
        ("Audio", "wav", "audio/wav"),
    ],
)
def test_format_becomes_a_media_type(helper, name, media_type):
    cls = getattr(server_package, helper)
    server = create_value_server(create_constant(cls, cls(data=b"1", format=name)))
    assert run_in_process(server, [create_call("tool")])[0]["content"][0]["mimeType"] == media_type
    mcp_shim.uninstall()
    unpatched = run_in_process(server, [create_call("tool")])[0]["content"][0]["mimeType"]
    assert unpatched == (media_type if SDK >= (2, 4) else f"{helper}/{name}".lower())


@pytest.mark.parametrize(
    "annotation",
    [Image | None, Optional[Image], list[str | Image], Annotated[Sequence[Image], "a"], tuple[Strict, Image]],  # noqa: UP045
)
def test_type_that_contains_a_helper_registers_without_a_schema(annotation):
    factory = create_constant(annotation, ["caption", Image(data=b"1")])
    listing, result = run_in_process(create_value_server(factory), [None, create_call("tool")])
    assert (get_output_schemas(listing)["tool"], result.get("structuredContent")) == (None, None)
    assert [block["type"] for block in result["content"]] == ["text", "image"]
    mcp_shim.uninstall()
    if SDK < (2, 1):
        with pytest.raises(PydanticSchemaGenerationError):
            create_value_server(factory)


def test_other_types_without_a_schema_still_stop_registration():
    def asked() -> Image | None: ...

    with pytest.raises(PydanticSchemaGenerationError):
        Server().add_tool(asked, structured_output=True)
    with pytest.raises(PydanticSchemaGenerationError):
        create_value_server(create_constant(list[type("Unknown", (), {})], []))
