"""A unit on the field, with its sheet and its conditions brought together."""

from dataclasses import replace
from typing import Literal, NamedTuple, Self

from engine.battle.board import Square, distance, in_line
from engine.battle.conditions import HEART, Condition
from engine.battle.state import Fighter, Muster, SideName
from engine.house_rules import BattleRules
from engine.roster import BattleStats, Unit
from engine.values import Id, Modifiers

ENGAGED_SHOOTER = {"attack": -10, "morale": -5}  # B13


def battle_stats(unit: Unit) -> BattleStats:
    assert unit.battle, "only units with battle stats are mustered"
    return unit.battle


class Combatant(NamedTuple):
    """How a unit stands at one moment. Odds ask "what if" by changing a copy."""

    id: Id
    unit: Unit
    fighter: Fighter
    muster: Muster
    rules: BattleRules

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def stats(self) -> BattleStats:
        return battle_stats(self.unit)

    @property
    def side(self) -> SideName:
        return self.muster.side

    @property
    def at(self) -> Square:
        return self.fighter.at

    @property
    def melees(self) -> bool:
        return self.stats.type != "ranged"

    def has(self, condition: Condition) -> bool:
        return condition in self.fighter.conditions

    def faces(self, other: "Combatant") -> bool:
        return in_line(self.at, self.fighter.facing, other.at)

    def distance_to(self, other: "Combatant") -> int:
        return distance(self.at, other.at)

    def modifiers(self, stat: Literal["attack", "defense", "morale"]) -> Modifiers:
        parts: Modifiers = {"base": getattr(self.stats, stat)}
        for condition in self.fighter.conditions:
            if condition in HEART and self.has("broken"):  # B10
                continue
            if amount := getattr(self.rules.conditions.get(condition), stat, 0):
                parts[condition] = amount
        if self.fighter.engaged and not self.melees and stat in ENGAGED_SHOOTER:
            parts["engaged"] = ENGAGED_SHOOTER[stat]
        return parts

    def engaging(self, enemy: Id) -> Self:
        engaged = tuple(sorted({*self.fighter.engaged, enemy}))
        return self._replace(fighter=replace(self.fighter, engaged=engaged))

    def hurt(self, damage: int) -> Self:
        """After the damage, and Diminished if that leaves half its HP or less (B9)."""
        unit = replace(self.unit, hp=max(0, self.unit.hp - damage))
        fighter = self.fighter.gaining("diminished") if unit.at_half_or_less else self.fighter
        return self._replace(unit=unit, fighter=fighter)
