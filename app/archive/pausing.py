"""Pausing the timers of a game that is archived or imported."""

from app.games.live import LiveGame
from app.games.seat import Seat
from engine.clock.commands import PauseCountdown


async def pause_countdowns(live: LiveGame, gm: Seat) -> None:
    """Pause every running countdown until the GM resumes it. The caller holds the game's lock."""
    if clock := live.game.clock:
        for battle, due in [(None, clock.orders), *clock.turns.items()]:
            if due and due.state == "running":
                await live.run(gm, PauseCountdown(battle=battle))
