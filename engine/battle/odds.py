"""Exact odds, worked out with the functions that resolve the rolls."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from engine.battle.blows import Blow, aim, damage_of
from engine.battle.combatant import Combatant
from engine.battle.morale import Check, Verdict, forces_check, verdict
from engine.battle.prospect import Harm, Odds, Outcome, Parting, Retaliation
from engine.battle.retaliation import retaliates
from engine.dice import chances

D20 = range(1, 21)


class Branch(NamedTuple):
    """One way in which being struck can turn out."""

    chance: float
    unit: Combatant
    fate: Verdict | Literal["destroyed"]


def attack_odds(attacker: Combatant, target: Combatant, round: int) -> Odds:
    dares = 1.0
    if attacker.has("wavering"):
        dares = sum(Check.of(attacker, natural).passed for natural in D20) / 20
    if attacker.melees:
        attacker, target = attacker.engaging(target.id), target.engaging(attacker.id)
    blow = Blow.between(attacker, target)
    outcomes: dict[Outcome, float] = dict.fromkeys(get_args(Outcome), 0.0)
    for natural in D20:
        outcomes[blow.outcome(natural)] += dares / 20
    answers = [
        (dares * branch.chance, _harm(attacker, Blow.between(branch.unit, attacker)))
        for branch in _branches(target, (blow,))
        if branch.fate == "holds" and retaliates(branch.unit, attacker, round)
    ]
    retaliation = Retaliation(chance=sum(chance for chance, _ in answers), **_weighted(answers))
    return Odds(
        modifiers=aim(attacker, target),
        defense_modifiers=target.modifiers("defense"),
        outcomes=outcomes,
        falter=1 - dares,
        retaliation=retaliation if retaliation.chance else None,
        **_weighted([(dares, _harm(target, blow))]),
    )


def parting_odds(unit: Combatant, attackers: list[Combatant], chance: float) -> Parting:
    """`chance` is that of getting under way at all."""
    harm = _harm(unit, *(Blow.between(attacker, unit) for attacker in attackers))
    return Parting(attackers=tuple(it.id for it in attackers), **_weighted([(chance, harm)]))


def _weighted(cases: list[tuple[float, Harm]]) -> dict[str, float]:
    return {
        figure: sum(chance * getattr(harm, figure) for chance, harm in cases)
        for figure in Harm.__annotations__
    }


def _harm(target: Combatant, *blows: Blow) -> Harm:
    fates: dict[str, float] = defaultdict(float)
    for branch in _branches(target, blows):
        fates[branch.fate] += branch.chance
    return Harm(
        expected_damage=sum(damage * chance for damage, chance in _damages(blows).items()),
        destroy=fates["destroyed"],
        breaks=fates["broken"],
        shatters=fates["shattered"],
    )


def _branches(target: Combatant, blows: tuple[Blow, ...]) -> Iterator[Branch]:
    # Amounts of damage that cross the same thresholds lead the same way: one stands for them all.
    hp, half = target.unit.hp, target.unit.max_hp // 2
    alike: dict[int, float] = defaultdict(float)
    for damage, chance in _damages(blows).items():
        alike[max(step for step in (0, 1, hp - half, hp) if step <= damage)] += chance
    for damage, chance in alike.items():
        after = target.hurt(damage)
        if not forces_check(after, damage):
            yield Branch(chance, after, "holds" if after.unit.hp else "destroyed")
            continue
        verdicts = [verdict(target, Check.of(after, natural)) for natural in D20]
        for fate in dict.fromkeys(verdicts):
            yield Branch(chance * verdicts.count(fate) / 20, after, fate)


@lru_cache(maxsize=1024)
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
                totals[damage_of(blow.outcome(natural), rolled)] += chance / 20
    return totals
