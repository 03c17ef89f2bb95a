"""Prints as JSON the public names of modules, and every module of the SDK: `module_names.py MODULE...`."""

import importlib
import json
import sys
from pathlib import Path


def list_public_names(module):
    return [name for name in dir(importlib.import_module(module)) if name.isidentifier() and not name.startswith("_")]


def list_modules(package):
    directory = Path(importlib.import_module(package).__file__).parent
    paths = (path.relative_to(directory.parent).with_suffix("") for path in directory.rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


packages = {name.partition(".")[0] for name in sys.argv[1:]}
modules = sorted(module for package in packages for module in list_modules(package))
print(json.dumps([{name: list_public_names(name) for name in sys.argv[1:]}, modules]))
