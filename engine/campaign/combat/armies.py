"""Dividing an encounter into the two sides that a battle needs (J1)."""

from engine.campaign.context import Theatre
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed
from engine.model.campaign.state import Encounter

Army = list[Id]


def two_armies(theatre: Theatre, province: Id, encounter: Encounter) -> tuple[Army, Army]:
    units = sorted(encounter.targets)
    factions = sorted({theatre.faction(id) for id in units})
    first: dict[Id, bool] = {}
    for start in (it for it in factions if it not in first):
        first[start], frontier = True, [start]
        for faction in frontier:
            for enemy in (it for it in factions if theatre.hostile(faction, it)):
                if first.get(enemy) == first[faction]:
                    names = listed(theatre.factions[id].name for id in factions)
                    detail = (
                        f"A battle has two sides, and {names} do not fall into two "
                        f"in {theatre.place(province)}."
                    )
                    raise Illegal("more_than_two_sides", detail, "J1")
                if enemy not in first:
                    first[enemy] = not first[faction]
                    frontier.append(enemy)
    one = [id for id in units if first[theatre.faction(id)]]
    return one, [id for id in units if id not in one]


def why_not_on_board(theatre: Theatre, province: Id, encounter: Encounter) -> str | None:
    try:
        two_armies(theatre, province, encounter)
    except Illegal as refusal:
        return refusal.detail
    return None
