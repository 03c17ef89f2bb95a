# sdk: >=1.23,<2
# needs: fit
# pyright: reportDeprecated=false
from typing import Any

import anyio
from mcp import ClientSession, McpError, ServerSession, types as t
from mcp.client.experimental import task_handlers as h
from mcp.server import Server
from mcp.server.websocket import websocket_server
from mcp.shared.memory import create_client_server_memory_streams
from mcp.types import ErrorData
from starlette.types import Receive, Scope, Send


async def two(a: object, b: object) -> ErrorData:
    return ErrorData(code=1, message="mine")


async def three(a: object, b: object, c: object) -> ErrorData:
    return ErrorData(code=1, message="mine")


get: h.GetTaskHandlerFnT = two  # corrects: GetTaskHandlerFnT.__call__
result: h.GetTaskResultHandlerFnT = two  # corrects: GetTaskResultHandlerFnT.__call__
listing: h.ListTasksHandlerFnT = two  # corrects: ListTasksHandlerFnT.__call__
cancel: h.CancelTaskHandlerFnT = two  # corrects: CancelTaskHandlerFnT.__call__
sampling: h.TaskAugmentedSamplingFnT = three  # corrects: TaskAugmentedSamplingFnT.__call__
elicitation: h.TaskAugmentedElicitationFnT = three  # corrects: TaskAugmentedElicitationFnT.__call__


async def main() -> None:
    handlers = h.ExperimentalTaskHandlers(get, result, listing, cancel, sampling, elicitation)
    task: dict[str, Any] = {
        "taskId": "a",
        "task": {},
        "messages": [],
        "maxTokens": 1,
        "message": "",
        "requestedSchema": {},
    }
    methods = "tasks/get tasks/result tasks/list tasks/cancel sampling/createMessage elicitation/create".split()
    answers: list[str] = []
    async with (
        create_client_server_memory_streams() as (near, far),
        ServerSession(*far, Server("cases").create_initialization_options()) as server,
        ClientSession(*near, experimental_task_handlers=handlers),
    ):
        for method in methods:
            try:
                await server.send_request(t.ServerRequest.model_validate({"method": method, "params": task}), t.Result)
            except McpError as error:
                answers.append(str(error))
    assert answers == ["mine"] * 6


async def mistakes(scope: Scope, receive: Receive, send: Send) -> None:
    async with websocket_server(scope, receive, send) as (_, write):
        await write.send("text")  # error  # corrects: websocket_server


anyio.run(main)
