"""Validation errors in the user's words: records by their names, and no validator's terms."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from engine.core.refusal import FieldError, Malformed
from engine.core.values import PATTERN_HINTS
from engine.core.wording import counted

ERRORS_SHOWN = 5
_ERRORS_READ = 50
_LONGEST_STEP = 80
_LONGEST_PATH = 400
_ABSENT = object()

Path = tuple[str | int, ...]
Complaint = Mapping[str, Any]
"""One of pydantic's errors."""

_MESSAGES = {
    "missing": "Fill this in.",
    "string_too_short": "Fill this in.",
    "string_too_long": "Keep to {max_length:,} characters.",
    "string_unicode": "This is not valid Unicode.",
    "greater_than": "Give more than {gt:,}.",
    "greater_than_equal": "Give {ge:,} or more.",
    "less_than": "Give less than {lt:,}.",
    "less_than_equal": "Give {le:,} or less.",
    "too_short": "Give at least {min_length:,}.",
    "too_long": "Give {max_length:,} at most.",
    "extra_forbidden": "There is no such field.",
    "unexpected_keyword_argument": "There is no such field.",
    "union_tag_not_found": "Give a `type`.",
    "recursion_loop": "This is nested too deeply.",
    "json_invalid": "This is not JSON: {error}.",
}
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "datetime": "a date and time",
    **dict.fromkeys(("list", "tuple", "set"), "a list"),
    **dict.fromkeys(("dict", "dataclass", "model"), "an object"),
}
"""By the first word of an error's type, for a value of the wrong kind."""
_ACRONYMS = {"hp", "cp", "dc", "url", "gm"}


class Subject(NamedTuple):
    """A record of a scenario or a game, whose well-formed values may still not fit."""

    path: str
    """Such as `units.pikes`."""
    record: object = None

    def fault(self, field: str, message: str, rule: str | None = None) -> Malformed:
        """`field` is a path within the record, or empty for the whole of it."""
        name = _name_of(self.record) or _place(None, tuple(self.path.split(".")))
        steps = tuple(field.split(".")) if field else ()
        detail = _sentence(_place(self.record, steps, name), message)
        error = FieldError(_dotted((self.path, *steps)), message)
        return Malformed("bad_scenario", detail, rule, (error,))


def explained(
    complaints: Iterable[Complaint], document: object, subject: Subject | None = None
) -> Malformed:
    """The refusal of a document. With a `subject`, the document is meant to become that."""
    found: dict[Path, Complaint] = {}
    for complaint in islice(complaints, _ERRORS_READ):
        path = _path_in(document, complaint)
        # Each branch of a union complains. The one that took the kind of value says the most.
        if path not in found or (_wanted(found[path]) and not _wanted(complaint)):
            found[path] = complaint
    # A list whose item failed is also reported as too short, and so are a union's other branches.
    outer = {path[:length] for path in found for length in range(len(path))}
    errors = [(path, message_of(found[path])) for path in found if path not in outer]
    shown = errors[:ERRORS_SHOWN]
    name, outer_path = (_name_of(subject.record), (subject.path,)) if subject else (None, ())
    sentences = [_sentence(_place(document, path, name), message) for path, message in shown]
    detail = " ".join(sentences + ["And there is more."] * (len(errors) > len(shown)))
    fields = (FieldError(_dotted((*outer_path, *path)), message) for path, message in shown)
    return Malformed("malformed", detail, None, tuple(fields))


def message_of(complaint: Complaint) -> str:
    """What to do about it, in a sentence."""
    kind, context = complaint["type"], complaint.get("ctx", {})
    if kind == "string_too_short" and context["min_length"] > 1:
        return f"Give at least {counted(context['min_length'], 'character')}."
    if kind in _MESSAGES:
        return _MESSAGES[kind].format(**context)
    if kind == "string_pattern_mismatch":
        hint = PATTERN_HINTS.get(context["pattern"], "This is not in the right form.")
        is_id = complaint["loc"][-1:] == ("[key]",)
        return (
            f"The id {complaint['loc'][-2][:_LONGEST_STEP]!r} will not do. {hint}"
            if is_id
            else hint
        )
    if choices := context.get("expected_tags") or context.get("expected"):
        what = "a `type` from" if kind == "union_tag_invalid" else "from"
        return f"Choose {what} {choices.replace(chr(39), '')}."
    if wanted := _wanted(complaint):
        return f"Give {wanted}."
    text = str(context.get("error", complaint["msg"]))[:600].rstrip(".")
    return f"{text[:1].upper()}{text[1:]}."


def _wanted(complaint: Complaint) -> str | None:
    first, *rest = complaint["type"].split("_")
    is_of_kind = {"type", "parsing", "from", "number"}.intersection(rest)
    return _WANTED.get(first) if is_of_kind else None


def _inside(holder: object, step: str | int) -> object:
    if isinstance(holder, Mapping):
        return holder.get(step, _ABSENT)
    if isinstance(holder, Sequence) and not isinstance(holder, str | bytes):
        return holder[step] if isinstance(step, int) and step < len(holder) else _ABSENT
    return getattr(holder, "__dict__", {}).get(step, _ABSENT)


def _path_in(document: object, complaint: Complaint) -> Path:
    """Pydantic's location, less the names of unions' branches, which lead to nothing."""
    path: list[str | int] = []
    steps, holder = complaint["loc"], document
    for number, step in enumerate(steps, 1):
        inner = _inside(holder, step)
        # A branch is named for its `type`, and may have a field of that name too.
        is_tag = isinstance(holder, Mapping) and holder.get("type") == step
        if is_tag and number < len(steps) and steps[number - 2 : number - 1] != (step,):
            continue
        if inner is not _ABSENT or (number == len(steps) and complaint["type"] == "missing"):
            path.append(step)
            holder = inner
    return tuple(path)


def _name_of(record: object) -> str | None:
    names = (_inside(record, field) for field in ("name", "title"))
    return next((name.strip() for name in names if isinstance(name, str) and name.strip()), None)


def _place(document: object, path: Path, name: str | None = None) -> str:
    """Such as "Pikes, battle, damage". It starts from the innermost record that has a name."""
    words, holder = [name] if name else [], document
    for step in path:
        inner = _inside(holder, step)
        if inner_name := _name_of(inner):
            words = [inner_name]
        elif number := _number_in(holder, step, inner):
            words = [*words[:-1], f"{words[-1].removesuffix('s') if words else 'item'} {number}"]
        else:
            words.append(_field_name(str(step)))
        holder = inner
    return ", ".join(word[:_LONGEST_STEP] for word in words)


def _number_in(holder: object, step: str | int, inner: object) -> int | None:
    """An item of a list, or a record whose name is blank, is known by its place."""
    if isinstance(step, int):
        return step + 1
    if isinstance(holder, Mapping) and isinstance(_inside(inner, "name"), str):
        return list(holder).index(step) + 1
    return None


def _field_name(field: str) -> str:
    words = field.replace(".", "_").split("_") if len(field) > 1 else [field]
    return " ".join(word.upper() if word in _ACRONYMS else word for word in words)


def _sentence(place: str, message: str) -> str:
    return f"{place[:1].upper()}{place[1:]}: {message}" if place else message


def _dotted(path: Path) -> str:
    return ".".join(map(str, path))[:_LONGEST_PATH]
