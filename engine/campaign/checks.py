"""Skill checks (C2)."""

from typing import Literal

from engine.campaign.modifiers import skill_modifiers
from engine.campaign.war import War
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
    war: War, id: Id, skill: Skill, dc: int, purpose: str, rule: str, edge: Edge | None = None
) -> Checked:
    """Roll it. The caller says who hears of it."""
    if skill == "morale" and war[id].stance == "entrenched":
        edge = None if edge == "disadvantage" else "advantage"
    dice = [war.roll(id, f"{purpose}-{skill}") for _ in range(2 if edge else 1)]
    natural = min(dice) if edge == "disadvantage" else max(dice)
    modifiers = skill_modifiers(war, id, skill)
    total = natural + sum(modifiers.values())
    how = f" with {edge}" if edge else ""
    outcome = "passed" if total >= dc else "failed"
    return Checked(
        text=f"{war.name(id)} {outcome} a check of {titled(skill)}{how}: {total} against {dc}.",
        rule=rule,
        unit=id,
        province=war[id].province,
        skill=skill,
        edge=edge,
        natural=natural,
        modifiers=modifiers,
        total=total,
        dc=dc,
        passed=total >= dc,
    )
