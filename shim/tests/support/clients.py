"""Real clients behind one interface. A step is None, to list the tools, or the parameters of a call.

For the Python client, a step may also be a tuple of another method's name and its arguments.
"""

import json
import os
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import mcp

from support.sdk import SDK

CLIENTS = ["ts1", "ts2-legacy", "python-legacy"] + (["ts2-modern", "python-modern"] if SDK >= (2, 0) else [])
PYTHON_CLIENTS = [client for client in CLIENTS if client.startswith("python")]


def create_call(name, /, **arguments):
    return {"name": name, "arguments": arguments}


def run_over_stdio(client, command, steps):
    command = list(map(str, command))
    if client.startswith("ts"):
        node = ["node", Path(__file__).with_name("client.mjs"), client, json.dumps(steps), *command]
        return json.loads(subprocess.run(node, stdout=subprocess.PIPE, check=True, timeout=90).stdout)
    parameters = mcp.StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))
    return anyio.run(_run_steps, _open_stdio_session(client, parameters), steps)


def run_in_process(server, steps, client="python-legacy"):
    if SDK >= (2, 0):
        return anyio.run(_run_steps, _create_client(client, server), steps)
    from mcp.shared.memory import create_connected_server_and_client_session as connected

    return anyio.run(_run_steps, connected(getattr(server, "_mcp_server", server)), steps)


def get_output_schemas(listing):
    return {tool["name"]: tool.get("outputSchema") for tool in listing["tools"]}


def _create_client(client, server):
    return mcp.Client(server, mode="legacy") if client.endswith("legacy") else mcp.Client(server)


@asynccontextmanager
async def _open_stdio_session(client, parameters):
    with Path(os.devnull).open("w") as null_device:
        transport = mcp.stdio_client(parameters, errlog=null_device)
        if SDK >= (2, 0):
            async with _create_client(client, transport) as session:
                yield session
        else:
            async with transport as streams, mcp.ClientSession(*streams) as session:
                await session.initialize()
                yield session


async def _run_steps(connection, steps):
    async with connection as session:
        return [await _run_step(session, step) for step in steps]


def _send_request(session, step):
    if isinstance(step, tuple):
        return getattr(session, step[0])(*step[1:])
    return session.call_tool(**step) if step else session.list_tools()


async def _run_step(session, step):
    try:
        with anyio.fail_after(20):
            result = await _send_request(session, step)
    except Exception as error:
        return {"thrown": str(error)}
    return result.model_dump(mode="json", by_alias=True, exclude_unset=True)
