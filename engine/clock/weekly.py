"""Weekly deadlines, which keep their time of day across daylight saving."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

WEEK = timedelta(weeks=1)

zones = cache(available_timezones)


def next_weekly(first: datetime, zone: str, after: datetime) -> datetime:
    """Always counted from the first, so that one skipped hour does not shift all that follow."""
    if first > after:
        return first
    local, weeks = first.astimezone(ZoneInfo(zone)), (after - first) // WEEK
    # Adding to a zoned time moves the wall clock.
    while (due := (local + weeks * WEEK).astimezone(UTC)) <= after:
        weeks += 1
    return due
