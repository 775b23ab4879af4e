"""Which games the computer plays in, and for whom. It wakes only when one of them changes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from sqlmodel import col, select

from app.computer.moves import move_in_battle, move_on_the_map, rule_on_battle, signed
from app.games import Games
from app.live import LiveGame
from app.seats import Seat
from app.storage.log import Update
from app.storage.tables import SeatRow
from engine.values import Id

logger = logging.getLogger(__name__)


class ComputerPlayers:
    def __init__(self) -> None:
        self._finishing: dict[str, set[Id]] = {}
        """By game, the battles in which it plays both sides. A restart forgets them."""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._changed: set[str] = set()

    def __call__(self, live: LiveGame, updates: Sequence[Update] = ()) -> None:
        if live.id in self._finishing or any(it.actor.computer for it in live.seats.values()):
            self._changed.add(live.id)
            if live.id not in self._tasks:
                self._tasks[live.id] = asyncio.create_task(self._play(live))

    def is_finishing(self, live: LiveGame, battle: Id) -> bool:
        return battle in self._finishing.get(live.id, ()) and battle in _undecided(live)

    def finish(self, live: LiveGame, battle: Id) -> None:
        self._finishing.setdefault(live.id, set()).add(battle)
        self(live)

    def stop_finishing(self, live: LiveGame, battle: Id) -> None:
        battles = self._finishing.pop(live.id, set())
        if rest := battles - {battle}:
            self._finishing[live.id] = rest

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _play(self, live: LiveGame) -> None:
        try:
            while live.id in self._changed:
                self._changed.remove(live.id)
                if any([await self._play_seats(live), await self._play_both_sides(live)]):
                    self._changed.add(live.id)
        except Exception:
            logger.exception("The computer stopped in game %s, until that next changes", live.id)
        finally:
            del self._tasks[live.id]

    async def _play_seats(self, live: LiveGame) -> bool:
        """A move for each seat, on the map and in each of its battles, so that none is starved."""
        moved = False
        for held in [it for it in live.seats.values() if it.actor.computer]:
            seat, wanted = signed(held.actor, held.id), partial(_unchanged, live, held)
            moved |= await move_on_the_map(live, seat, wanted)
            for id in _undecided(live):
                battle = live.game.battles.get(id)
                if (
                    battle
                    and battle.side_of(seat.actor.faction)
                    and not self.is_finishing(live, id)
                ):
                    moved |= await move_in_battle(live, seat, id, wanted)
        for id in _undecided(live):
            if (unattended := partial(_fights_itself, live, id))():
                moved |= await rule_on_battle(live, id, unattended)
        return moved

    async def _play_both_sides(self, live: LiveGame) -> bool:
        """As each faction in turn and never as the GM, so that reserves and traps stay secret."""
        moved = False
        for id in sorted(self._finishing.get(live.id, ())):
            wanted, game = partial(self.is_finishing, live, id), live.game
            if not wanted():
                self.stop_finishing(live, id)
                continue
            moved |= await rule_on_battle(live, id, wanted)
            for side in game.battles[id].sides.values():
                for faction in side.factions:
                    moved |= await move_in_battle(live, signed(game.actor_of(faction)), id, wanted)
        return moved


def _undecided(live: LiveGame) -> list[Id]:
    return [id for id, battle in live.game.battles.items() if not battle.result]


def _fights_itself(live: LiveGame, id: Id) -> bool:
    """With no person on either side, nobody would call off a stalemate."""
    game, actors = live.game, [it.actor for it in live.seats.values() if it.actor.computer]
    if not (battle := game.battles.get(id)) or battle.stage != "fighting":
        return False
    return all(
        any(actor.commands(game.champions[it].faction, it) for actor in actors)
        for it in battle.champions
    )


def _unchanged(live: LiveGame, seat: Seat) -> bool:
    return seat.id in live.seats and live.seats[seat.id].actor == seat.actor


async def _load_its_games(games: Games) -> None:
    """Loading a game tells the observers, and so the computer carries on with no page open."""
    query = select(SeatRow.game).where(col(SeatRow.actor).contains('"computer":true')).distinct()
    for id in await games.database.read(lambda connection: connection.scalars(query).all()):
        try:
            await games.get(id)
        except Exception:
            logger.exception("Game %s could not be loaded for the computer", id)


@asynccontextmanager
async def computer_players(games: Games) -> AsyncIterator[None]:
    players = ComputerPlayers()
    games.observers.append(players)
    loading = asyncio.create_task(_load_its_games(games))
    try:
        yield
    finally:
        games.observers.remove(players)
        loading.cancel()
        await players.close()
