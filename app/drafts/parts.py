"""Between a draft's JSON and its stored parts. All of it is pure, so a worker may run it."""

import json
from dataclasses import fields

from app.core.limits import TOO_DEEP, is_too_deep
from app.drafts.filling import filled
from app.drafts.queries import Part, Parts
from app.drafts.schemas import DraftChanges, NewDraft
from app.imports.core.json_files import parsed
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


def _part(name: str, value: object) -> Part:
    _check_name(name)
    try:
        content = json.dumps(value, separators=(",", ":"), allow_nan=False)
    except ValueError as error:
        raise Malformed("malformed", f"A number in {name} is not finite.") from error
    if is_too_deep(f"[[{content}]]".encode()):  # As deep as it stands in a request.
        raise Malformed("malformed", TOO_DEEP)
    if name == "name":
        text = value[:_LONGEST_LISTED_NAME] if isinstance(value, str) else ""
        # Half a surrogate pair cannot be written as UTF-8.
        return Part(content, json.dumps(text.encode(errors="replace").decode()))
    return Part(content, json.dumps(len(value) if isinstance(value, dict) else 0))


def _parts(scenario: Json) -> Parts:
    return {name: _part(name, value) for name, value in scenario.items()}


def parts_of_body(body: bytes) -> Parts:
    return _parts(load_or_refuse(NewDraft, parsed(body, "a draft")).scenario)


def parts_of_file(file: bytes) -> Parts:
    document = scenario_document(file)
    if not isinstance(document, dict):
        raise Malformed("malformed", "That is JSON, but not a scenario.")
    return _parts(document)


def _changes(body: bytes) -> DraftChanges:
    return load_or_refuse(DraftChanges, parsed(body, "a draft's changes"))


def scope_of_changes(body: bytes) -> tuple[str, set[str]]:
    """The revision that they build on, and the names of the parts that they change."""
    changes = _changes(body)
    names = {path[0] for path in (*changes.remove, *(change.path for change in changes.set))}
    for name in sorted(names):
        _check_name(name)
    return changes.revision, names


def changed_parts(contents: dict[str, str], body: bytes) -> Parts:
    """`contents` has the stored JSON of the parts in the scope of the changes."""
    changes = _changes(body)
    scenario = {name: json.loads(content) for name, content in contents.items()}
    for *outer, key in changes.remove:
        holder: object = scenario
        for step in outer:
            holder = holder.get(step) if isinstance(holder, dict) else None
        if isinstance(holder, dict):
            holder.pop(key, None)
    for change in changes.set:
        _object_at(scenario, change.path[:-1])[change.path[-1]] = change.value
    return dict.fromkeys(contents) | _parts(scenario)


def _object_at(scenario: Json, path: tuple[str, ...]) -> Json:
    """Objects that are missing on the way are made."""
    holder = scenario
    for step in path:
        holder = holder.setdefault(step, {})
        if not isinstance(holder, dict):
            raise Malformed("malformed", f"A path leads into {step[:40]!r}, which is no object.")
    return holder


def joined(contents: dict[str, str]) -> str:
    """The JSON of an object, from that of its fields, which is not parsed."""
    return "{" + ",".join(f'"{name}":{content}' for name, content in contents.items()) + "}"


def filled_parts(contents: dict[str, str]) -> str:
    """The JSON of those parts that filling in changes."""
    given = json.loads(joined(contents))
    whole = filled(given)
    return json.dumps({name: part for name, part in whole.items() if part != given.get(name)})
