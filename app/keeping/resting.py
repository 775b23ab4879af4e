"""Archiving and deleting a game, so that nothing goes on running for it."""

from app.games import Games
from app.listener import Close
from app.live import LiveGame
from app.seats import Seat
from app.storage.archive import delete_rows, set_archived
from app.webhooks.heralds import Heralds
from engine.clock.commands import PauseCountdown


async def pause_countdowns(live: LiveGame, gm: Seat) -> None:
    """They keep the time that is left, until the GM resumes them. The caller holds the turn."""
    if clock := live.game.clock:
        for battle, due in [(None, clock.orders), *clock.turns.items()]:
            if due and due.state == "running":
                await live.run(gm, PauseCountdown(battle=battle))


async def archive(games: Games, live: LiveGame, gm: Seat, archived: bool) -> None:
    """Or bring it back. The caller holds the turn."""
    if archived:
        await pause_countdowns(live, gm)
    try:
        await set_archived(games.database, live.id, archived)
    finally:  # A commit that reported failure may have landed, and loading again finds out.
        games.retire(live)
    await games.get(live.id)  # Back in play, it wakes the computer and the clock.


async def delete(games: Games, live: LiveGame) -> None:
    """The caller holds the turn."""
    try:
        await delete_rows(games.database, live.id)
        for listener in live.listeners:
            listener.dismiss(Close.BAD_TOKEN)
    finally:
        games.retire(live)
    herald = games.observer(Heralds).of(live)
    herald.close()
    herald.outboxes.clear()
    herald.chat_ids.clear()
