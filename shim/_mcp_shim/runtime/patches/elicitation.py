"""Renders an optional, `Literal` or enum field of an elicitation form as the SDK does from 2.4."""

import inspect
from typing import Any

from pydantic import BaseModel

from _mcp_shim.compat import features, symbols
from _mcp_shim.runtime.monkeypatch import NOT_NEEDED, Function, Patch, create_wrapper_patch
from _mcp_shim.schema.forms import render_form_fields, replace_form_fields
from _mcp_shim.schema.traversal import Schema


def create_patch() -> Patch:
    if features.RENDERS_ENUM_FORMS:
        return NOT_NEEDED
    name, modules = symbols.get_form_renderers()
    hook = _elicit_form if inspect.iscoroutinefunction(getattr(modules[0], name)) else _render_form
    return Patch([create_wrapper_patch(module, name, hook) for module in modules])


class _FormProxy:
    """Replaces a form's model. It has the corrected schema, and leaves only the other fields for the SDK to check."""

    def __init__(self, model: type[BaseModel], schema: Schema) -> None:
        valid_fields = render_form_fields(schema, allows_arrays=features.HAS_MULTI_SELECT_FORMS)
        fields = model.model_fields.items()
        self.model_fields = {
            name: field for name, field in fields if str(field.validation_alias or name) not in valid_fields
        }
        self.model_validate = model.model_validate
        self._schema = replace_form_fields(schema, valid_fields)

    def model_json_schema(self, **_options: object) -> Schema:
        return self._schema


def _create_proxy(model: Any) -> object:
    """Return a proxy of `model`, or `model` itself if it has a defect, which the SDK then reports."""
    try:
        return _FormProxy(model, model.model_json_schema())
    except Exception:  # noqa: BLE001  # schema generation runs user-defined code
        return model


async def _elicit_form(
    original: Function, session: object, message: str, schema: Any, related_request_id: object = None
) -> object:
    """The hook on 1.x, where one function renders the form and sends it."""
    return await original(session, message, _create_proxy(schema), related_request_id)


def _render_form(original: Function, schema: Any) -> object:
    """The hook on 2.x, which raises `TypeError` for the forms that it cannot render."""
    try:
        return original(schema)
    except TypeError:
        return original(_create_proxy(schema))
