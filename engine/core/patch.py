"""Making and applying JSON Merge Patches (RFC 7396)."""

from typing import Any

from engine.core.record import Json, R, Record, dump, load

Memo = dict[tuple[int, int], Json]
"""Patches already made, by the `id()` of the old and new value. Both must outlive the memo."""

_NESTED = (dict, Record)
_ABSENT = object()


def diff(old: Record | Json, new: Record | Json, memo: Memo | None = None) -> Json:
    """The patch from `old` to `new`. Parts that are the same object in both are skipped.

    Audiences' worlds share most of their records, so a shared `memo` diffs each of those once.
    """
    memo_key = (id(old), id(new))
    if memo and memo_key in memo:
        return memo[memo_key]
    before = old if isinstance(old, dict) else old.__dict__
    after = new if isinstance(new, dict) else new.__dict__
    patch: Json = {}
    added = 0
    for key, now in after.items():
        if now is before.get(key, _ABSENT):
            continue
        was = before.get(key)
        added += key not in before
        if isinstance(was, _NESTED) and isinstance(now, _NESTED):
            if inner := diff(was, now, memo):
                patch[key] = inner
        elif was != now:
            patch[key] = _as_json(now)
    if len(before) + added > len(after):  # Some key was removed.
        patch |= dict.fromkeys(before.keys() - after.keys())
    if memo is not None and old:
        memo[memo_key] = patch
    return patch


def _as_json(value: object) -> Any:
    if isinstance(value, Record):
        return dump(value)
    if isinstance(value, dict):
        return {key: _as_json(inner) for key, inner in value.items()}
    if isinstance(value, tuple):
        return [_as_json(inner) for inner in value]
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
