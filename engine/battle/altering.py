"""A quick `dataclasses.replace`, for the few copies that every battle command makes many of."""

from engine.record import R


def altered(record: R, **changes: object) -> R:
    """It skips `__init__`, so it is only for records that check nothing there."""
    copy = object.__new__(type(record))
    vars(copy).update(vars(record), **changes)
    return copy
