"""Where a unit may be sent (C4)."""

from heapq import heappop, heappush

from engine.campaign.context import Theatre
from engine.campaign.modifiers import speed
from engine.core.refusal import Illegal, objection
from engine.core.values import Id

Path = tuple[Id, ...]
"""The provinces entered, in order."""


def check_border(theatre: Theatre, left: Id, entered: Id) -> None:
    if left not in theatre.provinces or entered not in theatre.provinces:
        raise Illegal("no_border", "A province on the way is no longer on the map.", "C4")
    here, there = theatre.provinces[left], theatre.provinces[entered]
    if entered not in here.neighbors:
        raise Illegal("no_border", f"{there.name} does not border {here.name}.", "C4")
    if entered in here.closed:
        detail = f"The border from {here.name} to {there.name} is closed until it is bridged."
        raise Illegal("border_closed", detail, "C4")
    if there.impassable:
        raise Illegal("impassable", f"{there.name} is impassable.", "C4")


def walkable(theatre: Theatre, unit: Id, path: Path) -> tuple[Path, Illegal | None]:
    """The part of a path that the unit can go in one cycle, and why it cannot go the rest."""
    faction, here, allowed = theatre.faction(unit), theatre.where(unit), speed(theatre, unit)
    in_contact, cost = theatre.in_contact(unit), 0
    for step, entered in enumerate(path):
        if refusal := objection(check_border, theatre, here, entered):
            return path[:step], refusal
        here, province = entered, theatre.provinces[entered]
        cost += province.cost
        if in_contact and (step or theatre.hostile(faction, province.owner)):
            detail = "A unit in contact may move one step only, to a province that no enemy owns."
            return path[:step], Illegal("in_contact", detail, "C4")
        if cost > allowed and (step or not allowed):
            detail = f"Reaching {province.name} costs {cost}, and the unit's Speed is {allowed}."
            return path[:step], Illegal("too_far", detail, "C4")
    return path, None


def cheapest_paths(theatre: Theatre, unit: Id, limit: int | None = None) -> dict[Id, Path]:
    """The cheapest path to each province within `limit`. No path passes through a visible enemy."""
    faction, start = theatre.faction(unit), theatre.where(unit)
    found: dict[Id, Path] = {}
    # Of two paths that cost the same, the one through fewer foreign provinces wins.
    queue: list[tuple[int, int, Path]] = [(0, 0, ())]
    while queue:
        cost, abroad, path = heappop(queue)
        here = path[-1] if path else start
        if here in found:
            continue
        found[here] = path
        if path and theatre.enemies_in(here, faction):
            continue
        for entered in theatre.provinces[here].exits:
            province = theatre.provinces[entered]
            in_reach = limit is None or not path or cost + province.cost <= limit
            if entered not in found and not province.impassable and in_reach:
                foreign = not theatre.friendly(faction, province.owner)
                heappush(queue, (cost + province.cost, abroad + foreign, (*path, entered)))
    del found[start]
    return found


def next_leg(theatre: Theatre, unit: Id, march: Path) -> Path:
    """This cycle's part of a march, which stops short of any enemy that is seen."""
    leg, _ = walkable(theatre, unit, march)
    for step, province in enumerate(leg):
        if theatre.enemies_in(province, theatre.faction(unit)):
            return leg[:step]
    return leg
