"""Encounters (C8) and damage (C9)."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Literal

from engine.campaign.combat.armies import why_not_on_board
from engine.campaign.context import Happened, War
from engine.campaign.map.fog import see_off, show_combatants, witnesses
from engine.campaign.modifiers import damage_modifiers, defense_modifiers
from engine.core.record import replace
from engine.core.values import Id, Modifiers
from engine.core.wording import listed
from engine.model.campaign.state import Encounter
from engine.model.play import Event

Fire = dict[Id, Id]
"""Whom each unit fires at."""


class Shot(Event):
    type: Literal["shot"] = "shot"
    rule: str = "C9"
    kind: Literal["encounter", "ready_action"]
    province: Id
    attacker: Id
    target: Id
    rolled: int
    modifiers: Modifiers
    defense: int
    defense_modifiers: Modifiers
    armor: int
    damage: int


def find_encounters(war: War) -> None:
    """Wherever enemies share a province. What the GM has set for one is kept."""
    found = {}
    for province in sorted(war.garrisons):
        if targets := _assign_targets(war, province):
            before = war.campaign.encounters.get(province)
            now = replace(before, targets=targets) if before else Encounter(targets=targets)
            found[province] = replace(now, why_not_on_board=why_not_on_board(war, province, now))
    war.campaign = replace(war.campaign, encounters=found)


def _assign_targets(war: War, province: Id) -> Fire:
    units = war.units_in(province)
    enemies = {it: war.enemies_in(province, it) for it in {war.faction(id) for id in units}}
    shooters = [id for id in units if enemies[war.faction(id)]]
    fire: Fire = {}
    for id in shooters:
        if (named := war.did(id).target) and named in enemies[war.faction(id)]:
            fire[id] = named
    for shooter, named in list(fire.items()):
        fire.setdefault(named, shooter)
    shots = Counter(fire.values())
    for id in shooters:
        if id not in fire:
            fire[id] = min(enemies[war.faction(id)], key=shots.__getitem__)
            shots[fire[id]] += 1
    return dict(sorted(fire.items()))


def exchange(
    war: War, fights: Collection[Fire], kind: Literal["encounter", "ready_action"]
) -> None:
    """All shots are rolled on the state before any of them, so a unit that dies still fires."""
    hits = defaultdict[Id, list[int]](list)
    combatants = [sorted({*fire, *fire.values()}) for fire in fights]
    for fire, units in zip(fights, combatants, strict=True):
        watchers = war.side_of(*units)
        for shooter, target in sorted(fire.items()):
            shot = _shoot(war, shooter, target, kind)
            war.tell(shot, watchers)
            if shot.damage:
                hits[target].append(shot.damage)
    for fire, units in zip(fights, combatants, strict=True):
        where = war.where(next(iter(fire.values())))
        losses = filter(None, [_suffer(war, id, hits[id]) for id in units])
        text = " ".join((_opening(war, fire, where, kind), *losses))
        event = Happened(type="fought", rule="C8", text=text, province=where)
        war.tell(event, war.side_of(*units))
    show_combatants(war, combatants)
    fallen = witnesses(war, sorted(id for id in hits if not war.units[id].hp))
    for units in combatants:
        for id in fallen.keys() & units:
            fallen[id] |= war.side_of(*units)
    for id, audiences in fallen.items():
        where = war.where(id)
        text = f"{war.billed(id)} fell in {war.place(where)}, destroyed."
        war.tell(
            Happened(type="left_map", rule="C9", text=text, unit=id, province=where), audiences
        )
        war.take_off(id, "destroyed")
    see_off(war, fallen)


def _shoot(war: War, shooter: Id, target: Id, kind: Literal["encounter", "ready_action"]) -> Shot:
    rolled = war.roll(shooter, kind, war[shooter].offense)
    modifiers, defenses = damage_modifiers(war, shooter), defense_modifiers(war, target)
    offense, armor = rolled + sum(modifiers.values()), war[target].armor
    defense = max(0, sum(defenses.values()))
    damage = max(0, offense - defense - armor)
    return Shot(
        text=f"{war.name(shooter)} fired on {war.name(target)}: "
        f"{offense} less {defense} Defense and {armor} Armor, for {damage} damage.",
        kind=kind,
        province=war.where(target),
        attacker=shooter,
        target=target,
        rolled=rolled,
        modifiers=modifiers,
        defense=defense,
        defense_modifiers=defenses,
        armor=armor,
        damage=damage,
    )


def _opening(war: War, fire: Fire, where: Id, kind: str) -> str:
    shooters = listed(map(war.billed, sorted(fire)))
    if kind == "encounter":
        return f"In {war.place(where)}, {shooters} met in battle."
    [target] = set(fire.values())
    return f"Lying in wait, {shooters} fired on {war.billed(target)} entering {war.place(where)}."


def _suffer(war: War, id: Id, hits: list[int]) -> str:
    """Each hit that got through wears the Armor by 1."""
    unit, formation = war.units[id], war[id]
    hp = max(0, unit.hp - sum(hits))
    war.put(id, replace(formation, armor=max(0, formation.armor - len(hits)), hidden=False))
    war.set_hp(id, hp)
    war.doings[id] = replace(war.did(id), fought=True, hurt=war.did(id).hurt or bool(hits))
    if not hits or not hp:
        return ""
    return f"{unit.name} lost {unit.hp - hp} HP, leaving {hp} of {unit.max_hp}."
