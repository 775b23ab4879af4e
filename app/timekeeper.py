"""Wakes each game when its clock needs it, and gives the commands that have fallen due."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress

from app.computer import play_turn
from app.games import Games
from app.live import LiveGame
from app.seats import Seat
from app.storage.log import Update, waking_games
from app.wall_clock import present
from engine.actor import Actor
from engine.clock.state import TurnDue
from engine.clock.timed import CLOCK, CutTurnShort, handed_over, next_end, owed, owed_advance
from engine.refusal import Illegal, Unknown
from engine.values import Id

logger = logging.getLogger(__name__)

SEAT = Seat(id="clock", rank=0, actor=CLOCK)
LONGEST_SLEEP = 60
"""The event loop's clock stands still while the machine is suspended, so it is not trusted far."""
OVERSLEPT = 300
"""So late, the machine must have been suspended, which to the players is the same as down."""
RETRY_AFTER = 5


class Timekeeper:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._started = time.time()
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._tasks: dict[tuple[str, Id | None], asyncio.Task[None]] = {}
        """By game, and for a turn that the computer plays, by battle."""

    async def start(self) -> None:
        self._games.observers.append(self._observe)
        for game, at in (await waking_games(self._games.database)).items():
            self._set_alarm(game, at)

    async def stop(self) -> None:
        self._games.observers.remove(self._observe)
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for alarm in self._alarms.values():
            alarm.cancel()

    def _observe(self, live: LiveGame, _: Sequence[Update] = ()) -> None:
        if not live.game.clock:
            self._set_alarm(live.id, None)
            return
        for battle, due in handed_over(live.game).items():
            if (live.id, battle) not in self._tasks:
                self._spawn(live.id, battle, self._stand_in(live, battle, due))
        at_once = owed_advance(live.game, live.players())
        self._set_alarm(live.id, 0 if at_once else next_end(live.game))

    def _set_alarm(self, game: str, at: float | None) -> None:
        if alarm := self._alarms.pop(game, None):
            alarm.cancel()
        if at is not None:
            delay = min(at - time.time(), LONGEST_SLEEP)
            self._alarms[game] = asyncio.get_running_loop().call_later(delay, self._ring, game, at)

    def _ring(self, game: str, at: float) -> None:
        if time.time() < at:
            self._set_alarm(game, at)
        elif (game, None) not in self._tasks:  # One that is under way looks again as it ends.
            self._spawn(game, None, self._catch_up(game))

    def _spawn(self, game: str, battle: Id | None, work: Coroutine[None, None, None]) -> None:
        async def run() -> None:
            try:
                await work
            except Exception:
                logger.exception("The clock of game %s failed, and will try again", game)
                await asyncio.sleep(RETRY_AFTER)
                self._set_alarm(game, 0)
            del self._tasks[game, battle]
            if live := self._games.loaded(game):
                self._observe(live)

        self._tasks[game, battle] = asyncio.create_task(run())

    async def _catch_up(self, game: str) -> None:
        if not (live := await self._games.get(game)):
            return
        async with live.turn():
            now = present().now
            up_since = max(self._started, now - OVERSLEPT)
            if command := owed(live.game, live.players(), now, up_since):
                await live.run(SEAT, command)

    async def _stand_in(self, live: LiveGame, battle: Id, due: TurnDue) -> None:
        """The computer sees what the champion's player would. The turn ends whatever it does."""
        champion = live.game.champions[due.champion]
        actor = Actor(
            name=champion.name, role="champion", faction=champion.faction, champions=(due.champion,)
        )
        try:
            await play_turn(live, battle, actor)
        except Exception:
            logger.exception("The computer could not play a turn of game %s", live.id)
        async with live.turn():
            if live.game.is_paused(battle) and battle not in handed_over(live.game):
                return  # The turn was rewound meanwhile.
            with suppress(Illegal, Unknown):  # As a rule, the computer has ended it.
                await live.run(
                    SEAT, CutTurnShort(battle=battle, round=due.round, champion=due.champion)
                )


@asynccontextmanager
async def timekeeper(games: Games) -> AsyncIterator[None]:
    keeper = Timekeeper(games)
    await keeper.start()
    try:
        yield
    finally:
        await keeper.stop()
