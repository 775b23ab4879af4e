"""Converts a draft's JSON to and from its stored parts. All pure, so a worker may run it."""

import json
from dataclasses import fields

from app.core.limits import TOO_DEEP, is_too_deep
from app.drafts.filling import filled
from app.drafts.queries import Part, Parts
from app.drafts.schemas import DraftChanges, NewDraft
from app.imports.core.json_files import parse_json_object, value_at
from app.scenarios.files import scenario_document
from engine.core.record import Json, load_or_refuse
from engine.core.refusal import Malformed
from engine.scenario.schema import Scenario

PART_NAMES = tuple(field.name for field in fields(Scenario))
_LONGEST_LISTED_NAME = 80


def _check_name(name: str) -> None:
    if name not in PART_NAMES:
        detail = f"A scenario has no {name[:40]!r}. Its parts are {', '.join(PART_NAMES)}."
        raise Malformed("malformed", detail)


def _to_part(name: str, value: object) -> Part:
    _check_name(name)
    try:
        content = json.dumps(value, separators=(",", ":"), allow_nan=False)
    except ValueError as error:
        raise Malformed("malformed", f"A number in {name} is not finite.") from error
    if is_too_deep(f"[[{content}]]".encode()):  # A request nests a part two levels down.
        raise Malformed("malformed", TOO_DEEP)
    if name == "name":
        text = value[:_LONGEST_LISTED_NAME] if isinstance(value, str) else ""
        # Half a surrogate pair cannot be written as UTF-8.
        return Part(content, json.dumps(text.encode(errors="replace").decode()))
    return Part(content, json.dumps(len(value) if isinstance(value, dict) else 0))


def _to_parts(scenario: Json) -> Parts:
    return {name: _to_part(name, value) for name, value in scenario.items()}


def parts_of_body(body: bytes) -> Parts:
    return _to_parts(load_or_refuse(NewDraft, parse_json_object(body, "a draft")).scenario)


def parts_of_file(file: bytes) -> Parts:
    document = scenario_document(file)
    if not isinstance(document, dict):
        raise Malformed("malformed", "That is JSON, but not a scenario.")
    return _to_parts(document)


def _changes(body: bytes) -> DraftChanges:
    return load_or_refuse(DraftChanges, parse_json_object(body, "a draft's changes"))


def scope_of_changes(body: bytes) -> tuple[str, set[str]]:
    """The revision that the changes build on, and the names of the parts that they touch."""
    changes = _changes(body)
    names = {path[0] for path in (*changes.remove, *(change.path for change in changes.set))}
    for name in sorted(names):
        _check_name(name)
    return changes.revision, names


def changed_parts(contents: dict[str, str], body: bytes) -> Parts:
    """Apply the changes in `body` to `contents`, the stored JSON of the parts that they touch."""
    changes = _changes(body)
    scenario = {name: json.loads(content) for name, content in contents.items()}
    for *outer, key in changes.remove:
        if isinstance(holder := value_at(scenario, *outer), dict):
            holder.pop(key, None)
    for change in changes.set:
        _object_at(scenario, change.path[:-1])[change.path[-1]] = change.value
    return dict.fromkeys(contents) | _to_parts(scenario)


def _object_at(scenario: Json, path: tuple[str, ...]) -> Json:
    """The object at `path`, creating any objects that are missing on the way."""
    holder = scenario
    for step in path:
        holder = holder.setdefault(step, {})
        if not isinstance(holder, dict):
            raise Malformed("malformed", f"A path leads into {step[:40]!r}, which is no object.")
    return holder


def join_json(contents: dict[str, str]) -> str:
    """Build a JSON object from its fields' JSON. For 20 MB this takes 25 ms, and parsing 70 ms."""
    return "{" + ",".join(f'"{name}":{content}' for name, content in contents.items()) + "}"


def filled_parts(contents: dict[str, str]) -> str:
    """The JSON of the parts that filling in the defaults changes."""
    given = json.loads(join_json(contents))
    whole = filled(given)
    return json.dumps({name: part for name, part in whole.items() if part != given.get(name)})
