"""Python runs this at start-up in each process under `mcp-shim`. A tool may start any Python, so it runs on 2.7."""

import os
import sys

_DIRECTORY = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != _DIRECTORY]

if sys.hexversion >= 0x030A0000:
    from importlib.util import module_from_spec, spec_from_file_location

    _spec = spec_from_file_location("_mcp_shim_sdk_import_hook", os.path.join(_DIRECTORY, "sdk_import_hook.py"))
    if _spec and _spec.loader:
        _spec.loader.exec_module(module_from_spec(_spec))

# Run the environment's own `sitecustomize`, if it has one.
_this_module = sys.modules.pop("sitecustomize")
try:
    __import__("sitecustomize")
except ImportError as error:
    sys.modules["sitecustomize"] = _this_module
    if "sitecustomize" not in str(error):
        raise
