"""Making and applying JSON Merge Patches (RFC 7396)."""

from itertools import compress, repeat
from operator import is_not
from typing import Any

from engine.core.record import Json, R, Record, dump, load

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


def merged(target: object, patch: object) -> Any:
    """Apply a patch. Neither argument changes, and the result shares the target's unpatched parts.

    A record that the patch reaches into becomes a dict of its fields.
    """
    if not isinstance(patch, dict):
        return patch
    if isinstance(target, dict):
        result = target.copy()
    else:
        result = vars(target).copy() if isinstance(target, Record) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), value) if isinstance(value, dict) else value
    return result


def merged_record(record: R, patch: Json) -> R:
    """Apply a patch to a record. Only the records that the patch reaches are validated again."""
    return load(type(record), merged(record, patch))
