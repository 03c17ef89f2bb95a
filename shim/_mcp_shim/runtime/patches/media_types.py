"""Corrects the media types of `Image` and `Audio`."""

from _mcp_shim.compat import features, symbols
from _mcp_shim.runtime.monkeypatch import NOT_NEEDED, Function, Patch, create_wrapper_patch

# The SDK builds a media type from the name of the format, and for these formats the result is not a registered one.
_MEDIA_TYPES = {"image/jpg": "image/jpeg", "audio/mp3": "audio/mpeg", "audio/m4a": "audio/mp4"}


def create_patch() -> Patch:
    if features.NORMALIZES_MEDIA_TYPES:
        return NOT_NEEDED
    return Patch(
        [
            create_wrapper_patch(cls, f"to_{cls.__name__.lower()}_content", _create_block)
            for cls in symbols.MEDIA_HELPERS
        ]
    )


def _create_block(original: Function, helper: object) -> object:
    block = original(helper)
    if media_type := _MEDIA_TYPES.get(getattr(block, symbols.MEDIA_TYPE_ATTRIBUTE)):
        setattr(block, symbols.MEDIA_TYPE_ATTRIBUTE, media_type)
    return block
