"""Which games the computer plays in, and for whom. It wakes only when one of them changes."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.computer.moves import Hand, signed
from app.core.refusals import Contested
from app.core.tasks import Errands
from app.games.live import LiveGame
from app.games.seat import CLOCK_SEAT, Seat
from app.storage.log import Update
from engine.clock.timed_commands import CutTurnShort, handed_over
from engine.core.actor import Actor
from engine.core.values import Id
from engine.model.clock import TurnDue

logger = logging.getLogger(__name__)


class ComputerPlayers:
    def __init__(self, pace: float, errands: Errands) -> None:
        self._pace, self._errands = pace, errands
        self._changed: set[str] = set()

    def __call__(self, live: LiveGame, updates: Sequence[Update] = ()) -> None:
        if live.arrangements.has_computer or handed_over(live.game):
            self._changed.add(live.id)
            self._errands.start(_errand(live), partial(self._play, Hand(live, self._pace)))

    def is_busy(self, live: LiveGame) -> bool:
        return _errand(live) in self._errands

    async def _play(self, hand: Hand) -> None:
        live = hand.live
        while live.id in self._changed:
            self._changed.remove(live.id)
            for play in (_play_seats, _play_both_sides, _finish_late_turns):
                try:
                    if not live.arrangements.archived and await play(hand):
                        self._changed.add(live.id)
                except Exception:  # A fault in one of them must not stop the others.
                    logger.exception("The computer failed in game %s", live.id)


def is_finishing(live: LiveGame, battle: Id) -> bool:
    return battle in live.arrangements.finishing and battle in _undecided(live)


async def set_finishing(live: LiveGame, battle: Id, finishing: bool) -> None:
    """The caller holds the turn."""
    now = live.arrangements
    if finishing != (battle in now.finishing):
        battles = tuple(sorted({*now.finishing} ^ {battle}))
        await live.rearrange(replace(now, finishing=battles))


def _errand(live: LiveGame) -> str:
    return f"the computer in game {live.id}"


async def _play_seats(hand: Hand) -> bool:
    """A move for each seat, on the map and in each of its battles, so that none is starved."""
    live, moved = hand.live, False
    for held in [it for it in live.seats.values() if it.actor.computer]:
        seat, wanted = signed(held.actor, held.id), partial(_unchanged, live, held)
        moved |= await hand.move_on_the_map(seat, wanted)
        for id in _undecided(live):
            battle = live.game.battles.get(id)
            if battle and battle.side_of(seat.actor.faction) and not is_finishing(live, id):
                moved |= await hand.move_in_battle(seat, id, wanted)
    for id in _undecided(live):
        if (unattended := partial(_fights_itself, live, id))():
            moved |= await hand.rule_on_battle(id, unattended)
    return moved


async def _play_both_sides(hand: Hand) -> bool:
    """As each faction in turn and never as the GM, so that reserves and traps stay secret."""
    live, moved = hand.live, False
    for id in live.arrangements.finishing:
        wanted, game = partial(is_finishing, live, id), live.game
        if not wanted():
            with suppress(Contested):  # Catching up counts as a change, so it comes here again.
                async with live.turn():
                    await set_finishing(live, id, wanted())
            continue
        moved |= await hand.rule_on_battle(id, wanted)
        for side in game.battles[id].sides.values():
            for faction in side.factions:
                moved |= await hand.move_in_battle(signed(game.actor_of(faction)), id, wanted)
    return moved


async def _finish_late_turns(hand: Hand) -> bool:
    """It sees what the champion's player would. The turn ends whatever it does."""
    live, moved = hand.live, False
    for id, due in handed_over(live.game).items():
        wanted = partial(_still_late, live, id, due)
        if not wanted():
            continue
        champion = live.game.champions[due.champion]
        actor = Actor(
            name=champion.name, role="champion", faction=champion.faction, champions=(due.champion,)
        )
        if not await hand.move_in_battle(signed(actor), id, wanted):
            cut = CutTurnShort(battle=id, round=due.round, champion=due.champion)
            await hand.give(CLOCK_SEAT, cut, wanted)
        moved = True
    return moved


def _still_late(live: LiveGame, id: Id, due: TurnDue) -> bool:
    return handed_over(live.game).get(id) == due and not live.game.is_paused(id)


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
