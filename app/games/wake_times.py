"""When a game next needs a server though nobody calls. It is stored with each write."""

from time import time

from app.games.metadata import Arrangements
from app.storage.database import Head
from engine.clock.timed_commands import running_deadline, wake_at
from engine.model.game import Game

REMINDERS_S = (24 * 3600, 3600)
"""How long before a deadline."""
COMPUTER_GRACE_S = 3
"""How long the computer may seem idle before any server looks to see whether it has a move."""
_SKEW_S = 1
"""Or a server whose clock is behind would take a reminder that has gone out for one to come."""


def next_head(last: Head, game: Game, arrangements: Arrangements, at_rest: bool = False) -> Head:
    """`at_rest` says that the computer has looked at this very state, and found nothing to do."""
    if arrangements.archived or not (game.clock or arrangements.has_computer):
        return Head(last.revision + 1)
    clock = wake_at(game, arrangements.players()) if game.clock else None
    reminder = _next_reminder(game, last.remind_at) if arrangements.webhooks else None
    computer = time() + COMPUTER_GRACE_S if arrangements.has_computer and not at_rest else None
    soonest = min((it for it in (clock, reminder, computer) if it is not None), default=None)
    return Head(last.revision + 1, soonest, reminder)


def _next_reminder(game: Game, pending: float | None) -> float | None:
    """One whose time is past counts only if it has been waiting since before then."""
    due = running_deadline(game)
    times = (due.ends - ahead for ahead in REMINDERS_S) if due else ()
    return next((it for it in times if it == pending or it > time() + _SKEW_S), None)
