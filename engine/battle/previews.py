"""The odds and risks that come with an option. Chances are exact, and run from 0 to 1."""

from typing import Literal

from engine.core.record import Record
from engine.core.values import Edge, Id, Modifiers

Outcome = Literal["natural_critical", "critical", "hit", "glancing", "miss"]


class Harm(Record):
    """The expected damage to a unit, and its chances of being destroyed, Broken or Shattered."""

    expected_damage: float
    destroy: float
    breaks: float
    shatters: float


class Retaliation(Harm):
    """The harm to the attacker from retaliation, weighted by the `chance` that there is any."""

    chance: float


class Odds(Harm):
    modifiers: Modifiers
    defense_modifiers: Modifiers
    outcomes: dict[Outcome, float]
    falter: float
    """The chance that a Wavering unit does not attack. This and `outcomes` add up to 1."""
    edge: Edge | None = None
    retaliation: Retaliation | None = None
    structure: Id | None = None
    """The structure aimed at, if any. `expected_damage` and `destroy` then refer to it."""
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
    """The movement that the command uses."""
    odds: Odds | None = None
    also: Odds | None = None
    """The odds against a split attack's second target, as if it were the only one."""
    risks: Risks | None = None
    opens: dict[Id, Odds] | None = None
    """For a change of facing: the odds against each enemy that the unit could then attack."""
