# sdk: <2
# needs: fit
from typing import assert_type

from mcp import ClientSession, ServerSession, types as t
from pydantic import AnyUrl

assert_type(t.Resource(uri="a://b", name="c", _meta={}).uri, AnyUrl)  # corrects: *.__init__(AnyHttpUrl)
t.ResourceLink(type="resource_link", uri="a://b", name="c")
t.ResourceContents(uri="a://b")
t.TextResourceContents(uri="a://b", text="")
t.BlobResourceContents(uri="a://b", blob="")
t.ReadResourceRequestParams(uri="a://b")
t.SubscribeRequestParams(uri="a://b")
t.UnsubscribeRequestParams(uri="a://b")
t.ResourceUpdatedNotificationParams(uri="a://b")
t.Resource(uri=AnyUrl("a://b"), name="c", size="1", custom=1)  # only mypy pyright zuban reject
tool = t.Tool(name="a", inputSchema={}, annotations={"title": "A"})  # corrects: *.__init__(ToolAnnotations)
assert tool.annotations == t.ToolAnnotations(title="A")


class Relaying(ServerSession):
    async def send_resource_updated(self, uri: AnyUrl) -> None: ...


class Caching(ClientSession):
    async def subscribe_resource(self, uri: AnyUrl) -> t.EmptyResult:  # only ty pyrefly reject
        return await super().subscribe_resource(uri)


async def mistakes(client: ClientSession, session: ServerSession) -> None:
    await session.send_resource_updated(1)  # error
    await session.send_resource_updated(b"a://b")  # error
    await client.read_resource(1)  # error
    t.Resource(uri="a://b", name="c", meta={})  # error: mypy pyright zuban
    t.Tool(name="a", inputSchema={}, meta={})  # error: mypy pyright zuban
