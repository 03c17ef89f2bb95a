"""Runs case files and checks values against their types: `run_case.py FILE...`. Prints the executed lines as JSON.

`assert_type` checks its value, and each call of a case's function checks the arguments against their annotations.
"""

import ast
import json
import runpy
import sys
import threading
import typing
from annotationlib import Format, ForwardRef
from pathlib import Path
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import typing_extensions


def has_type(value, annotation):
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is Any or annotation is None:
        return annotation is Any or value is None
    if origin is Annotated:
        return has_type(value, arguments[0])
    if origin is Literal:
        return value in arguments
    if origin is Union:
        return any(has_type(value, argument) for argument in arguments)
    if typing_extensions.is_typeddict(annotation):
        return isinstance(value, dict)
    generic = getattr(annotation, "__pydantic_generic_metadata__", {}).get("origin")
    if not isinstance(value, origin or generic or annotation):
        return False
    if origin is list:
        return all(has_type(item, arguments[0]) for item in value)
    if origin is dict:
        return all(has_type(key, arguments[0]) and has_type(item, arguments[1]) for key, item in value.items())
    return origin is not tuple or (len(value) == len(arguments) and all(map(has_type, value, arguments, strict=True)))


def assert_type(value, annotation, /):
    assert has_type(value, annotation), f"{value!r} is not {annotation}"
    return value


def trace_frame(frame, event, _):
    path = frame.f_code.co_filename
    if path not in functions:
        return None
    executed[Path(path).name].add(frame.f_lineno)
    if event == "call" and (function := functions[path].get(frame.f_code.co_name)):
        executed[Path(path).name].add(function.name)
        for parameter in function.args.args:
            if parameter.annotation and parameter.arg in frame.f_locals:
                annotation = ForwardRef(ast.unparse(parameter.annotation))  # it stays one if only checkers know it
                annotation = annotation.evaluate(globals=frame.f_globals, format=Format.FORWARDREF)
                if not (isinstance(annotation, ForwardRef) or has_type(frame.f_locals[parameter.arg], annotation)):
                    violations.append(f"{function.name} was given {frame.f_locals[parameter.arg]!r} for {annotation}")
    return trace_frame


def parse_functions(path):
    body = ast.parse(Path(path).read_text()).body
    return {
        statement.name: statement for statement in body if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef)
    }


functions = {path: parse_functions(path) for path in sys.argv[1:]}
executed = {Path(path).name: set() for path in functions}
violations = []
typing.assert_type = assert_type
threading.settrace(trace_frame)
sys.settrace(trace_frame)
for path in functions:
    runpy.run_path(path)
assert not violations, violations
print(json.dumps({name: list(parts) for name, parts in executed.items()}))
