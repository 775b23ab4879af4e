"""Skill checks (C2)."""

from typing import Literal

from engine.campaign.context import War
from engine.campaign.modifiers import skill_modifiers
from engine.core.dice import natural_roll
from engine.core.values import Edge, Id, Modifiers
from engine.core.wording import titled
from engine.model.play import Event
from engine.model.units.sheets import Skill


class Checked(Event):
    type: Literal["check"] = "check"
    rule: str
    unit: Id
    province: Id | None = None
    skill: Skill
    edge: Edge | None = None
    natural: int
    modifiers: Modifiers
    total: int
    dc: int
    passed: bool


def check(
    war: War, unit: Id, skill: Skill, dc: int, purpose: str, rule: str, edge: Edge | None = None
) -> Checked:
    """Roll a unit's skill check. The caller tells the resulting event to whoever may hear it."""
    if skill == "morale" and war[unit].stance == "entrenched":
        edge = None if edge == "disadvantage" else "advantage"
    natural = natural_roll(lambda: war.roll(unit, f"{purpose}-{skill}"), edge)
    modifiers = skill_modifiers(war, unit, skill)
    total = natural + sum(modifiers.values())
    how = f" with {edge}" if edge else ""
    outcome = "passed" if total >= dc else "failed"
    return Checked(
        text=f"{war.name(unit)} {outcome} a check of {titled(skill)}{how}: {total} against {dc}.",
        rule=rule,
        unit=unit,
        province=war[unit].province,
        skill=skill,
        edge=edge,
        natural=natural,
        modifiers=modifiers,
        total=total,
        dc=dc,
        passed=total >= dc,
    )
