# sdk: any
# needs: fit
from typing import assert_type

from mcp.server.auth.settings import AuthSettings
from mcp.types import Root
from pydantic import AnyHttpUrl, FileUrl

ISSUER = "https://example.org/"
auth = AuthSettings(issuer_url=ISSUER, resource_server_url=None)  # corrects: *.__init__(AnyHttpUrl)
assert str(auth.issuer_url) == ISSUER
assert_type(Root(uri="file:///a").name, str | None)
assert Root(uri=FileUrl("file:///a")) == Root(uri="file:///a")


def attributes_stay_urls(root: Root) -> None:
    assert_type(auth.issuer_url, AnyHttpUrl)
    assert_type(root.uri, FileUrl)


def mistakes() -> None:
    AuthSettings(issuer_url=1, resource_server_url=None)  # error: mypy pyright zuban
    Root()  # error: mypy pyright ty zuban
