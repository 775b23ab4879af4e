"""What changed between two states, as a JSON Merge Patch (RFC 7396)."""

from typing import Any

from engine.record import Json, Record, dump


def diff(old: Record | Json, new: Record | Json) -> Json:
    """Unchanged records are the same objects, so only what changed is walked."""
    before = old if isinstance(old, dict) else vars(old)
    after = new if isinstance(new, dict) else vars(new)
    patch: Json = dict.fromkeys(before.keys() - after.keys())
    for key in [key for key, value in after.items() if before.get(key) is not value]:
        was, now = before.get(key), after[key]
        if isinstance(was, dict | Record) and isinstance(now, dict | Record):
            if inner := diff(was, now):
                patch[key] = inner
        elif was != now:
            patch[key] = _written(now)
    return patch


def _written(value: object) -> Any:
    if isinstance(value, Record):
        return dump(value)
    if isinstance(value, dict):
        return {key: _written(inner) for key, inner in value.items()}
    if isinstance(value, tuple):
        return [_written(inner) for inner in value]
    return value
