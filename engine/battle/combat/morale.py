"""Morale checks, and the damage that forces them (B9)."""

from typing import Literal, NamedTuple

from engine.battle.combat.attack_roll import deal
from engine.battle.combat.flight import Plight, flee, shatter
from engine.battle.combatant import Combatant
from engine.battle.context import Fight
from engine.core.values import Id, Modifiers
from engine.model.play import Event

Reason = Literal["damage", "wavering", "terrorized", "rout", "regroup"]
Verdict = Literal["holds", "broken", "shattered"]

SHATTERS_BY = 10
_TOLD: dict[Verdict, str] = {
    "holds": "Diminished, {} held firm.",
    "broken": "{} broke!",
    "shattered": "{} shattered!",
}


class MoraleChecked(Event):
    type: Literal["morale"] = "morale"
    rule: str
    unit: Id
    reason: Reason
    natural: int
    modifiers: Modifiers
    total: int
    dc: int
    passed: bool


class Check(NamedTuple):
    """A morale check that has been rolled, or imagined."""

    natural: int
    modifiers: Modifiers
    dc: int

    @classmethod
    def of(cls, unit: Combatant, natural: int) -> "Check":
        return cls(natural, unit.modifiers("morale"), unit.rules.morale_dc)

    @property
    def total(self) -> int:
        return self.natural + sum(self.modifiers.values())

    @property
    def passed(self) -> bool:
        return self.total >= self.dc

    def event(self, unit: Id, reason: Reason, rule: str, text: str) -> MoraleChecked:
        return MoraleChecked(
            text=text,
            rule=rule,
            unit=unit,
            reason=reason,
            natural=self.natural,
            modifiers=self.modifiers,
            total=self.total,
            dc=self.dc,
            passed=self.passed,
        )


def roll_check(fight: Fight, id: Id) -> Check:
    return Check.of(fight[id], fight.roll(id, "morale"))


def forces_check(after: Combatant, damage: int) -> bool:
    return damage > 0 and after.unit.hp > 0 and (after.has("diminished") or after.has("broken"))


def verdict(before: Combatant, check: Check) -> Verdict:
    if check.passed:
        return "holds"
    if before.has("broken") or before.is_artillery:  # B10, B13
        return "shattered"
    first_check = not before.has("diminished")
    return "shattered" if first_check and check.dc - check.total >= SHATTERS_BY else "broken"


def suffer(fight: Fight, id: Id, damage: int, *, parting: bool = True) -> None:
    """Deal damage, with all that follows. Without `parting`, a flight draws no more attacks."""
    before = fight[id]
    deal(fight, id, damage)
    if id not in fight or not forces_check(fight[id], damage):
        return
    check = roll_check(fight, id)
    result = verdict(before, check)
    told = "Broken, {} kept together." if before.has("broken") and check.passed else _TOLD[result]
    fight.tell(check.event(id, "damage", "B9", told.format(before.name)))
    if result == "shattered":
        shatter(fight, Plight.of(fight, id))
    elif result == "broken":
        fight.put(id, fight[id].fighter.gaining("broken"))
        if before.muster.champion == fight.battle.turn:
            flee(fight, Plight.of(fight, id), parting=parting)
