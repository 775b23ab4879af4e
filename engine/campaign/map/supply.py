"""Supply lines (C14)."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from engine.campaign.checks import check
from engine.campaign.context import Theatre, War
from engine.campaign.modifiers import hunger_in_words
from engine.core.graph import steps_from
from engine.core.record import Record, replace
from engine.core.values import Id
from engine.core.wording import counted
from engine.model.campaign.state import Choice, Request
from engine.model.units.sheets import Formation

MAY_BE_FORCED_FROM = 2
"""After this many cycles out of supply, the GM is asked what becomes of a unit."""
_CHOICES: tuple[Choice, ...] = ("hold_on", "retreat", "disband", "surrender")
_SEA = ":sea"
"""A stand-in province that borders all the friendly ports."""

_Ways = dict[Id, tuple[int, Id | None]]
"""For each province, the fewest cuts on the way to a goal, and the next step towards it."""


class Cut(Record):
    province: Id
    reason: str


class SupplyLine(Record):
    supplied: bool
    route: tuple[Id, ...]
    """From the unit to a hub, and on to core territory. If all are cut, the least cut route."""
    cut: Cut | None = None
    """The first break in the route."""
    by_commander: bool | None = None
    """The unit has no line, but a commander's ability supplies it for this cycle."""
    penalties: tuple[str, ...] | None = None
    """What the unit suffers now for its past cycles out of supply, in words."""


class _Region(NamedTuple):
    """Provinces between which supply flows freely."""

    has_hub: bool
    has_core: bool


class Network:
    """One faction's supply network, as far as the theatre shows it."""

    def __init__(self, theatre: Theatre, faction: Id) -> None:
        self.theatre, self.faction = theatre, faction
        provinces = theatre.provinces
        self.exempt = not any(it.core == faction for it in provinces.values())
        self._cores = {id for id, it in provinces.items() if it.core == it.owner == faction}
        self._friendly = {id for id, it in provinces.items() if theatre.friendly(faction, it.owner)}
        self._ports = sorted(id for id in self._friendly if provinces[id].hub == "port")
        self._open = {id for id in self._friendly if not self._blocked(id)} | {_SEA}
        self._regions: dict[Id, _Region] = {}
        for id in sorted(self._open - {_SEA}):
            if id not in self._regions:
                self._flood(id)

    def _blocked(self, id: Id) -> str | None:
        """Why supply cannot pass through a province, if it cannot."""
        if id == _SEA:
            return None
        province = self.theatre.provinces[id]
        if province.impassable:
            return f"{province.name} is impassable."
        if id not in self._friendly:
            return f"{province.name} is not in friendly hands."
        for enemy in self.theatre.enemies_in(id, self.faction):
            seen = self.theatre.units[enemy].campaign
            if not (isinstance(seen, Formation) and seen.hidden):
                return f"The enemy stands in {province.name}."
        return None

    def _links(self, id: Id) -> Iterator[tuple[Id, str | None]]:
        """A province's neighbours, each with the reason why the link is closed, if it is."""
        provinces = self.theatre.provinces
        for port in self._ports if id == _SEA else [id] if id in self._ports else []:
            why = f"{provinces[port].name} is blockaded." if provinces[port].blockaded else None
            yield port if id == _SEA else _SEA, why
        for other in provinces[id].neighbors if id != _SEA else ():
            if other in provinces[id].closed:
                yield other, f"No bridge joins {provinces[id].name} and {provinces[other].name}."
            else:
                yield other, None

    def _flood(self, start: Id) -> None:
        """Record the region that a province belongs to."""
        found = steps_from([start], self._open_links)
        has_hub = any(self.theatre.provinces[id].hub for id in found if id != _SEA)
        self._regions |= dict.fromkeys(found, _Region(has_hub, not self._cores.isdisjoint(found)))

    def _open_links(self, id: Id) -> Iterator[Id]:
        return (other for other, why in self._links(id) if not why and other in self._open)

    def reaches(self, id: Id) -> bool:
        """Whether a unit in this province is in supply. The unit's own province never blocks it."""
        if self.exempt:
            return True
        regions = [self._regions[other] for other in self._open_links(id) if other in self._regions]
        if id not in self._friendly:
            return any(region.has_hub and region.has_core for region in regions)
        hub = self.theatre.provinces[id].hub or any(region.has_hub for region in regions)
        return bool(hub) and (id in self._cores or any(region.has_core for region in regions))

    def lines(self, provinces: Iterable[Id]) -> dict[Id, SupplyLine]:
        """The lines of units in these provinces, to draw and to explain."""
        hubs = [id for id in sorted(self._friendly) if self.theatre.provinces[id].hub]
        to_core = self._ways(dict.fromkeys(self._cores, 0))
        to_hub = self._ways({hub: to_core[hub][0] for hub in hubs if hub in to_core})
        return {id: self._line(id, to_hub, to_core) for id in provinces}

    def _ways(self, goals: dict[Id, int]) -> _Ways:
        """Dijkstra's search from the goals, each of which starts with some cuts already."""
        ways: _Ways = {}
        queue = sorted((cuts, 0, goal, "") for goal, cuts in goals.items())
        while queue:
            cuts, steps, id, onward = heappop(queue)
            if id not in ways:
                ways[id] = (cuts, onward or None)
                cuts += bool(self._blocked(id))
                for other, why in self._links(id):
                    heappush(queue, (cuts + bool(why), steps + 1, other, id))
        return ways

    def _line(self, start: Id, *legs: _Ways) -> SupplyLine:
        supplied, route, cut = self.reaches(start), [start], None
        if self.exempt or start not in legs[0]:
            nothing = Cut(province=start, reason="No hub can be reached that leads to the core.")
            return SupplyLine(supplied=supplied, route=(), cut=None if supplied else nothing)
        for ways in legs:
            while step := ways[route[-1]][1]:
                why = dict(self._links(route[-1]))[step] or (step != start and self._blocked(step))
                if why and not cut and not supplied:
                    cut = Cut(province=route[-1] if step == _SEA else step, reason=why)
                route.append(step)
        if not supplied and not cut:
            cut = Cut(province=start, reason="The hub's own way to the core is cut here.")
        return SupplyLine(supplied=supplied, route=tuple(id for id in route if id != _SEA), cut=cut)


class Supply:
    """Which units are in supply. It caches, so make a new one after a move or a map change."""

    def __init__(self, theatre: Theatre) -> None:
        self._theatre = theatre
        self._networks: dict[Id, Network] = {}

    def network(self, faction: Id) -> Network:
        if faction not in self._networks:
            self._networks[faction] = Network(self._theatre, faction)
        return self._networks[faction]

    def __contains__(self, id: Id) -> bool:
        theatre = self._theatre
        if (boon := theatre.boon(id)) and boon.supplied:
            return True
        return self.network(theatre.faction(id)).reaches(theatre.where(id))


def supply_lines(theatre: Theatre, faction: Id) -> dict[Id, SupplyLine]:
    """The supply line of each of the faction's units on the map."""
    supply = Supply(theatre)
    units = [id for id in theatre if theatre.faction(id) == faction]
    lines = supply.network(faction).lines({theatre.where(id) for id in units})

    def line_of(id: Id) -> SupplyLine:
        line = lines[theatre.where(id)]
        if id in supply and not line.supplied:
            line = SupplyLine(supplied=True, route=(), by_commander=True)
        return replace(line, penalties=hunger_in_words(theatre, id) or None)

    return {id: line_of(id) for id in units}


def ask_about_the_starving(war: War) -> None:
    supply = Supply(war)
    for id in war:
        cycles = war[id].out_of_supply
        if cycles >= MAY_BE_FORCED_FROM and id not in supply:
            where = war.place(war.where(id))
            text = f"{war.billed(id)} in {where}: still cut off, after {cycles} cycles."
            war.ask(
                Request(kind="supply", unit=id, text=text, choices=_CHOICES, suggestion="hold_on")
            )


def count_supply(war: War) -> None:
    supply = Supply(war)
    for id in war:
        formation = war[id]
        if id in supply:
            if not formation.out_of_supply:
                continue
            cycles, text = 0, f"Supplies reached {war.name(id)} again."
        elif _lives_off_the_land(war, id):
            cycles, text = formation.out_of_supply, f"Cut off, {war.name(id)} made do."
        else:
            cycles = formation.out_of_supply + 1
            text = f"{war.name(id)} went without supply, for {counted(cycles, 'cycle')} now."
        war.put(id, replace(formation, out_of_supply=cycles))
        war.tell_own(id, war.event(id, "supply", "C14", text))


def _lives_off_the_land(war: War, id: Id) -> bool:
    if (dc := war[id].logistics_dc) is None:
        return False
    checked = check(war, id, "logistics", dc, "supply", "C14")
    war.tell_own(id, checked)
    return checked.passed
