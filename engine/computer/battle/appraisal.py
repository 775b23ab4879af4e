"""What units and blows are worth. Every score of the computer's is on this one scale."""

from dataclasses import dataclass, field
from functools import lru_cache

from engine.battle.combat.attack_roll import Blow
from engine.battle.combat.odds import expected_damage, harm_to
from engine.battle.combatant import Combatant
from engine.model.units.roster import BattleStats

USUAL_DEFENSE = 14
ROUNDS_LEFT = 3
"""How many more attacks a unit is expected to make, if it is let alone."""
WOUNDS = 0.7
"""Wearing a unit down counts for less than putting it out, so that attacks concentrate."""
BROKEN = 0.05
"""A Broken unit is about to leave by itself."""


def punch(stats: BattleStats) -> float:
    """The damage of an ordinary attack. It is never nothing, as every enemy has to be beaten."""
    return _punch(stats.attack, stats.damage)


@lru_cache(maxsize=1024)
def _punch(attack: int, damage: str) -> float:
    return max(1.0, expected_damage(Blow(attack, USUAL_DEFENSE, damage)))


def worth(unit: Combatant) -> float:
    return punch(unit.stats) * ROUNDS_LEFT * (BROKEN if unit.has("broken") else 1)


def _staying_power(unit: Combatant) -> float:
    """Most units break before their last HP."""
    return max(unit.unit.hp - unit.unit.max_hp / 4, unit.unit.hp / 2, 1)


def worth_of_hp(unit: Combatant) -> float:
    return worth(unit) * WOUNDS / _staying_power(unit)


def appraise(target: Combatant, blow: Blow) -> tuple[float, float]:
    """What the blow is worth, and the chance that it destroys, shatters or breaks the target."""
    unit, rules = target.unit, target.rules
    frailty = (
        unit.hp,
        unit.max_hp,
        sum(target.modifiers("morale").values()),
        target.has("diminished"),
        target.has("broken"),
        target.is_artillery,
        rules.morale_dc,
        rules.conditions["diminished"].morale,
    )
    out = _chance_out(_Case(blow, frailty, target))
    worn = min(1, expected_damage(blow) / _staying_power(target))
    return worth(target) * (out + (1 - out) * WOUNDS * worn), out


@dataclass(frozen=True)
class _Case:
    """Targets that are equally frail share their odds."""

    blow: Blow
    frailty: tuple[int, ...]
    target: Combatant = field(compare=False)


@lru_cache(maxsize=16_384)
def _chance_out(case: _Case) -> float:
    harm = harm_to(case.target, case.blow)
    return harm.destroy + harm.shatters + harm.breaks
