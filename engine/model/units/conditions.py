"""The table of conditions (B9)."""

from typing import Literal

from engine.core.record import Record
from engine.core.values import Bonus

Condition = Literal[
    "diminished",
    "broken",
    "winded",
    "debilitated",
    "unsettled",
    "wavering",
    "terrorized",
    "encouraged",
    "inspired",
    "pursuing",
    "charged",
    "braced",
]


class Effect(Record):
    attack: Bonus = 0
    defense: Bonus = 0
    morale: Bonus = 0


class Bonuses(Effect):
    damage: Bonus = 0
    speed: Bonus = 0


CONDITIONS: dict[Condition, Effect] = {
    "diminished": Effect(attack=-2, defense=-2),
    "winded": Effect(attack=-1, defense=-1, morale=-2),
    "debilitated": Effect(attack=-3, defense=-3, morale=-6),
    "unsettled": Effect(attack=-1, morale=-2),
    "wavering": Effect(attack=-2, morale=-4),
    "terrorized": Effect(attack=-4, morale=-8),
    "encouraged": Effect(attack=1, morale=1),
    "inspired": Effect(attack=2, morale=2),
    "pursuing": Effect(defense=-2),
    "charged": Effect(defense=-2),
    "braced": Effect(defense=2),
}

# A ladder lists the forms of one condition, from mild to severe. A unit has one of them at most.
Ladder = tuple[Condition, ...]
EXERTION: Ladder = ("winded", "debilitated")
FEAR: Ladder = ("unsettled", "wavering", "terrorized")
HEART: Ladder = ("encouraged", "inspired")
LADDER_OF = {rung: ladder for ladder in (EXERTION, FEAR, HEART) for rung in ladder}

EXPIRES_INTO: dict[Condition, Condition] = {"wavering": "unsettled", "terrorized": "unsettled"}
