# What checkers infer from the SDK's source and the generator cannot. Without these, a stub is less precise.

import sys
from typing import TypeAlias

from anyio.abc import Process, TaskGroup
from mcp.os.win32.utilities import FallbackProcess

from ..notation import Was

__restores_inferred_types__ = True
__modules__ = ["mcp.client.stdio", "mcp.server.session", "mcp.shared.session"]

if sys.platform == "win32":
    _StartedProcess: TypeAlias = Process | FallbackProcess
else:
    _StartedProcess: TypeAlias = Process

async def _create_platform_compatible_process() -> Was[..., _StartedProcess]:
    """Keeps the type that checkers infer from the source."""

class BaseSession:
    _task_group: Was[..., TaskGroup]
    """Keeps the type that checkers infer from the source."""

class ServerSession:
    _initialization_state: Was[..., InitializationState]
    """Keeps the type that checkers infer from the source."""

    _incoming_message_stream_writer: Was[..., MemoryObjectSendStream[ServerRequestResponder]]
    """Keeps the type that checkers infer from the source."""

    _incoming_message_stream_reader: Was[..., MemoryObjectReceiveStream[ServerRequestResponder]]
    """Keeps the type that checkers infer from the source."""
