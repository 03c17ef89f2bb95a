"""The rules for the handshake, and for the lines that carry a listing."""

from collections.abc import Iterator

from _mcp_shim.cli.check.models import Diagnostic, Listing, Session
from _mcp_shim.cli.check.rules import catalog
from _mcp_shim.cli.check.rules.message_schemas import DISCOVER_SCHEMA, INITIALIZE_SCHEMA
from _mcp_shim.cli.check.rules.messages import check_message

# The defaults of the TypeScript clients.
_CLIENT_MAX_PAGE_COUNT = 64
_CLIENT_MAX_LINE_BYTES = 10 * 2**20

_TOOLS_CAPABILITY_PATH = ("capabilities", "tools")


def check_session(listing: Listing) -> Iterator[Diagnostic]:
    if listing.session:
        yield from _check_handshake(listing.session, is_modern=listing.is_modern)
    if listing.session and listing.session.stray_line is not None:
        yield catalog.STRAY_STDOUT.create(line=repr(listing.session.stray_line))
    if listing.max_line_bytes > _CLIENT_MAX_LINE_BYTES:
        yield catalog.LINE_TOO_LONG.create()
    if len(listing.pages) > _CLIENT_MAX_PAGE_COUNT:
        yield catalog.TOO_MANY_PAGES.create(count=len(listing.pages))


def _check_handshake(session: Session, *, is_modern: bool) -> Iterator[Diagnostic]:
    method, schema = ("server/discover", DISCOVER_SCHEMA) if is_modern else ("initialize", INITIALIZE_SCHEMA)
    diagnostics = dict(check_message(session.handshake, schema))
    if _TOOLS_CAPABILITY_PATH in diagnostics and "tools" not in session.handshake["capabilities"]:
        diagnostics[_TOOLS_CAPABILITY_PATH] = catalog.MISSING_CAPABILITY.create()
    is_parsable = all(diagnostic.rule_id == catalog.MISSING_CAPABILITY.id for diagnostic in diagnostics.values())
    if session.has_legacy_fallback and not is_parsable:
        return  # a client that cannot parse this result continues in the legacy era
    for diagnostic in diagnostics.values():
        yield diagnostic._replace(message=f"in the result of `{method}`, {diagnostic.message}")
