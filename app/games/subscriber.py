"""A socket's subscription to a game: its queue of unsent updates, and why it was closed."""

import asyncio
from enum import IntEnum

from app.core.refusals import Unauthenticated
from app.games.seat import Seat
from engine.core.refusal import Refusal

MOST_UNSENT = 500


class Close(IntEnum):
    RECONNECT = 1013
    """The socket fell behind, its seat changed or the database failed. It needs a new snapshot."""
    BAD_TOKEN = 4401
    MALFORMED = 4422
    TOO_MANY = 4429
    """The seat has too many sockets, or calls too often."""

    @staticmethod
    def after(refusal: Refusal) -> "Close":
        """A refused `as` must not look like a revoked link, which a client would give up on."""
        return Close.BAD_TOKEN if isinstance(refusal, Unauthenticated) else Close.MALFORMED


def sockets_of(seat: Seat) -> str:
    """The topic under which a seat's open sockets are counted in `Tallies`."""
    return f"sockets of {seat.id}"


class Subscriber:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.disconnected: asyncio.Future[Close] = asyncio.get_running_loop().create_future()
        self._unsent = asyncio.Queue[str](MOST_UNSENT)

    def send(self, frame: str) -> None:
        """Never waits, so that a slow socket holds up nobody else."""
        if self._unsent.full():
            self.disconnect(Close.RECONNECT)
        elif not self.disconnected.done():
            self._unsent.put_nowait(frame)

    async def next_frame(self) -> str:
        return await self._unsent.get()

    def disconnect(self, code: Close) -> None:
        if not self.disconnected.done():
            self.disconnected.set_result(code)
