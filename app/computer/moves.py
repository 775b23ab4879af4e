"""One move by the computer: think in a thread, let people keep up, and give the command."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy.exc import SQLAlchemyError

from app.core.refusals import Contested, Unavailable
from app.games.live import LiveGame
from app.games.seat import Seat
from engine.battle.commands import AnyBattleCommand, InBattle
from engine.battle.options import options
from engine.campaign.orders.planning import SetReady
from engine.clock.readiness import all_ready
from engine.computer.battle import player as in_battle
from engine.computer.battle.umpire import ruling
from engine.computer.campaign import player as on_the_map
from engine.core.actor import Actor
from engine.core.refusal import Refusal
from engine.core.values import Id
from engine.model.campaign.state import Plans
from engine.model.game import World
from engine.model.play import Command

logger = logging.getLogger(__name__)

SECONDS_TO_RETRY = 5
_UMPIRE = Seat(id="computer", rank=0, actor=Actor(name="The computer", role="gm"))
_PASSES = ("end_turn", "finish_deployment", "finish_preparation")

Wanted = Callable[[], bool]
"""Whether the computer is still asked to play. It may be stopped while it thinks."""


def signed(actor: Actor, seat: str = "computer") -> Seat:
    """The seat from which the computer acts, under a name by which the log shows that it did."""
    return Seat(id=seat, rank=0, actor=replace(actor, name=f"{actor.name} (computer)"))


class Hand(NamedTuple):
    """Each move says whether there may be more to do at once. If not, only a change brings more."""

    live: LiveGame
    pace: float
    """Seconds before each move that people can see."""

    async def rule_on_battle(self, id: Id, wanted: Wanted) -> bool:
        """Stand in for the GM, to place zones or call off a stalemate."""
        live, world = self.live, self.live.game
        if world.is_paused(id) or not (command := ruling(world, id)):
            return False

        def still_apt() -> bool:
            return wanted() and live.game.battles.get(id) == world.battles[id]

        await self.give(_UMPIRE, InBattle(battle=id, command=command), still_apt)
        return True

    async def move_in_battle(self, seat: Seat, id: Id, wanted: Wanted) -> bool:
        live = self.live
        if not (world := _seen(live, seat)) or id not in world.battles or world.is_paused(id):
            return False

        def still_apt() -> bool:
            now = _seen(live, seat)
            return wanted() and now is not None and now.battles.get(id) == world.battles[id]

        # Passing is the way out of a fault in the tactics, which must not hold up the table.
        for think in (in_battle.next_command, _pass):
            try:
                if not (command := await asyncio.to_thread(think, world, id, seat.actor)):
                    return False
                await asyncio.sleep(self.pace)
                await self.give(seat, InBattle(battle=id, command=command), still_apt)
                return True
            except Exception:
                logger.exception("The computer could not move in battle %s of game %s", id, live.id)
        return False

    async def move_on_the_map(self, seat: Seat, wanted: Wanted) -> bool:
        live = self.live
        if not (world := _seen(live, seat)) or not world.campaign or world.paused:
            return False
        command = await asyncio.to_thread(on_the_map.next_command, world, seat.actor, seat.id)
        if not command:
            return False
        if isinstance(command, SetReady):
            if _would_never_rest(live):
                return False
            await asyncio.sleep(self.pace)  # Orders are secret: nobody has to keep up with those.

        def still_apt() -> bool:
            now = _seen(live, seat)
            return wanted() and now is not None and now.campaign == world.campaign

        try:
            await self.give(seat, command, still_apt)
        except Refusal as refusal:
            logger.error("The computer was refused on the map of game %s: %s", live.id, refusal)
            return False
        return True

    async def give(self, seat: Seat, command: Command, still_apt: Wanted) -> None:
        live, battle = self.live, getattr(command, "battle", None)
        try:
            # Asked within the game's turn, so that nobody's order can slip in between.
            async with live.turn():
                if still_apt() and not (live.game.is_paused(battle) or live.arrangements.archived):
                    await live.run(seat, command)
        except Contested:
            pass  # Another server may have made this very move, so it thinks again.
        except (Unavailable, SQLAlchemyError):
            await asyncio.sleep(SECONDS_TO_RETRY)


def _pass(world: World, id: Id, actor: Actor) -> AnyBattleCommand | None:
    commands = (it.command for it in options(world, id, actor).options)
    return next((it for it in commands if it.type in _PASSES), None)


def _would_never_rest(live: LiveGame) -> bool:
    """Whether the clock would run cycle after cycle on the computer's word alone.

    That is where a solo campaign gets to once its player has no unit left.
    """
    game, seats = live.game, live.arrangements.players()
    advance = game.clock.settings.advance if game.clock else None
    if not (game.campaign and advance and advance.when_ready and advance.to == "planning"):
        return False
    own = {id: actor for id, actor in seats.items() if actor.computer}
    plans = {
        faction: Plans(ready={id: it.name for id, it in own.items() if it.faction == faction})
        for faction in game.campaign.plans
    }
    return all_ready(replace(game, campaign=replace(game.campaign, plans=plans)), seats)


def _seen(live: LiveGame, seat: Seat) -> World | None:
    return None if live.lost_its_faction(seat) else live.sight(seat).world
