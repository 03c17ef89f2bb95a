"""The table of patches. Its names are the keys of `status()`, and so are public.

The imports are lazy, so that this module loads with any SDK. An import that fails does so when its patch is created.
"""

from collections.abc import Callable

from _mcp_shim.runtime.monkeypatch import Patch
lazy from _mcp_shim.runtime.patches import (
    aliased_context,
    aliased_resolvers,
    context_defaults,
    elicitation,
    fast_generation,
    fast_serialization,
    fast_validation,
    fastmcp,
    inputs,
    listing,
    live_context,
    media_types,
    output_schemas,
    results,
)

type PatchGroup = dict[str, Callable[[], Patch]]  # its patches are applied together, or not at all


def create_patch_groups(on_server_created: Callable[[], None]) -> list[PatchGroup]:
    """Return the groups in order. If the first is unsupported, no other is tried.

    `on_server_created` is called for each new server until fastmcp has been imported.
    """
    # Each lambda delays a lazy import.
    return [
        {
            "output-schemas": lambda: output_schemas.create_patch(),
            "results": lambda: results.create_patch(),
            "listing": lambda: listing.create_patch(),
            "root-wrapping": lambda: results.create_root_wrapping_patch(),
            "fast-validation": lambda: fast_validation.create_patch(),
            "context-defaults": lambda: context_defaults.create_patch(),
        },
        {"fastmcp": lambda: fastmcp.create_patch(on_server_created)},
        {"inputs": lambda: inputs.create_patch()},
        {"aliased-context": lambda: aliased_context.create_patch()},
        {"live-context": lambda: live_context.create_patch()},
        {"media-types": lambda: media_types.create_patch()},
        {"aliased-resolvers": lambda: aliased_resolvers.create_patch()},
        {"elicitation": lambda: elicitation.create_patch()},
        {"fast-generation": lambda: fast_generation.create_patch()},
        {"fast-serialization": lambda: fast_serialization.create_patch()},
    ]
