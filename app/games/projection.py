"""What each audience is told of a change."""

from itertools import compress
from typing import NamedTuple

from app.storage.log import Update, text
from engine.core.actor import Audience
from engine.core.patch import Memo, diff
from engine.core.record import Json, dump, without
from engine.model.game import Game, World
from engine.model.play import Told
from engine.visibility import known_to_each

_UNBORN: tuple[Json, int] = ({}, 0)
"""The sight of an audience that has yet to be told anything."""


class Sight(NamedTuple):
    """What an audience knows, and how many updates it took to know it."""

    world: World
    seq: int

    def view(self, seeded: bool) -> Json:
        return {"seq": self.seq, "seeded": seeded, **_shown(dump(self.world))}


def project(
    sights: dict[Audience, Sight], game: Game, told: list[Told], by: str, memo: Memo | None = None
) -> tuple[dict[Audience, Sight], list[Update]]:
    """The new sights and the updates. An audience with nothing to hear gets none, nor a new seq."""
    written = [dump(event) | {"by": by} for event, _ in told]
    seen, updates, memo = {}, [], memo or Memo()
    worded: dict[tuple[int, ...], tuple[str, str] | None] = {}
    for audience, world in known_to_each(game).items():
        before, seq = sights.get(audience, _UNBORN)
        hears = [audience in to for _, to in told]
        # Audiences that stand alike are told alike, so that is worded once.
        if (stance := (id(before), id(world), seq, *hears)) not in worded:
            patch = _shown(diff(before, world, memo))
            worded[stance] = _worded(list(compress(written, hears)), patch, seq + 1)
        if words := worded[stance]:
            seq += 1
            updates.append(Update(audience, seq, *words))
        seen[audience] = Sight(world, seq)
    return seen, updates


def _worded(events: list[Json], patch: Json, seq: int) -> tuple[str, str] | None:
    if not (events or patch):
        return None
    return text([event | {"seq": seq} for event in events]), text(patch | {"seq": seq})


def _shown(written: Json) -> Json:
    """A world or a patch, less the notes for taking back, which only the rules read."""
    for id, battle in written.get("battles", {}).items():
        if battle and "take_backs" in battle:
            rest = without(battle, "take_backs")
            battles = written["battles"] | {id: rest} if rest else without(written["battles"], id)
            written = written | {"battles": battles} if battles else without(written, "battles")
    return written
