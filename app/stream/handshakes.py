"""Sockets that have yet to say who they are."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import WebSocket

SECONDS_TO_GREET = 10
MOST_WAITING = 500


class Lobby:
    def __init__(self) -> None:
        self._waiting: dict[asyncio.Timeout, None] = {}

    @asynccontextmanager
    async def waiting(self) -> AsyncIterator[None]:
        """Raises TimeoutError once the time is up, or the place is needed.

        The oldest makes room. Refusing the newest would let silent sockets keep players out.
        """
        if len(self._waiting) >= MOST_WAITING:
            oldest = next(iter(self._waiting))
            del self._waiting[oldest]
            if not oldest.expired():
                oldest.reschedule(0)
        async with asyncio.timeout(SECONDS_TO_GREET) as patience:
            self._waiting[patience] = None
            try:
                yield
            finally:
                self._waiting.pop(patience, None)


def lobby_of(socket: WebSocket) -> Lobby:
    lobby: Lobby = socket.app.state.lobby
    return lobby
