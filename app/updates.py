"""What each audience is told of a change."""

from typing import NamedTuple

from app.storage.log import Update, text
from engine.actor import Audience
from engine.game import Game, World
from engine.known import known
from engine.patch import Memo, diff
from engine.play import Told
from engine.record import Json, dump, without


class Sight(NamedTuple):
    """What an audience knows, and how many updates it took to know it."""

    world: World
    seq: int

    def view(self, seeded: bool) -> Json:
        return {"seq": self.seq, "seeded": seeded, **_shown(dump(self.world))}


def project(
    sights: dict[Audience, Sight], game: Game, told: list[Told], by: str
) -> tuple[dict[Audience, Sight], list[Update]]:
    """The new sights and the updates. An audience with nothing to hear gets none, nor a new seq."""
    written = [(dump(event) | {"by": by}, to) for event, to in told]
    seen, updates, memo = {}, [], Memo()
    for audience in game.audiences:
        before, world = sights.get(audience), known(game, audience)
        seq = before.seq if before else 0
        patch = _shown(diff(before.world if before else {}, world, memo))
        events = [event | {"seq": seq + 1} for event, to in written if audience in to]
        if patch or events:
            seq += 1
            updates.append(Update(audience, seq, text(events), text(patch | {"seq": seq})))
        seen[audience] = Sight(world, seq)
    return seen, updates


def _shown(written: Json) -> Json:
    """A world or a patch, less the notes for taking back, which only the rules read."""
    for id, battle in written.get("battles", {}).items():
        if battle and "take_backs" in battle:
            rest = without(battle, "take_backs")
            battles = written["battles"] | {id: rest} if rest else without(written["battles"], id)
            written = written | {"battles": battles} if battles else without(written, "battles")
    return written
