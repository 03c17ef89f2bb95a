"""The error that the `mcp-stubs` command reports without a traceback."""


class StubGenerationError(Exception):
    """An error that the user can correct. The message is one line."""
