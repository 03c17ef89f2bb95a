"""The `mcp-stubs` command, which fits the stubs to the installed SDK release."""
