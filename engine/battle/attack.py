"""Engaging (B5), attacking (B6) and shooting (B13)."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, Self

from engine.battle.blows import strike
from engine.battle.board import label
from engine.battle.combatant import Combatant
from engine.battle.command import Manoeuvre, check_action
from engine.battle.field import Field, Fight
from engine.battle.morale import roll_check, suffer
from engine.battle.odds import attack_odds
from engine.battle.prospect import Prospect
from engine.battle.retaliation import retaliate
from engine.play import Event
from engine.refusal import Illegal
from engine.values import Id

INCREMENTS = 5


class Engaged(Event):
    type: Literal["engaged"] = "engaged"
    rule: str = "B5"
    unit: Id
    target: Id


def reach(unit: Combatant) -> int:
    return max(1, (unit.stats.range_increment or 0) * INCREMENTS)


def _enemies_ahead(field: Field, unit: Combatant) -> list[Combatant]:
    line = islice(field.battle.board.ahead(unit.at, unit.fighter.facing), reach(unit))
    standing = (field[id] for square in line if (id := field.occupants.get(square)))
    if enemies := [other for other in standing if other.side != unit.side]:
        return enemies
    where = "in the square ahead" if reach(unit) == 1 else "straight ahead and in range"
    raise Illegal("no_target", f"There is no enemy {where}.", "B6")


class Targeted(Manoeuvre):
    target: Id

    def units_named(self) -> tuple[Id, ...]:
        return (self.unit, self.target)

    def check_details(self, field: Field, unit: Combatant) -> None:
        target = field.on_field(self.target)
        if target.side == unit.side:
            raise Illegal("not_an_enemy", f"{target.name}: on your own side.", self.rule)
        if unit.melees and unit.distance_to(target) > 1:
            detail = f"{unit.name} must stand next to {target.name}; a diagonal does not count."
            raise Illegal("not_adjacent", detail, "B5")
        if not unit.faces(target):
            detail = f"{unit.name} must have {target.name} straight ahead."
            raise Illegal("not_facing", detail, self.rule)


class Engage(Targeted):
    """Bind the adjacent enemy that the unit faces. It is free, and a melee attack includes it."""

    rule = "B5"
    type: Literal["engage"] = "engage"

    @classmethod
    def check_able(cls, field: Field, unit: Combatant) -> None:
        super().check_able(field, unit)
        if not unit.melees:
            raise Illegal("no_melee", "Only a unit with a melee attack can engage.", "B5")

    def check_details(self, field: Field, unit: Combatant) -> None:
        super().check_details(field, unit)
        if self.target in unit.fighter.engaged:
            raise Illegal("already_engaged", "These two are already engaged.", "B5")

    @classmethod
    def candidates(cls, field: Field, unit: Combatant) -> Iterator[tuple[Self, Prospect]]:
        for enemy in _enemies_ahead(field, unit):
            yield cls(unit=unit.id, target=enemy.id), Prospect()

    def apply(self, fight: Fight) -> None:
        fight.bind(self.unit, self.target)
        text = f"{fight.name(self.unit)} engaged {fight.name(self.target)}."
        fight.tell(Engaged(text=text, unit=self.unit, target=self.target))


class Attack(Targeted):
    """Spend the unit's action to attack an enemy straight ahead, in melee or at range."""

    rule = "B6"
    reversible = False
    type: Literal["attack"] = "attack"

    @classmethod
    def check_able(cls, field: Field, unit: Combatant) -> None:
        super().check_able(field, unit)
        check_action(unit)
        if unit.has("terrorized"):
            raise Illegal("terrorized", "A Terrorized unit cannot attack.", "B9")

    def check_details(self, field: Field, unit: Combatant) -> None:
        super().check_details(field, unit)
        if not unit.melees:
            _check_shot(field, unit, field[self.target])

    @classmethod
    def candidates(cls, field: Field, unit: Combatant) -> Iterator[tuple[Self, Prospect]]:
        for enemy in _enemies_ahead(field, unit):
            odds = attack_odds(unit, enemy, field.battle.round)
            yield cls(unit=unit.id, target=enemy.id), Prospect(odds=odds)

    def apply(self, fight: Fight) -> None:
        unit = fight[self.unit]
        fight.put(unit.id, unit.fighter.spending("action"))
        if unit.has("wavering") and not _dares(fight, unit):
            return
        if unit.melees and self.target not in unit.fighter.engaged:
            fight.bind(unit.id, self.target)
        suffer(fight, self.target, strike(fight, fight[unit.id], fight[self.target], "attack"))
        retaliate(fight, self.target, unit.id)


def _check_shot(field: Field, unit: Combatant, target: Combatant) -> None:
    away = unit.distance_to(target)
    if away > reach(unit):
        detail = f"The target is {away} squares away, and {unit.name} can reach {reach(unit)}."
        raise Illegal("out_of_range", detail, "B13")
    for square in islice(field.battle.board.ahead(unit.at, unit.fighter.facing), away - 1):
        if (ground := field.ground(square)).blocks_sight:
            detail = f"The line of sight is blocked by the {ground.name} at {label(square)}."
            raise Illegal("no_line_of_sight", detail, "B13")
    if (ground := field.ground(target.at)).cover:
        detail = f"{target.name} cannot be shot at in the cover of the {ground.name}."
        raise Illegal("in_cover", detail, "B1")


def _dares(fight: Fight, unit: Combatant) -> bool:
    check = roll_check(fight, unit.id)
    outcome = "found the nerve to attack" if check.passed else "would not attack"
    fight.tell(check.event(unit.id, "wavering", "B9", f"Wavering, {unit.name} {outcome}."))
    return check.passed
