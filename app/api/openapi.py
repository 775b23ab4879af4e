"""The OpenAPI document. `python -m app.main` prints it, with no server."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter
from starlette.types import ASGIApp

from app.api.cors import OtherOrigins
from app.api.examples.document import add_examples
from app.api.problems import Problem, refusals
from engine.core.record import Json, Record

_BY_SEAT: list[Json] = [{"SeatToken": []}]
_GAME = {"name": "game", "in": "path", "required": True, "schema": {"type": "string"}}
_GUISE = {
    "name": "as",
    "in": "query",
    "required": False,
    "schema": {"type": "string"},
    "description": "The GM sees and acts as `faction:ID`, or as `public`.",
}
_BYTES = {"type": "string", "format": "binary"}


class Api(FastAPI):
    def __init__(
        self,
        request_bodies: Sequence[type],
        websockets: Json,
        stream_schemas: Callable[[Json], Json],
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self._extras = request_bodies, websockets, stream_schemas

    def build_middleware_stack(self) -> ASGIApp:
        # Outside the handler of crashes, so that another origin can read a 500 too.
        return OtherOrigins(super().build_middleware_stack())

    def openapi(self) -> Json:
        if not self.openapi_schema:
            self.openapi_schema = _completed(super().openapi(), *self._extras)
        return self.openapi_schema


def _completed(
    document: Json,
    request_bodies: Sequence[type],
    websockets: Json,
    stream_schemas: Callable[[Json], Json],
) -> Json:
    schemas = document["components"]["schemas"]
    for body in (Problem, *request_bodies):
        schema = TypeAdapter(body).json_schema(
            ref_template="#/components/schemas/{model}",
            mode="serialization" if body is Problem else "validation",
        )
        schemas |= schema.pop("$defs", {}) | {body.__name__: schema}
    describe_fields(schemas)
    schemas |= stream_schemas(schemas["Page"])
    document["x-websockets"] = websockets
    for name, schema in schemas.items():
        schema["title"] = name  # Generators name classes by title, so no two may share one.
    for operations in document["paths"].values():
        for operation in operations.values():
            _add_guards_parameters(operation)
            _add_guards_refusals(operation)
            _type_files(operation)
            _drop_nulls(operation)
            add_examples(operation)
    return document


def _add_guards_parameters(operation: Json) -> None:
    """`SeatRoute` reads these itself, before FastAPI reads the route's own."""
    if operation.get("security") != _BY_SEAT:
        return
    own = [it for it in operation.get("parameters", ()) if it["name"] != "game"]
    operation["parameters"] = [dict(_GAME), *own, dict(_GUISE)]


def _add_guards_refusals(operation: Json) -> None:
    """What a route's class refuses before the route runs. `?as=` brings 403 and 404."""
    if "security" not in operation:
        return
    statuses = [401, 503]
    if operation["security"] == _BY_SEAT:
        statuses += [403, 404, 422, 429]
    if "requestBody" in operation:
        statuses += [413, 422]
    added = {str(status): response for status, response in refusals(*statuses).items()}
    operation["responses"] = dict(sorted((added | operation["responses"]).items()))


def _type_files(operation: Json) -> None:
    for response in operation["responses"].values():
        for media_type, content in response.get("content", {}).items():
            text = media_type.startswith("text/")
            content.setdefault("schema", {"type": "string"} if text else _BYTES)


def _drop_nulls(operation: Json) -> None:
    """A parameter can be left out, but a URL has no way to say null."""
    for parameter in operation.get("parameters", ()):
        match parameter["schema"]:
            case {"anyOf": [given, {"type": "null"}]}:
                parameter["schema"] = given


def describe_fields(schemas: Json) -> None:
    """From the strings under them. Pydantic can do this too, but at seconds to each start-up."""
    records = {kind.__name__: kind for kind in _kinds(Record)}
    for schema in schemas.values():
        kind = records.get(schema.get("title"))
        for base in kind.__mro__[:-1] if kind else ():
            for name, text in _field_notes(base.__module__).get(base.__name__, {}).items():
                schema["properties"].get(name, {}).setdefault("description", text)


def _kinds(base: type[Record]) -> Iterator[type[Record]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)


@cache
def _field_notes(module: str) -> dict[str, dict[str, str]]:
    """By class, and then by field."""
    notes: dict[str, dict[str, str]] = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        for pair in pairwise(node.body) if isinstance(node, ast.ClassDef) else ():
            match node, pair:
                case ast.ClassDef(name), (
                    ast.AnnAssign(ast.Name(field)),
                    ast.Expr(ast.Constant(text)),
                ):
                    notes.setdefault(name, {})[field] = inspect.cleandoc(str(text))
    return notes
