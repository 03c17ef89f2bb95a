"""`Resolve` behind a `type` alias, on SDK 2.x."""

from typing import Annotated

import pytest
from pydantic import Field

import mcp_shim
from support.clients import PYTHON_CLIENTS, create_call, run_in_process
from support.sdk import SDK, Server

if SDK < (2, 0):
    pytest.skip("1.x has no resolvers", allow_module_level=True)

from mcp.server.elicitation import ElicitationResult
from mcp.server.mcpserver import Context, Resolve

type RequestContext = Context


def get_user(ctx: RequestContext):
    return "ada" if isinstance(ctx, Context) else "no context"


def get_owner(user: CurrentUser):
    return user


type CurrentUser = Annotated[str, Resolve(get_user)]
type Injected[T] = Annotated[T, Resolve(get_user)]
type Owner = Annotated[str, Resolve(get_owner)]
type Chained = Injected[str]
type Outcome = Annotated[ElicitationResult[str], Resolve(get_user)]


def create_server(annotation):
    def whoami(user: annotation) -> str:
        return getattr(user, "data", user)

    server = Server(log_level="CRITICAL")
    server.add_tool(whoami)
    return server


@pytest.mark.parametrize("client", PYTHON_CLIENTS)
@pytest.mark.parametrize(
    "annotation",
    [CurrentUser, Injected[str], Chained, Owner, Annotated[CurrentUser, Field(title="User")], CurrentUser | None],
    ids=str,
)
def test_resolver_runs_and_client_cannot_set_the_parameter(annotation, client):
    steps = [None, create_call("whoami"), create_call("whoami", user="admin")]
    listing, *results = run_in_process(create_server(annotation), steps, client)
    assert listing["tools"][0]["inputSchema"]["properties"] == {}
    assert [result["structuredContent"] for result in results] == [{"result": "ada"}] * 2
    mcp_shim.uninstall()
    assert run_in_process(create_server(annotation), steps, client)[2]["structuredContent"] == {"result": "admin"}


def test_alias_can_ask_for_the_elicitation_result():
    server = create_server(Outcome)
    assert server._tool_manager.get_tool("whoami").resolved_params["user"][1] is True
    assert run_in_process(server, [create_call("whoami")])[0]["structuredContent"] == {"result": "ada"}


def test_tool_that_was_registered_before_the_import_gets_a_warning(caplog):
    mcp_shim.uninstall()
    server = create_server(CurrentUser)
    mcp_shim.install()
    run_in_process(server, [None, None])
    [warning] = [record.getMessage() for record in caplog.records if record.name == "mcp_shim"]
    assert warning.startswith("Tool 'whoami' takes user from the client")
