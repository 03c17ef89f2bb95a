"""The classes of the installed SDK, under the same names on every release."""

import importlib
from importlib.metadata import version

import mcp.server

SDK = tuple(map(int, version("mcp").split(".")[:2]))
Server = mcp.server.FastMCP if SDK < (2, 0) else mcp.server.MCPServer
SERVER_PACKAGE = Server.__module__.removesuffix(".server")
server_package = importlib.import_module(SERVER_PACKAGE)
Context, Image = server_package.Context, server_package.Image
