"""What the tests of rewinds and of dice records share."""

from app.history.dice_audit.proof import check
from app.history.dice_audit.record import DiceRecord
from engine.core.record import load
from tests.support.campaign_api import ok


def points(game, **params):
    return game.gm.get("/rewind/points", **params)["points"]


def latest(game):
    """The position of the last command."""
    return points(game)[0]["position"]


def ask_rewind(seat, before, headers=None, **more):
    return seat.request("POST", "/rewind", json={"before": before} | more, headers=headers)


def rewind(game, before, **more):
    """Rewinds the game, and gives the event that tells the GM so."""
    events = ok(ask_rewind(game.gm, before, **more))["events"]
    return next(it for it in events if it["type"] == "rewound")


def resume(game):
    return ok(game.gm.request("POST", "/rewind/resume"))


def world(seat):
    """A view, less what a rewind adds to it."""
    return {key: it for key, it in seat.get().items() if key not in ("seq", "paused")}


def rolls(events):
    return [roll for event in events for roll in event.get("rolls", ())]


def verdict(seat):
    return check(load(DiceRecord, seat.get("/record")))
