"""What changed between two states, as a JSON Merge Patch (RFC 7396)."""

from collections.abc import Iterator
from itertools import compress, repeat
from operator import is_not
from typing import Any

from engine.record import Json, Record, dump

Memo = dict[tuple[int, int], Json]
"""Patches already made, by the identity of their two ends. Both must outlive it."""

_NESTED = (dict, Record)
_ALL_ABSENT = repeat(object())


def diff(old: Record | Json, new: Record | Json, memo: Memo | None = None) -> Json:
    """Unchanged records are the same objects, so only what changed is walked.

    Audiences share most of their worlds, and through `memo` they share the work too.
    """
    ends = (id(old), id(new))
    if memo and ends in memo:
        return memo[ends]
    before = old if isinstance(old, dict) else old.__dict__
    after = new if isinstance(new, dict) else new.__dict__
    patch: Json = {}
    added = 0
    # Passes over the unchanged without a step of Python each, as a table may have thousands.
    for key in compress(after, map(is_not, after.values(), map(before.get, after, _ALL_ABSENT))):
        was, now = before.get(key), after[key]
        added += key not in before
        if isinstance(was, _NESTED) and isinstance(now, _NESTED):
            if inner := diff(was, now, memo):
                patch[key] = inner
        elif was != now:
            patch[key] = _written(now)
    if len(before) + added > len(after):
        patch |= dict.fromkeys(before.keys() - after.keys())
    if memo is not None and old:
        memo[ends] = patch
    return patch


def _written(value: object) -> Any:
    if isinstance(value, Record):
        return dump(value)
    if isinstance(value, dict):
        return {key: _written(inner) for key, inner in value.items()}
    if isinstance(value, tuple):
        return [_written(inner) for inner in value]
    return value


def in_words(before: Json, patch: Json) -> str:
    """Such as "armor from 1 to 2, hp from 12 to 8"."""
    return ", ".join(_changes(before, patch, ""))


def _changes(before: Json, patch: Json, prefix: str) -> Iterator[str]:
    for key, now in sorted(patch.items()):
        was, name = before.get(key), f"{prefix}{key.replace('_', ' ')}"
        if isinstance(now, dict):
            yield from _changes(was or {}, now, "" if key in ("campaign", "skills") else f"{name} ")
        elif isinstance(was, dict):
            yield f"{name} removed"
        elif isinstance(items := now or was, list) and not isinstance(
            items[0] if items else "", str
        ):
            yield name
        else:
            yield f"{name} from {_word(was)} to {_word(now)}"


def _word(value: object) -> str:
    if isinstance(value, list):
        return " + ".join(map(str, value)) or "none"
    return {"None": "none", "True": "yes", "False": "no"}.get(repr(value), str(value))
