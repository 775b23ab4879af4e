"""Provinces change hands (C13)."""

from collections import Counter

from engine.campaign.context import Happened, War
from engine.core.record import replace
from engine.core.values import Id


def settle_ownership(war: War) -> None:
    for where in sorted(war.garrisons):
        if not (taker := _taker(war, where)):
            continue
        province = war.provinces[where]
        war.provinces[where] = replace(province, owner=taker)
        loser = f" from {war.factions[province.owner].name}" if province.owner else ""
        text = f"{war.factions[taker].name} took {province.name}{loser}."
        event = Happened(type="conquered", rule="C13", text=text, province=where, faction=taker)
        war.tell(event, war.everyone)


def _taker(war: War, province: Id) -> Id | None:
    owner, strength = war.provinces[province].owner, Counter[Id]()
    for unit in war.units_in(province):
        faction = war.faction(unit)
        has_claim = not owner or war.hostile(faction, owner)
        if has_claim and not war[unit].hidden and not war.did(unit).retreated:
            strength[faction] += war.units[unit].hp
    unopposed = (faction for faction in strength if not war.enemies_in(province, faction))
    return min(unopposed, key=lambda faction: (-strength[faction], faction), default=None)
