"""Sets and reads a game's timers over the API."""

from tests.support.battle_api import sql

LATER = 4_000_000_000


def set_clock(seat, **settings):
    return seat.request("PUT", "/clock", json=settings)


def wake_at(game):
    """Read from the file, so as not to load the game."""
    return sql(game.server, "SELECT wake_at FROM games WHERE id = ?", game.id)[0][0]


def changes(seat):
    return [it["change"] for it in seat.events() if it["type"] == "clock"]
