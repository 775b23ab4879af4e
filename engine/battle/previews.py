"""What an option can be expected to bring. Chances run from 0 to 1, and are exact."""

from typing import Literal

from engine.core.record import Record
from engine.core.values import Edge, Id, Modifiers

Outcome = Literal["natural_critical", "critical", "hit", "glancing", "miss"]


class Harm(Record):
    """What becomes of the unit that is struck."""

    expected_damage: float
    destroy: float
    breaks: float
    shatters: float


class Retaliation(Harm):
    """What comes back at the attacker, allowing for the chance that nothing does."""

    chance: float


class Odds(Harm):
    modifiers: Modifiers
    defense_modifiers: Modifiers
    outcomes: dict[Outcome, float]
    falter: float
    """The chance that a Wavering unit does not attack at all. With `outcomes`, it makes 1."""
    edge: Edge | None = None
    retaliation: Retaliation | None = None
    structure: Id | None = None
    """If it is aimed at one, `expected_damage` and `destroy` are that structure's."""
    reaches_occupant: float | None = None
    strays: dict[Id, float] | None = None
    """The chance that a miss lands on the square of each of these units."""


class Parting(Harm):
    attackers: tuple[Id, ...]


class Risks(Record):
    parting: Parting | None = None
    stuck: float | None = None
    """The chance of failing to leave difficult ground."""
    exertion: Literal["winded", "debilitated"] | None = None


class Prospect(Record):
    cost: int | None = None
    """Movement used."""
    odds: Odds | None = None
    also: Odds | None = None
    """Against a split attack's second target, as if it were the only one."""
    risks: Risks | None = None
    opens: dict[Id, Odds] | None = None
    """For a change of facing: whom the unit could then attack."""
