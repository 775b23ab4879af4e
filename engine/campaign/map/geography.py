"""Keeping the map consistent."""

from engine.core.record import replace
from engine.core.validation import Subject
from engine.core.values import Id
from engine.model.campaign.province import Province
from engine.model.game import World

MOST_PROVINCES = 5000
MOST_BORDERS = 100
_LISTS = ("neighbors", "closed", "bridged")


def check_province(world: World, provinces: dict[Id, Province], id: Id) -> Province:
    """A province as it is kept: Trenched and Fortified are works over open ground (C7)."""
    province = provinces[id]

    subject = Subject(f"provinces.{id}", province)
    terrain = province.terrain.lower()
    if terrain in ("trenched", "fortified"):
        province = replace(
            province, terrain="open", works="trenched" if terrain == "trenched" else "fortified"
        )
    elif terrain in world.rules.campaign.cover:
        province = replace(province, terrain=terrain)
    elif province.terrain not in world.rules.campaign.cover:
        raise subject.fault("terrain", f"Choose from {', '.join(world.rules.campaign.cover)}.")
    for field, faction in (("owner", province.owner), ("core", province.core)):
        if faction and faction not in world.factions:
            raise subject.fault(field, f"There is no faction {faction!r}.")
    for field in _LISTS:
        for other in getattr(province, field):
            if other == id or other not in provinces:
                raise subject.fault(field, f"There is no other province {other!r}.")
    if 0 < len(province.shape) < 3:
        raise subject.fault("shape", "An outline needs three points or more.")
    return province


def joined(provinces: dict[Id, Province], after_change_of: Id | None = None) -> dict[Id, Province]:
    """A border named from one side runs both ways. After a change, that province has the say."""
    borders: dict[Id, dict[Id, int]] = {id: {} for id in provinces}
    for id, province in provinces.items():
        for kind, field in enumerate(_LISTS):
            for other in getattr(province, field):
                if other in provinces and other != after_change_of:
                    borders[id][other] = borders[other][id] = max(kind, borders[id].get(other, 0))
    result = {}
    for id, province in provinces.items():
        if len(borders[id]) > MOST_BORDERS:
            raise Subject(f"provinces.{id}", province).fault(
                "neighbors", f"It has over {MOST_BORDERS} borders."
            )
        neighbors = tuple(sorted(borders[id]))
        closed, bridged = (
            tuple(it for it in neighbors if borders[id][it] == kind) for kind in (1, 2)
        )
        same = (neighbors, closed, bridged) == (
            province.neighbors,
            province.closed,
            province.bridged,
        )
        result[id] = (
            province
            if same
            else replace(province, neighbors=neighbors, closed=closed, bridged=bridged)
        )
    return result
