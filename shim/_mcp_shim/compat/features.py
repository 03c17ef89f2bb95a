"""What the installed SDK release does. Other packages read these flags, and never the version.

Each flag follows from the version number, and never from whether a private name exists, because a missing name may
have been renamed. `verify_sdk` therefore requires each private name that the shim uses.
"""

from importlib import metadata as distributions

from _mcp_shim.compat import symbols
from _mcp_shim.compat.protocols import Metadata
from _mcp_shim.versions import parse_version


def _get_declared_version() -> tuple[int, ...]:
    try:
        return parse_version(distributions.version("mcp"))
    except distributions.PackageNotFoundError:  # in a frozen build
        return ()


def _infer_minimum_version() -> tuple[int, ...]:
    """Return the oldest 2.x version that has the installed SDK's public names."""
    if hasattr(symbols.conversion_module, "UntitledJsonSchema"):
        return 2, 4
    if symbols.Context.__pydantic_decorators__.model_validators:
        return 2, 3
    return (2, 1) if hasattr(symbols.exceptions_module, "UnexpectedToolError") else (2, 0)


def _get_version() -> tuple[int, ...]:
    if symbols.IS_V1:
        return parse_version(symbols.server_package.__version__)
    return max(_get_declared_version(), _infer_minimum_version())


_VERSION = _get_version()

VALIDATES_WITH_JSONSCHEMA = symbols.IS_V1
WRAPS_MESSAGES_IN_A_MODEL = symbols.IS_V1
HAS_MODERN_SESSIONS = not symbols.IS_V1  # of protocol 2026-07-28, where structured content need not be an object
HAS_CONTEXT_DEFAULTS = not symbols.IS_V1
HAS_RESOLVERS = not symbols.IS_V1
HAS_MULTI_SELECT_FORMS = _VERSION >= (1, 23)
INLINES_ROOT_REFERENCE = (1, 29, 1) <= _VERSION < (2,) or _VERSION >= (2, 1)
HIDES_ERROR_DETAILS = _VERSION >= (2, 1)
SENDS_MEDIA_ONCE = _VERSION >= (2, 1)
USES_TYPE_ADAPTERS = _VERSION >= (2, 1)
COPIES_GENERIC_CONTEXTS = _VERSION < (2, 3)
WRAPS_NON_OBJECT_ROOTS = _VERSION >= (2, 4)
PASSES_ALIASES_BY_NAME = _VERSION >= (2, 4)
NORMALIZES_MEDIA_TYPES = _VERSION >= (2, 4)
RENDERS_ENUM_FORMS = _VERSION >= (2, 4)
SENDS_TEXT_FOR_EMPTY_LISTS = _VERSION >= (2, 4)
OMITS_TITLES = _VERSION >= (2, 4)

CALL_METHOD_NAME = "call_fn" if _VERSION >= (2, 1) else "call_fn_with_arg_validation"


def verify_sdk() -> None:
    """Raise if the SDK lacks a name that the shim uses during a request, when it is too late to skip the patch."""
    if not Metadata.__annotations__.keys() <= symbols.FuncMetadata.model_fields.keys():
        raise TypeError("FuncMetadata lacks an expected field")
    required: list[tuple[object, str]] = [
        (symbols.tools_module.Tool, "output_schema"),
        (symbols.Context, "request_context"),
        (symbols.conversion_module, "_convert_to_content"),
    ]
    if USES_TYPE_ADAPTERS:
        required.append((symbols.FuncMetadata, "_output_adapter"))
    if INLINES_ROOT_REFERENCE:
        required.append((symbols.conversion_module, "_inline_root_ref"))
    if symbols.IS_V1:
        required.append((symbols.lowlevel_module.Server("mcp_shim"), "_tool_cache"))
    for owner, name in required:
        getattr(owner, name)
