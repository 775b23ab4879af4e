"""The OpenAPI document. `python -m app.openapi` prints it, with no server."""

import ast
import inspect
import json
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from fastapi import FastAPI
from pydantic import TypeAdapter

from app.problems import Problem
from engine.record import Json, Record


class Api(FastAPI):
    def openapi(self) -> Json:
        if not self.openapi_schema:
            schemas = super().openapi()["components"]["schemas"]
            schemas["Problem"] = TypeAdapter(Problem).json_schema(mode="serialization")
            describe_fields(schemas)
        return super().openapi()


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


if __name__ == "__main__":
    from app.server import create_api

    print(json.dumps(create_api().openapi()))
