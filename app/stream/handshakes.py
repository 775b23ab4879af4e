"""Limits how many sockets may be open without having sent a token, and for how long."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

SECONDS_TO_GREET = 10
MOST_WAITING = 500


class PendingHandshakes:
    def __init__(self) -> None:
        self._waiting: dict[asyncio.Timeout, None] = {}

    @asynccontextmanager
    async def waiting(self) -> AsyncIterator[None]:
        """Raises TimeoutError when the time is up, or when a newer socket needs the place.

        The oldest is dropped, since refusing the newest would let silent sockets keep players out.
        """
        if len(self._waiting) >= MOST_WAITING:
            oldest = next(iter(self._waiting))
            del self._waiting[oldest]
            if not oldest.expired():
                oldest.reschedule(0)
        async with asyncio.timeout(SECONDS_TO_GREET) as timeout:
            self._waiting[timeout] = None
            try:
                yield
            finally:
                self._waiting.pop(timeout, None)
