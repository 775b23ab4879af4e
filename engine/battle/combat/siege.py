"""Attacks on a square: artillery, siege units and rams (B13, B14)."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Literal, Self

from engine.battle.combat.attack import Assault, Attack, check_sight, reach
from engine.battle.combat.attack_roll import Blow, Style, aim_at
from engine.battle.combat.morale import suffer
from engine.battle.combat.odds import D20, daring, square_odds
from engine.battle.combat.structures import batter
from engine.battle.combatant import Combatant
from engine.battle.context import Field, Fight
from engine.battle.previews import Odds, Outcome, Prospect
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id, Modifiers
from engine.model.battle.board import STEPS, Facing, Square, distance, in_line, label
from engine.model.play import Event

SQUARE_DEFENSE = 10
FARTHER_EVERY = 5


class SquareAttacked(Event):
    type: Literal["siege"] = "siege"
    rule: str = "B13"
    attacker: Id
    at: Square
    natural: int
    modifiers: Modifiers
    total: int
    defense: int
    outcome: Outcome
    landed: Square | None = None
    """Absent if it hit no square of the board."""
    rolled: int
    damage: int


class OnSquare(Assault):
    at: Square

    def check_details(self, field: Field, unit: Combatant) -> None:
        if self.at not in field.battle.board or not in_line(unit.at, unit.fighter.facing, self.at):
            raise Illegal("not_facing", f"{unit.name} must have that square straight ahead.", "B6")


def _blow(unit: Combatant, at: Square, style: Style) -> tuple[Blow, Modifiers]:
    modifiers = aim_at(unit, at)
    plus = sum(unit.modifiers("damage").values())
    return Blow(sum(modifiers.values()), SQUARE_DEFENSE, unit.damage, plus, style=style), modifiers


def _scattered(at: Square, way: Facing, missed_by: int) -> Square:
    (dx, dy), squares = STEPS[way], 1 + missed_by // FARTHER_EVERY
    return at[0] + dx * squares, at[1] + dy * squares


class Bombard(OnSquare):
    """Artillery, or a ranged siege unit, shoots at a square. A miss lands somewhere near it."""

    rule = "B13"
    type: Literal["bombard"] = "bombard"

    @classmethod
    def suits(cls, field: Field, unit: Combatant) -> bool:
        return unit.is_artillery or (unit.can("siege") and unit.stats.range_increment is not None)

    @classmethod
    def check_able(cls, field: Field, unit: Combatant) -> None:
        super().check_able(field, unit)
        if not cls.suits(field, unit) or not unit.shoots:
            raise Illegal(
                "cannot_bombard", "Only artillery and ranged siege shoot at a square.", "B13"
            )
        if unit.is_artillery and unit.fighter.engaged:
            raise Illegal("engaged", "Artillery cannot fire while it is engaged.", "B13")
        if unit.is_artillery and "move" in unit.fighter.spent:
            raise Illegal("moved", "Artillery cannot move and fire in one turn.", "B13")

    def check_details(self, field: Field, unit: Combatant) -> None:
        super().check_details(field, unit)
        check_sight(field, unit, self.at)

    @classmethod
    def candidates(cls, field: Field, unit: Combatant) -> Iterator[tuple[Self, Prospect]]:
        line = islice(field.battle.board.ahead(unit.at, unit.fighter.facing), reach(unit))
        marks = [
            it
            for it in line
            if it in field.structure_at or field.holder(it) not in (None, unit.side)
        ]
        if not marks:
            raise Illegal(
                "no_target", "No enemy or structure is straight ahead and in range.", "B6"
            )
        for at in marks:
            blow, modifiers = bombarding(unit, at)
            odds = square_odds(field, unit, at, blow, modifiers, from_afar=True)
            yield (
                cls(unit=unit.id, at=at),
                Prospect(odds=replace(odds, strays=strays(field, unit, at, blow))),
            )

    def strike(self, fight: Fight) -> None:
        unit = fight[self.unit]
        blow, modifiers = bombarding(unit, self.at)
        _resolve(fight, unit, self.at, blow, modifiers, from_afar=True)


def bombarding(unit: Combatant, at: Square) -> tuple[Blow, Modifiers]:
    return _blow(unit, at, "artillery" if unit.is_artillery else "siege")


def strays(field: Field, unit: Combatant, at: Square, blow: Blow) -> dict[Id, float]:
    """The chance that a miss lands on each unit that stands near, friend or foe."""
    struck: dict[Id, float] = defaultdict(float)
    for natural in (it for it in D20 if blow.outcome(it) == "miss"):
        for way in STEPS:
            landed = _scattered(at, way, SQUARE_DEFENSE - natural - blow.bonus)
            for id in field.occupants.get(landed, ()):
                struck[id] += daring(unit) / 20 / len(STEPS)
    return dict(struck)


class Breach(OnSquare):
    """Attack the structure ahead: as a siege unit, with a ram, or for want of both."""

    rule = "B14"
    type: Literal["breach"] = "breach"

    @classmethod
    def suits(cls, field: Field, unit: Combatant) -> bool:
        return bool(field.battle.structures) and (
            unit.melees or bool(unit.equipment and unit.equipment.ram)
        )

    @classmethod
    def check_able(cls, field: Field, unit: Combatant) -> None:
        super().check_able(field, unit)
        if unit.equipment and unit.equipment.ram:
            return
        if not unit.melees:
            raise Illegal("no_melee", "It takes a melee attack or a ram.", "B14")
        if not unit.can("siege") and _has_siege_train(field, unit):
            detail = (
                "While a side has artillery, a siege unit or a ram, only those harm structures."
            )
            raise Illegal("not_siege", detail, "B14")

    def check_details(self, field: Field, unit: Combatant) -> None:
        super().check_details(field, unit)
        if distance(unit.at, self.at) > 1 or self.at not in field.structure_at:
            raise Illegal("no_structure", "There is no structure in the square ahead.", "B14")

    @classmethod
    def candidates(cls, field: Field, unit: Combatant) -> Iterator[tuple[Self, Prospect]]:
        at = next(field.battle.board.ahead(unit.at, unit.fighter.facing), None)
        if at is None or at not in field.structure_at:
            raise Illegal("no_structure", "There is no structure in the square ahead.", "B14")
        odds: Odds = square_odds(field, unit, at, *breaching(unit, at), from_afar=False)
        yield cls(unit=unit.id, at=at), Prospect(odds=odds)

    def strike(self, fight: Fight) -> None:
        unit = fight[self.unit]
        _resolve(fight, unit, self.at, *breaching(unit, self.at), from_afar=False)


def breaching(unit: Combatant, at: Square) -> tuple[Blow, Modifiers]:
    if unit.equipment and (ram := unit.equipment.ram):
        return Blow(ram.attack, SQUARE_DEFENSE, ram.damage, style="siege"), {"ram": ram.attack}
    # A hybrid sets about it hand to hand, as if it were engaged.
    return _blow(unit.engaging(unit.id), at, "siege" if unit.can("siege") else "improvised")


def _has_siege_train(field: Field, unit: Combatant) -> bool:
    if any(it.ram and it.side == unit.side for it in field.battle.structures.values()):
        return True
    roster = field.battle.roster.items()
    present = (
        field.stats(id)
        for id, it in roster
        if it.side == unit.side and it.status in ("fielded", "reserve")
    )
    return any(stats.type == "artillery" or "siege" in stats.qualities for stats in present)


def _resolve(
    fight: Fight, unit: Combatant, at: Square, blow: Blow, modifiers: Modifiers, from_afar: bool
) -> None:
    natural = fight.roll(unit.id, "attack")
    rolled = blow.boosted(fight.roll(unit.id, "attack-damage", blow.damage))
    outcome, total = blow.outcome(natural), natural + blow.bonus
    landed: Square | None = at
    if outcome == "miss":
        way = list(STEPS)[fight.roll(unit.id, "scatter", "1d4") - 1] if from_afar else None
        stray = _scattered(at, way, SQUARE_DEFENSE - total) if way else None
        landed = stray if stray and stray in fight.battle.board else None
    damage = blow.dealt("hit" if outcome == "miss" else outcome, rolled) if landed else 0
    structure, standing = (
        fight.structure_at.get(landed or at),
        fight.occupants.get(landed or at, ()),
    )
    fight.tell(
        SquareAttacked(
            text=f"{unit.name} {'bombarded' if from_afar else 'battered at'} {label(at)}: "
            f"{_result(fight, outcome, landed, damage)}",
            attacker=unit.id,
            at=at,
            natural=natural,
            modifiers=modifiers,
            total=total,
            defense=SQUARE_DEFENSE,
            outcome=outcome,
            landed=landed,
            rolled=rolled,
            damage=damage,
        )
    )
    if structure:
        batter(fight, structure, damage, from_afar)
    elif standing:
        suffer(fight, standing[0], damage)


def _result(field: Field, outcome: Outcome, landed: Square | None, damage: int) -> str:
    if not landed:
        return "a miss."
    how = {"miss": f"a miss, which fell on {label(landed)}", "hit": "a hit"}.get(
        outcome, "a natural 20"
    )
    if landed in field.structure_at:
        return f"{how}."
    if standing := field.occupants.get(landed):
        return f"{how}, for {damage} damage to {field.name(standing[0])}."
    return f"{how}, and harmed nobody."


def as_artillery_fire(field: Field, attack: Attack) -> Attack | Bombard:
    """Artillery told to attack an enemy shoots at its square. `Attack` refuses all else."""
    if attack.unit not in field or attack.target not in field or attack.charge or attack.also:
        return attack
    unit, target = field[attack.unit], field[attack.target]
    fires = unit.is_artillery and target.side != unit.side
    return Bombard(unit=attack.unit, at=target.at) if fires else attack
