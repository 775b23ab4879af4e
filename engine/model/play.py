"""A command being carried out: the state so far, and what has happened."""

from collections.abc import Collection
from functools import cache
from typing import ClassVar, NamedTuple, Self, get_args

from engine.core.actor import Actor, Audience
from engine.core.dice import Dice, Roll, parse
from engine.core.record import Json, Record, load, replace, without
from engine.core.values import Id
from engine.model.clock import TIMELESS, Time
from engine.model.game import Game, World
from engine.model.units.roster import Unit


class Event(Record):
    text: str
    """What happened, in a sentence."""
    seq: int = 0
    by: str = ""
    """The name of the seat whose command this came from."""
    battle: Id | None = None
    cycle: int | None = None
    rolls: tuple[Roll, ...] | None = None
    news: bool | None = None
    """A campaign told it outside a cycle's results. It is also in its readers' next reports."""


@cache
def _kind_of(name: str) -> type[Event]:
    return next(
        kind for kind in Event.__subclasses__() if name in get_args(kind.__annotations__["type"])
    )


def event_from(written: Json) -> Event:
    return load(_kind_of(written["type"]), written)


class Told(NamedTuple):
    event: Event
    to: Collection[Audience]


class Play:
    def __init__(self, game: Game, dice: Dice, time: Time = TIMELESS) -> None:
        self.game = game
        self.dice = dice
        self.time = time
        self.told: list[Told] = []
        self._untold_rolls: list[Roll] = []
        self._counts: dict[str, int] = {}

    def roll(self, scope: str, label: str, expression: str) -> int:
        """Roll under the scope's key. The dice go out with the next event."""
        pool = parse(expression)
        if not pool.dice:
            return pool.total(0)
        used = self.game.rolls.get(scope)
        if used is None or used is not self._counts:  # One copy a command, however many dice fall.
            self._counts = dict(used or {})
            self.game = replace(self.game, rolls=self.game.rolls | {scope: self._counts})
        count = self._counts.get(label, 0)
        self._counts[label] = count + 1
        faces = self.dice.faces(scope, f"{label}/{count}", pool)
        self._untold_rolls.append(Roll(label=f"{label}/{count}", dice=expression, faces=faces))
        return pool.total(sum(faces))

    def forget_rolls(self, scope: str) -> None:
        """Drop the counts of labels that cannot come again."""
        self.game = replace(self.game, rolls=without(self.game.rolls, scope))

    def tell(self, event: Event, to: Collection[Audience]) -> Event:
        if self._untold_rolls:
            event = replace(event, rolls=tuple(self._untold_rolls))
            self._untold_rolls.clear()
        self.told.append(Told(event, to))
        return event

    def put_unit(self, id: Id, unit: Unit) -> None:
        self.game = replace(self.game, units=self.game.units | {id: unit})


class Command(Record):
    tag: ClassVar[str]
    """Its name in the stored log. A released tag never changes, whatever its class is called."""
    heavy: ClassVar[bool] = False
    """Its cost grows with the whole game, so the server runs it in a thread."""

    @property
    def subject(self) -> str | None:
        """Names what it gives orders to, so that two seats' commands can be seen to clash."""
        return None

    def eyes(self, world: World, actor: Actor) -> Audience:
        """By whose knowledge it is vetted."""
        return actor.audience

    def vet(self, world: World, actor: Actor) -> Self:
        """Refuse it, or fill in what it left open, going only by what the actor knows."""
        raise NotImplementedError

    def apply(self, play: Play) -> None:
        """Carry it out, on the truth."""
        raise NotImplementedError
