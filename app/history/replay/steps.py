"""What a replay is made of: an outline of all its steps, and reels of them to play."""

from typing import NamedTuple

from sqlalchemy import Connection

from app.history.replay.full_view import (
    PRIVATE_FIELDS,
    shared_patch,
    shared_view,
    with_shared_events,
)
from app.history.replay.queries import Stored, Tape
from app.history.replay.views import view_at
from engine.core.actor import Audience
from engine.core.patch import merged
from engine.core.record import Json

STEPS_TO_A_REEL = 50
STEPS_TO_AN_OUTLINE = 1000


class Showing(NamedTuple):
    """What one caller may replay. Its methods block, so they run in a thread."""

    game: str
    audience: Audience
    last: int
    seeded: bool
    full: bool
    """It is the GM's view, less what stays private."""

    def tape(self, connection: Connection) -> Tape:
        return Tape(connection, self.game, self.audience)

    def reel(self, connection: Connection, seq: int) -> Json:
        """The view at a seq, with its events, and the steps that follow."""
        view = view_at(self.tape(connection), seq) | {"seeded": self.seeded}
        first, *rest = self._updates(connection, seq - 1, STEPS_TO_A_REEL)
        if self.full:
            before = view
            for n, update in enumerate(rest):
                after = merged(before, update.patch)
                rest[n] = update._replace(patch=shared_patch(before, update.patch, after))
                before = after
        return {
            "view": shared_view(view) if self.full else view,
            "events": first.events,
            "steps": [{"seq": it.seq, "events": it.events, "patch": it.patch} for it in rest],
        }

    def outline(self, connection: Connection, after: int) -> Json:
        updates = self._updates(connection, after, STEPS_TO_AN_OUTLINE)
        marks = [_mark(it) for it in updates if not (self.full and _is_blank(it))]
        end = after + STEPS_TO_AN_OUTLINE
        return {"marks": marks, "next": end} if end < self.last else {"marks": marks}

    def pictures(self, connection: Connection, seq: int) -> set[str | None]:
        view = view_at(self.tape(connection), seq)
        drawn = [view.get("backdrop", {}), *(it["board"] for it in view["battles"].values())]
        return {it.get("picture") for it in drawn}

    def _updates(self, connection: Connection, after: int, count: int) -> list[Stored]:
        tape = self.tape(connection)
        updates = list(tape.read(after, min(after + count, self.last)))
        return with_shared_events(tape, updates) if self.full else updates


def _is_blank(update: Stored) -> bool:
    """All that it did stays private."""
    changed = {*update.patch, *update.patch.get("campaign", ())}
    return not update.events and changed <= {"seq", "campaign", *PRIVATE_FIELDS}


def _mark(update: Stored) -> Json:
    changed = update.patch.get("battles", {})
    battles: Json = {it["battle"]: {} for it in update.events if "battle" in it} | changed
    # One that left the view has no board to show at this step.
    marks = {
        id: _only(it, "name", "stage", "round") for id, it in battles.items() if it is not None
    }
    on_map = (
        not marks
        or any("battle" not in it for it in update.events)
        or any("stage" in it for it in marks.values())
    )
    when = _only(update.patch.get("campaign", {}), "cycle", "phase")
    return {"seq": update.seq, "on_map": on_map, "battles": marks, **when}


def _only(patch: Json, *fields: str) -> Json:
    return {it: patch[it] for it in fields if it in patch}
