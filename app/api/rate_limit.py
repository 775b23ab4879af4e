"""How often each link may call. Only a valid token is counted, so strangers use up nobody's."""

import math
from collections.abc import Callable
from time import monotonic

from app.core.refusals import TooOften
from app.games.seat import Seat

SECONDS_SAVED_UP = 10
"""A link that has been quiet may make this many seconds' worth of calls at once."""


class RateLimit:
    def __init__(self, per_second: int, clock: Callable[[], float] = monotonic) -> None:
        self._per_second, self._clock = per_second, clock
        # By token, so that a reissued link does not pay for whoever misused the old one.
        self._paid_off: dict[str | None, float] = {}
        self._next_sweep = clock() + SECONDS_SAVED_UP

    def count(self, seat: Seat) -> None:
        """A refused call is not counted, so waiting as long as one is told is always enough."""
        now = self._clock()
        if now > self._next_sweep:
            self._paid_off = {link: at for link, at in self._paid_off.items() if at > now}
            self._next_sweep = now + SECONDS_SAVED_UP
        paid_off = max(now, self._paid_off.get(seat.token_hash, now)) + 1 / self._per_second
        if (early := paid_off - now - SECONDS_SAVED_UP) > 0:
            detail = (
                f"A seat may make {self._per_second:,} calls a second. Wait, and send it again."
            )
            raise TooOften(detail, math.ceil(early))
        self._paid_off[seat.token_hash] = paid_off
