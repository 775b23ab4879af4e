"""Wakes each game when its time has come, and does what has fallen due.

Every server does so. Each act is a write to the game, and only one server's can succeed.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from time import time

from sqlalchemy.exc import SQLAlchemyError

from app.computer.players import ComputerPlayers
from app.core.refusals import Unavailable
from app.core.tasks import Errands
from app.core.wall_clock import present
from app.games.live import LiveGame
from app.games.queries import games_due
from app.games.registry import Games
from app.games.seat import CLOCK_SEAT
from app.games.wake_times import next_head
from app.storage.log import Update
from app.webhooks.dispatcher import Heralds
from engine.clock.timed_commands import owed, owed_advance

logger = logging.getLogger(__name__)

TICK_S = 0.5
OVERSLEPT_S = 300
"""So late, the machine must have been suspended, which to the players is the same as down."""
RETRY_AFTER_S = 5


class Timekeeper:
    def __init__(
        self, games: Games, heralds: Heralds, computer: ComputerPlayers, errands: Errands
    ) -> None:
        self._games, self._heralds, self._computer = games, heralds, computer
        self._errands = errands
        self._up_since = time()

    def __call__(self, live: LiveGame, updates: Sequence[Update]) -> None:
        """The last player to be ready need not wait for the next tick."""
        if updates and live.game.clock and owed_advance(live.game, live.arrangements.players()):
            self._wake(live.id)

    async def keep_time(self) -> None:
        while True:
            try:
                for id in await games_due(self._games.database, time()):
                    self._wake(id)
            except SQLAlchemyError:
                self._up_since = time()  # Nobody could give orders meanwhile.
            await asyncio.sleep(TICK_S)

    def _wake(self, id: str) -> None:
        self._errands.start(f"the clock of game {id}", partial(self._attend, id))

    async def _attend(self, id: str) -> None:
        try:
            with suppress(
                Unavailable, SQLAlchemyError
            ):  # If it is still due, the next tick finds it.
                live = await self._games.get(id)
                while live and await self._do_what_is_due(live):
                    pass
        except Exception:
            logger.exception("The clock of game %s failed, and will try again", id)
            await asyncio.sleep(RETRY_AFTER_S)

    async def _do_what_is_due(self, live: LiveGame) -> bool:
        """One thing. Whether there may be another."""
        async with live.turn():
            now, head, arrangements = present().now, live.head, live.arrangements
            if head.wake_at is None or head.wake_at > now:
                return False
            up_since = max(self._up_since, now - OVERSLEPT_S)
            if command := owed(live.game, arrangements.players(), now, up_since):
                await live.run(CLOCK_SEAT, command)
                return True
            if head.remind_at and head.remind_at <= now:
                reminded = head._replace(remind_at=None)
                await live.write((), next_head(reminded, live.game, arrangements))
                if head.remind_at >= up_since:
                    self._heralds.remind(live)
                return True
            asleep = next_head(head, live.game, arrangements, at_rest=True)
            if asleep.wake_at != head.wake_at and not self._computer.is_busy(live):
                await live.write((), asleep)
            return False
