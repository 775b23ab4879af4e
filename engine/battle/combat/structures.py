"""What damage does to a structure, and to those inside it (B14)."""

from typing import Literal

from engine.battle.combat.attack_roll import wipe_out
from engine.battle.combat.morale import suffer
from engine.battle.context import Fight
from engine.core.record import replace, without
from engine.core.values import Id
from engine.model.battle.board import RUBBLE, label
from engine.model.battle.features import Structure
from engine.model.play import Event


class StructureHit(Event):
    type: Literal["structure_damaged", "collapsed", "occupant_hit"]
    rule: str = "B14"
    structure: Id
    unit: Id | None = None
    damage: int


def passed_on(after: Structure, damage: int, from_afar: bool) -> int:
    """What one occupant takes of a hit that leaves the structure standing."""
    if after.protective:
        return 0 if after.shields else damage // 2
    return damage if from_afar else 0


def batter(fight: Fight, id: Id, damage: int, from_afar: bool) -> None:
    """`from_afar` is for artillery and ranged siege."""
    if not damage:
        return
    before = fight.battle.structures[id]
    after = replace(before, hp=max(0, before.hp - damage))
    fight.update(replace(fight.battle, last_damage_in=fight.battle.round))
    if not after.hp:
        collapse(fight, id, damage)
        return
    fight.put_structure(id, after)
    text = f"{called(after)} took {damage} damage, leaving {after.hp} of {after.max_hp} HP."
    fight.tell(StructureHit(type="structure_damaged", text=text, structure=id, damage=damage))
    inside = fight.occupants.get(after.at, ())
    if inside and (share := passed_on(after, damage, from_afar)):
        unit = (
            inside[fight.roll(id, "occupant", f"1d{len(inside)}") - 1] if inside[1:] else inside[0]
        )
        text = f"Inside it, {fight.name(unit)} took {share} damage."
        fight.tell(
            StructureHit(type="occupant_hit", text=text, structure=id, unit=unit, damage=share)
        )
        suffer(fight, unit, share)


def collapse(fight: Fight, id: Id, damage: int) -> None:
    structure = fight.battle.structures[id]
    fight.update(replace(fight.battle, structures=without(fight.battle.structures, id)))
    fight.put_terrain(structure.at, RUBBLE)
    text = f"{called(structure)} came down!"
    fight.tell(StructureHit(type="collapsed", text=text, structure=id, damage=damage))
    for unit in fight.occupants.get(structure.at, ()):
        fight.set_hp(unit, 0)
        wipe_out(fight, unit)


def called(structure: Structure) -> str:
    return f"{structure.name} at {label(structure.at)}"
