"""Morale checks, and the damage that forces them (B9)."""

from typing import Literal, NamedTuple

from engine.battle.combat.attack_roll import deal
from engine.battle.combat.flight import FlightState, flee, shatter
from engine.battle.combatant import Combatant
from engine.battle.context import Fight
from engine.core.values import Id, Modifiers
from engine.model.play import Event

Reason = Literal["damage", "wavering", "terrorized", "rout", "regroup"]
Verdict = Literal["holds", "broken", "shattered"]

SHATTERS_BY = 10
_VERDICT_TEXT: dict[Verdict, str] = {
    "holds": "Diminished, {} held firm.",
    "broken": "{} broke!",
    "shattered": "{} shattered!",
}
# By the reason for a check: its rule, and the sentences for a pass and for a failure.
_CHECK_TEXT: dict[Reason, tuple[str, str, str]] = {
    "wavering": ("B9", "Wavering, {} found the nerve to attack.", "Wavering, {} would not attack."),
    "terrorized": ("B9", "Terrorized, {} stood fast.", "Terrorized, {} broke!"),
    "rout": ("B16", "{} stood firm.", "{} looked to run."),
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
    """A morale check with its d20 known: a real roll, or one face when working out odds."""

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


def roll_check(fight: Fight, unit_id: Id) -> Check:
    return Check.of(fight[unit_id], fight.roll(unit_id, "morale"))


def passes_check(fight: Fight, unit_id: Id, reason: Reason) -> bool:
    """Roll and tell of a check whose outcome the caller applies."""
    check, (rule, passed, failed) = roll_check(fight, unit_id), _CHECK_TEXT[reason]
    text = passed if check.passed else failed
    fight.tell(check.event(unit_id, reason, rule, text.format(fight.name(unit_id))))
    return check.passed


def forces_check(after: Combatant, damage: int) -> bool:
    return damage > 0 and after.unit.hp > 0 and (after.has("diminished") or after.has("broken"))


def verdict(before: Combatant, check: Check) -> Verdict:
    if check.passed:
        return "holds"
    if before.has("broken") or before.is_artillery:  # B10, B13
        return "shattered"
    first_check = not before.has("diminished")
    return "shattered" if first_check and check.dc - check.total >= SHATTERS_BY else "broken"


def suffer(fight: Fight, unit_id: Id, damage: int, *, parting: bool = True) -> None:
    """Deal damage, then any morale check and flight. `parting` lets a flight draw attacks."""
    before = fight[unit_id]
    deal(fight, unit_id, damage)
    if unit_id not in fight or not forces_check(fight[unit_id], damage):
        return
    check = roll_check(fight, unit_id)
    result = verdict(before, check)
    stays_broken = before.has("broken") and check.passed
    text = "Broken, {} kept together." if stays_broken else _VERDICT_TEXT[result]
    fight.tell(check.event(unit_id, "damage", "B9", text.format(before.name)))
    if result == "shattered":
        shatter(fight, FlightState.of(fight, unit_id))
    elif result == "broken":
        fight.add_condition(unit_id, "broken")
        if before.muster.champion == fight.battle.turn:
            flee(fight, FlightState.of(fight, unit_id), parting=parting)
