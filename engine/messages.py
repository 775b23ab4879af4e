"""Chat between the players. Messages are delivered at once in any phase, and no rule reads them."""

from typing import Annotated, Literal, Self

from pydantic import StringConstraints

from engine.core.actor import GM, Actor, audience_of, faction_of
from engine.core.record import replace
from engine.core.refusal import NotYours, Unknown
from engine.core.values import ADDRESSEE, Id, Words
from engine.model.game import World
from engine.model.play import Command, Event, Play

Addressee = Annotated[str, StringConstraints(pattern=ADDRESSEE, max_length=200)]


class Said(Event):
    type: Literal["message"] = "message"
    faction: Id | None = None
    """The speaker's faction. Absent for the GM."""
    to: str


class Say(Command):
    tag = "Say"
    text: Words
    to: Addressee
    faction: Id | None = None

    def vet(self, world: World, actor: Actor) -> Self:
        if (faction := faction_of(self.to)) and faction not in world.factions:
            raise Unknown("unknown_faction", f"There is no faction {faction!r}.")
        if actor.role == "spectator":
            raise NotYours("only_watching", "Spectators can read, but not speak.")
        return replace(self, faction=actor.faction)

    def apply(self, play: Play) -> None:
        readers = {GM, self.to, audience_of(self.faction) if self.faction else GM}
        said = Said(text=self.text, faction=self.faction, to=self.to, cycle=play.game.cycle)
        play.tell(said, play.game.audiences if self.to == "everyone" else readers)
