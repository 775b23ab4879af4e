"""Exact odds, worked out with the functions that resolve the rolls."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

from engine.battle.combat.attack_roll import Blow, Manner, attack_modifiers
from engine.battle.combat.morale import Check, Verdict, forces_check, verdict
from engine.battle.combat.retaliation import retaliates, retaliation_blow
from engine.battle.combat.structures import damage_to_occupant
from engine.battle.combatant import Combatant
from engine.battle.context import Field
from engine.battle.previews import Harm, Odds, Outcome, Parting, Retaliation
from engine.core.dice import chances
from engine.core.values import Modifiers
from engine.model.battle.board import Square

D20 = range(1, 21)


class Branch(NamedTuple):
    """One possible result of an attack for its target, and the chance of that result."""

    chance: float
    unit: Combatant
    fate: Verdict | Literal["destroyed"]


def chance_to_attack(attacker: Combatant) -> float:
    """The chance that the unit attacks at all: a Wavering unit must pass a check first."""
    if not attacker.has("wavering"):
        return 1.0
    return sum(Check.of(attacker, natural).passed for natural in D20) / 20


def _outcomes(blow: Blow, attack_chance: float) -> dict[Outcome, float]:
    outcomes: dict[Outcome, float] = dict.fromkeys(get_args(Outcome), 0.0)
    for natural in D20:
        outcomes[blow.outcome(natural)] += attack_chance * blow.chance_of(natural)
    return outcomes


def attack_odds(attacker: Combatant, target: Combatant, round: int, manner: Manner) -> Odds:
    attack_chance, melee = chance_to_attack(attacker), not attacker.shoots
    if melee:
        attacker, target = attacker.engaging(target.id), target.engaging(attacker.id)
    blow = Blow.between(attacker, target, manner)
    exposed = attacker.gaining("charged") if manner.charge else attacker
    returns = [
        (attack_chance * chance, harm_to(exposed, retaliation_blow(unit, exposed)))
        for chance, unit, fate in _branches(target, (blow,))
        if melee and fate == "holds" and retaliates(unit, attacker, round)
    ]
    retaliation = Retaliation(chance=sum(chance for chance, _ in returns), **_weighted(returns))
    harm = _weighted([(attack_chance, harm_to(target, blow))])
    return Odds(
        modifiers=attack_modifiers(attacker, target.at, manner),
        defense_modifiers=target.modifiers("defense"),
        outcomes=_outcomes(blow, attack_chance),
        falter=1 - attack_chance,
        edge=blow.edge,
        retaliation=retaliation if retaliation.chance else None,
        **harm,
    )


def square_odds(
    field: Field, attacker: Combatant, at: Square, blow: Blow, modifiers: Modifiers, from_afar: bool
) -> Odds:
    """The odds against the structure on a square or, if there is none, the unit there."""
    attack_chance, structure, reaches = chance_to_attack(attacker), field.structure_on(at), None
    if structure:
        damages = _damage_chances((blow,)).items()
        harm = Harm(
            expected_damage=expected_damage(blow),
            destroy=sum(chance for damage, chance in damages if damage >= structure.hp),
            breaks=0,
            shatters=0,
        )
        if at in field.occupants:
            reaches = attack_chance * sum(
                chance
                for damage, chance in damages
                if damage >= structure.hp or damage_to_occupant(structure, damage, from_afar)
            )
    else:
        harm = harm_to(field[field.occupants[at][0]], blow)
    return Odds(
        modifiers=modifiers,
        defense_modifiers={"base": blow.defense},
        outcomes=_outcomes(blow, attack_chance),
        falter=1 - attack_chance,
        structure=field.structure_at.get(at),
        reaches_occupant=reaches,
        **_weighted([(attack_chance, harm)]),
    )


def parting_odds(unit: Combatant, attackers: list[Combatant], chance: float) -> Parting:
    """The odds of parting attacks on a unit that has this `chance` of leaving its square."""
    harm = harm_to(unit, *(Blow.between(attacker, unit) for attacker in attackers))
    attacker_ids = tuple(attacker.id for attacker in attackers)
    return Parting(attackers=attacker_ids, **_weighted([(chance, harm)]))


def _weighted(cases: list[tuple[float, Harm]]) -> dict[str, Any]:
    return {
        figure: sum(chance * getattr(harm, figure) for chance, harm in cases)
        for figure in Harm.__annotations__
    }


@lru_cache(maxsize=4096)
def expected_damage(*blows: Blow) -> float:
    return sum(damage * chance for damage, chance in _damage_chances(blows).items())


def harm_to(target: Combatant, *blows: Blow) -> Harm:
    fates: dict[str, float] = defaultdict(float)
    for branch in _branches(target, blows):
        fates[branch.fate] += branch.chance
    return Harm(
        expected_damage=expected_damage(*blows),
        destroy=fates["destroyed"],
        breaks=fates["broken"],
        shatters=fates["shattered"],
    )


def _branches(target: Combatant, blows: tuple[Blow, ...]) -> Iterator[Branch]:
    # Only whether the damage is none, some, down to half HP or fatal matters, so group it so.
    hp, half = target.unit.hp, target.unit.max_hp // 2
    thresholds = sorted((0, 1, hp - half, hp))
    grouped: dict[int, float] = defaultdict(float)
    for damage, chance in _damage_chances(blows).items():
        grouped[thresholds[bisect_right(thresholds, damage) - 1]] += chance
    for damage, chance in grouped.items():
        after = target.hurt(damage)
        if not forces_check(after, damage):
            yield Branch(chance, after, "holds" if after.unit.hp else "destroyed")
            continue
        _, modifiers, dc = Check.of(after, 1)
        verdicts = [verdict(target, Check(natural, modifiers, dc)) for natural in D20]
        for fate in dict.fromkeys(verdicts):
            yield Branch(chance * verdicts.count(fate) / 20, after, fate)


@lru_cache(maxsize=4096)
def _damage_chances(blows: tuple[Blow, ...]) -> dict[int, float]:
    """The chance of each total of damage."""
    *earlier, blow = blows
    totals: dict[int, float] = defaultdict(float)
    if earlier:
        for so_far, first in _damage_chances(tuple(earlier)).items():
            for damage, second in _damage_chances((blow,)).items():
                totals[so_far + damage] += first * second
    else:
        for natural in D20:
            for rolled, chance in chances(blow.damage).items():
                damage = blow.dealt(blow.outcome(natural), blow.boosted(rolled))
                totals[damage] += chance * blow.chance_of(natural)
    return totals
