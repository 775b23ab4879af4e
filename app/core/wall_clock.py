"""The time and the time zones, which the engine cannot look up for itself."""

import time
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from engine.model.clock import Time

WEEK = timedelta(weeks=1)

zones = cache(available_timezones)


def next_weekly(first: float, zone: str, after: float) -> float:
    """The first weekly repeat of `first` that is later than `after`.

    Weeks are counted from `first`, so an hour skipped for daylight saving shifts no later repeat.
    """
    if first > after:
        return first
    local = datetime.fromtimestamp(first, UTC).astimezone(ZoneInfo(zone))
    weeks = timedelta(seconds=after - first) // WEEK
    # Adding to a zoned time moves the wall clock, whatever daylight saving does.
    while (due := (local + weeks * WEEK).timestamp()) <= after:
        weeks += 1
    return due


def current_time() -> Time:
    return Time(round(time.time(), 3), next_weekly)
