"""Prints as JSON the type that mypy gives each name: `public_types.py MODULE...`."""

import json
import os
import re
import sys

from mypy import build, nodes
from mypy.modulefinder import BuildSource
from mypy.options import Options


def iter_symbol_types(table, prefix, module):
    for name, symbol in table.items():
        node = symbol.node
        is_special = name.startswith("__") and name not in ("__init__", "__call__", "__aenter__", "__aexit__")
        is_hidden = not (symbol.module_public or name.startswith("_")) or not name.isidentifier()
        if is_special or is_hidden or node is None or isinstance(node, nodes.MypyFile):
            continue
        if not node.fullname.startswith(f"{module}.") or getattr(node, "is_suppressed_import", False):
            continue
        if isinstance(node, nodes.TypeInfo):
            yield f"{prefix}{name}", f"class{[base.fullname for base in node.mro]}"
            yield from iter_symbol_types(node.names, f"{prefix}{name}.", module)
        else:
            yield f"{prefix}{name}", str(node.target if isinstance(node, nodes.TypeAlias) else symbol.type)


options = Options()
options.cache_dir, options.check_untyped_defs, options.python_executable = os.devnull, True, sys.executable
imports = "".join(f"import {module}\n" for module in sys.argv[1:])
files = build.build([BuildSource(None, "probe", imports)], options).files
types = {key: text for name in sys.argv[1:] for key, text in iter_symbol_types(files[name].names, f"{name}:", name)}
# Type variables print their number and default, which say nothing about precision.
print(
    json.dumps(
        {
            name: re.sub(r"`-?\d+| = (?:Any|[\w.]+(?:\[str, Any\])?)(?=[,\]) |]|$)", "", text)
            for name, text in types.items()
        }
    )
)
