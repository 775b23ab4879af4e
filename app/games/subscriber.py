"""An open socket's place in a game."""

import asyncio
from collections import deque
from enum import IntEnum
from functools import cached_property

from app.core.refusals import Unauthenticated
from app.games.seat import Seat
from engine.core.actor import Audience
from engine.core.refusal import Refusal

MOST_UNSENT = 500


class Close(IntEnum):
    RECONNECT = 1013
    """It fell behind, its seat was changed or the database failed. A new snapshot mends that."""
    BAD_TOKEN = 4401
    MALFORMED = 4422
    TOO_MANY = 4429
    """The seat has too many sockets, or calls too often."""

    @staticmethod
    def after(refusal: Refusal) -> "Close":
        """A refused `as` must not pass for a revoked link, which a client would give up on."""
        return Close.BAD_TOKEN if isinstance(refusal, Unauthenticated) else Close.MALFORMED


def sockets_of(seat: Seat) -> str:
    """The topic under which they are tallied."""
    return f"sockets of {seat.id}"


class Listener:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.dismissed: asyncio.Future[Close] = asyncio.get_running_loop().create_future()
        # With one reader, this takes less work and memory than an `asyncio.Queue`.
        self._unsent: deque[str] = deque()
        self._reader: asyncio.Future[None] | None = None

    @cached_property
    def audience(self) -> Audience:
        return self.seat.actor.audience

    def send(self, frame: str) -> None:
        """Never waits, so that a slow socket holds up nobody else."""
        if len(self._unsent) >= MOST_UNSENT:
            self.dismiss(Close.RECONNECT)
        elif not self.dismissed.done():
            self._unsent.append(frame)
            if self._reader and not self._reader.done():
                self._reader.set_result(None)

    async def next_frame(self) -> str:
        if not self._unsent:
            self._reader = self.dismissed.get_loop().create_future()
            await self._reader
        return self._unsent.popleft()

    def dismiss(self, why: Close) -> None:
        if not self.dismissed.done():
            self.dismissed.set_result(why)
