"""Stopping a game's timers, for when nobody is there to play it."""

from app.games.live import LiveGame
from app.games.seat import Seat
from engine.clock.commands import PauseCountdown


async def pause_countdowns(live: LiveGame, gm: Seat) -> None:
    """They keep the time that is left, until the GM resumes them. The caller holds the turn."""
    if clock := live.game.clock:
        for battle, due in [(None, clock.orders), *clock.turns.items()]:
            if due and due.state == "running":
                await live.run(gm, PauseCountdown(battle=battle))
