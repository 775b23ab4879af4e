"""Applying a patch to a record: the way back from `patch.diff`."""

from engine.core.record import Json, R, Record, load


def merged(record: R, patch: Json) -> R:
    """What the patch leaves alone stays the very same objects, and is not checked again."""
    return load(type(record), _opened(record, patch))


def _opened(value: object, patch: object) -> object:
    """Each record on the way to a change becomes its fields, for `load` to put together."""
    if not isinstance(patch, dict):
        return patch
    fields = vars(value) if isinstance(value, Record) else value
    opened = dict(fields) if isinstance(fields, dict) else {}
    for key, inner in patch.items():
        if inner is None:
            opened.pop(key, None)
        else:
            opened[key] = _opened(opened.get(key), inner)
    return opened
