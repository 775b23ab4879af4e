"""Checks real requests and answers against the OpenAPI document."""

from jsonschema import Draft202012Validator

GAME = "/api/games/{game}"


def faults(document, schema, value):
    validator = Draft202012Validator(schema | {"components": document["components"]})
    return [f"{it.json_path}: {it.message[:300]}" for it in validator.iter_errors(value)]


def undocumented(document, path, answer):
    operation = document["paths"][path][answer.request.method.lower()]
    content = operation["responses"][str(answer.status_code)]["content"]
    return faults(document, content[answer.headers["content-type"]]["schema"], answer.json())
