from ..notation import also, positional

__modules__ = ["mcp.client.session", "mcp.shared.session", "mcp.shared.dispatcher"]

@also("SamplingFnT", "ListRootsFnT", "LoggingFnT", "MessageHandlerFnT", "ProgressFnT")
class ElicitationFnT:
    @positional
    async def __call__(self):
        """Callbacks are called by position, so their parameters may have any names."""
