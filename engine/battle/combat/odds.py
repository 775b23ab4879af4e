"""Exact odds, worked out with the functions that resolve the rolls."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

from engine.battle.combat.attack_roll import Blow, Manner, aim_at
from engine.battle.combat.morale import Check, Verdict, forces_check, verdict
from engine.battle.combat.retaliation import answer_to, retaliates
from engine.battle.combat.structures import passed_on
from engine.battle.combatant import Combatant
from engine.battle.context import Field
from engine.battle.previews import Harm, Odds, Outcome, Parting, Retaliation
from engine.core.dice import chances
from engine.core.record import replace
from engine.core.values import Modifiers
from engine.model.battle.board import Square

D20 = range(1, 21)


class Branch(NamedTuple):
    """One way in which being struck can turn out."""

    chance: float
    unit: Combatant
    fate: Verdict | Literal["destroyed"]


def daring(attacker: Combatant) -> float:
    """The chance that it attacks at all."""
    if not attacker.has("wavering"):
        return 1.0
    return sum(Check.of(attacker, natural).passed for natural in D20) / 20


def _outcomes(blow: Blow, dares: float) -> dict[Outcome, float]:
    outcomes: dict[Outcome, float] = dict.fromkeys(get_args(Outcome), 0.0)
    for natural in D20:
        outcomes[blow.outcome(natural)] += dares * blow.chance_of(natural)
    return outcomes


def attack_odds(attacker: Combatant, target: Combatant, round: int, manner: Manner) -> Odds:
    dares, melee = daring(attacker), not attacker.shoots
    if melee:
        attacker, target = attacker.engaging(target.id), target.engaging(attacker.id)
    blow = Blow.between(attacker, target, manner)
    exposed = attacker.gaining("charged") if manner.charge else attacker
    answers = [
        (dares * chance, harm_to(exposed, Blow.between(unit, exposed, answer_to(unit, exposed))))
        for chance, unit, fate in _branches(target, (blow,))
        if melee and fate == "holds" and retaliates(unit, attacker, round)
    ]
    retaliation = Retaliation(chance=sum(chance for chance, _ in answers), **_weighted(answers))
    harm = _weighted([(dares, harm_to(target, blow))])
    return Odds(
        modifiers=aim_at(attacker, target.at, manner),
        defense_modifiers=target.modifiers("defense"),
        outcomes=_outcomes(blow, dares),
        falter=1 - dares,
        edge=blow.edge,
        retaliation=retaliation if retaliation.chance else None,
        **harm,
    )


def square_odds(
    field: Field, attacker: Combatant, at: Square, blow: Blow, modifiers: Modifiers, from_afar: bool
) -> Odds:
    """Against the structure on a square or, with none, the unit there."""
    dares, structure, reaches = daring(attacker), field.structure_on(at), None
    if structure:
        damages = _damages((blow,)).items()
        harm = Harm(
            expected_damage=sum(damage * chance for damage, chance in damages),
            destroy=sum(chance for damage, chance in damages if damage >= structure.hp),
            breaks=0,
            shatters=0,
        )
        hits = (
            (replace(structure, hp=structure.hp - damage), damage, chance)
            for damage, chance in damages
        )
        felt = (
            chance
            for after, damage, chance in hits
            if after.hp <= 0 or passed_on(after, damage, from_afar)
        )
        reaches = dares * sum(felt) if at in field.occupants else None
    else:
        harm = harm_to(field[field.occupants[at][0]], blow)
    odds = Odds(
        modifiers=modifiers,
        defense_modifiers={"base": blow.defense},
        outcomes=_outcomes(blow, dares),
        falter=1 - dares,
        **_weighted([(dares, harm)]),
    )
    return replace(odds, structure=field.structure_at.get(at), reaches_occupant=reaches)


def parting_odds(unit: Combatant, attackers: list[Combatant], chance: float) -> Parting:
    """`chance` is that of getting under way at all."""
    harm = harm_to(unit, *(Blow.between(attacker, unit) for attacker in attackers))
    return Parting(attackers=tuple(it.id for it in attackers), **_weighted([(chance, harm)]))


def _weighted(cases: list[tuple[float, Harm]]) -> dict[str, Any]:
    return {
        figure: sum(chance * getattr(harm, figure) for chance, harm in cases)
        for figure in Harm.__annotations__
    }


@lru_cache(maxsize=4096)
def expected_damage(*blows: Blow) -> float:
    return sum(damage * chance for damage, chance in _damages(blows).items())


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
    # Amounts of damage that cross the same thresholds lead the same way: one stands for them all.
    hp, half = target.unit.hp, target.unit.max_hp // 2
    steps = sorted((0, 1, hp - half, hp))
    alike: dict[int, float] = defaultdict(float)
    for damage, chance in _damages(blows).items():
        alike[steps[bisect_right(steps, damage) - 1]] += chance
    for damage, chance in alike.items():
        after = target.hurt(damage)
        if not forces_check(after, damage):
            yield Branch(chance, after, "holds" if after.unit.hp else "destroyed")
            continue
        _, modifiers, dc = Check.of(after, 1)
        verdicts = [verdict(target, Check(natural, modifiers, dc)) for natural in D20]
        for fate in dict.fromkeys(verdicts):
            yield Branch(chance * verdicts.count(fate) / 20, after, fate)


@lru_cache(maxsize=4096)
def _damages(blows: tuple[Blow, ...]) -> dict[int, float]:
    """The chance of each total of damage."""
    *earlier, blow = blows
    totals: dict[int, float] = defaultdict(float)
    if earlier:
        for so_far, first in _damages(tuple(earlier)).items():
            for damage, second in _damages((blow,)).items():
                totals[so_far + damage] += first * second
    else:
        for natural in D20:
            for rolled, chance in chances(blow.damage).items():
                damage = blow.dealt(blow.outcome(natural), blow.boosted(rolled))
                totals[damage] += chance * blow.chance_of(natural)
    return totals
