"""A command being carried out: the state so far, and what has happened."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple, Self

from engine.actor import Actor, Audience
from engine.dice import Dice, Roll, parse
from engine.game import Game, World
from engine.record import Record, without
from engine.roster import Unit
from engine.values import Id


class Event(Record):
    text: str
    """What happened, in a sentence."""
    seq: int = 0
    by: str = ""
    """The name of the seat whose command this came from."""
    battle: Id | None = None
    rolls: tuple[Roll, ...] | None = None


class Told(NamedTuple):
    event: Event
    to: Collection[Audience]


class Play:
    def __init__(self, game: Game, dice: Dice) -> None:
        self.game = game
        self.dice = dice
        self.told: list[Told] = []
        self._untold_rolls: list[Roll] = []

    def roll(self, scope: str, label: str, expression: str) -> int:
        """Roll under the scope's key. The dice go out with the next event."""
        pool = parse(expression)
        if not pool.dice:
            return pool.total(0)
        used = self.game.rolls.get(scope, {})
        count = used.get(label, 0)
        self.game = replace(self.game, rolls=self.game.rolls | {scope: used | {label: count + 1}})
        faces = self.dice.faces(scope, f"{label}/{count}", pool)
        self._untold_rolls.append(Roll(label=f"{label}/{count}", dice=expression, faces=faces))
        return pool.total(sum(faces))

    def forget_rolls(self, scope: str) -> None:
        """Drop the counts of labels that cannot come again."""
        self.game = replace(self.game, rolls=without(self.game.rolls, scope))

    def tell(self, event: Event, to: Collection[Audience]) -> None:
        if self._untold_rolls:
            event = replace(event, rolls=tuple(self._untold_rolls))
            self._untold_rolls.clear()
        self.told.append(Told(event, to))

    def put_unit(self, id: Id, unit: Unit) -> None:
        self.game = replace(self.game, units=self.game.units | {id: unit})


class Command(Record):
    @property
    def subject(self) -> str | None:
        """Names what it gives orders to, so that two seats' commands can be seen to clash."""
        return None

    def vet(self, world: World, actor: Actor) -> Self:
        """Refuse it, or fill in what it left open, going only by what the actor knows."""
        raise NotImplementedError

    def apply(self, play: Play) -> None:
        """Carry it out, on the truth."""
        raise NotImplementedError
