"""The GM's view as every seat may have it after the game: when it is open, and what it omits."""

from collections.abc import Sequence

from app.history.replay.queries import Stored, Tape, full_view_opened_at
from engine.core.patch import diff
from engine.core.record import Json, without
from engine.model.game import World

PRIVATE_FIELDS = ("notes", "scheduled", "reports")
"""Where a campaign holds the GM's own writing. Only the notes that players could read are shown."""

_GM_WORDS = ("news", "edited")
"""Such an event may be a reminder, or quote a note. It shows only if some player was told it."""


def is_over(world: World) -> bool:
    if world.campaign:
        return world.campaign.ended
    return bool(world.battles) and all(it.stage == "closed" for it in world.battles.values())


def is_open(tape: Tape, world: World, seq: int) -> bool:
    """From the GM's tape and sight. Once play has resumed, a later end does not open it again."""
    opened_at = full_view_opened_at(tape.connection, tape.game)
    if not opened_at or not is_over(world):
        return False
    return not any(_resumes(world, it.patch) for it in tape.read(opened_at, seq))


def _resumes(world: World, patch: Json) -> bool:
    if world.campaign:
        return patch.get("campaign", {}).get("ended") is False
    battles = patch.get("battles", {}).values()
    return any(not it or it.get("stage", "closed") != "closed" for it in battles)


def with_shared_events(tape: Tape, updates: Sequence[Stored]) -> list[Stored]:
    worded = [it.position for it in updates for event in it.events if event["type"] in _GM_WORDS]
    heard = tape.told_to_players(_GM_WORDS, worded[0]) if worded else set()

    def shared(event: Json) -> bool:
        if event["type"] == "message":
            return bool(event["to"] == "everyone")
        return event["type"] not in _GM_WORDS or event["text"] in heard

    return [it._replace(events=list(filter(shared, it.events))) for it in updates]


def shared_view(view: Json) -> Json:
    if "campaign" not in view:
        return view
    campaign = view["campaign"]
    notes = {id: it for id, it in campaign["notes"].items() if it["seen_by"] != "gm"}
    return view | {"campaign": campaign | {it: {} for it in PRIVATE_FIELDS} | {"notes": notes}}


def shared_patch(before: Json, patch: Json, after: Json) -> Json:
    """A patch need not say whose a note is, so that part is made anew from the two views."""
    changed = patch.get("campaign", {})
    if changed.keys().isdisjoint(PRIVATE_FIELDS):
        return patch
    was, now = ({"notes": shared_view(it)["campaign"]["notes"]} for it in (before, after))
    campaign = without(changed, *PRIVATE_FIELDS) | diff(was, now)
    return patch | {"campaign": campaign} if campaign else without(patch, "campaign")
