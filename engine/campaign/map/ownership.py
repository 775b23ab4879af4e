"""Provinces change hands (C13)."""

from collections import Counter

from engine.campaign.context import Happened, War
from engine.core.record import replace
from engine.core.values import Id


def settle_ownership(war: War) -> None:
    for id in sorted(war.garrisons):
        if not (taker := _taker(war, id)):
            continue
        province = war.provinces[id]
        war.provinces[id] = replace(province, owner=taker)
        loser = f" from {war.factions[province.owner].name}" if province.owner else ""
        text = f"{war.factions[taker].name} took {province.name}{loser}."
        event = Happened(type="conquered", rule="C13", text=text, province=id, faction=taker)
        war.tell(event, war.everyone)


def _taker(war: War, province: Id) -> Id | None:
    owner, strength = war.provinces[province].owner, Counter[Id]()
    for id in war.units_in(province):
        faction = war.faction(id)
        has_claim = not owner or war.hostile(faction, owner)
        if has_claim and not war[id].hidden and not war.did(id).retreated:
            strength[faction] += war.units[id].hp
    unopposed = (faction for faction in strength if not war.enemies_in(province, faction))
    return min(unopposed, key=lambda faction: (-strength[faction], faction), default=None)
