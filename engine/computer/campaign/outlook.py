"""The war as one faction sizes it up, from what it knows and what it has ordered so far."""

from collections import defaultdict
from functools import cached_property
from math import sqrt
from statistics import fmean

from engine.campaign.context import Theatre
from engine.campaign.map.supply import Network
from engine.core.dice import parse
from engine.core.graph import steps_from
from engine.core.values import Id
from engine.model.campaign.order import ReconAction
from engine.model.units.roster import Unit
from engine.model.units.sheets import Stats

_HUB_WORTH = {None: 0, "base": 2, "port": 2, "capital": 4}


class Outlook:
    def __init__(self, theatre: Theatre, faction: Id, idle: list[Id]) -> None:
        """`idle` are the units that the computer has yet to order. All others are counted on."""
        self.theatre, self.faction = theatre, faction
        self.supply = Network(theatre, faction)
        self.friends = defaultdict[Id, float](float)
        """The might that will stand in each province when the moves are made."""
        self.enemies = defaultdict[Id, float](float)
        self.scouted: set[Id] = set()
        orders = theatre.plans(faction).orders
        for id in theatre:
            unit, order = theatre.units[id], orders.get(id)
            if theatre.hostile(faction, unit.faction):
                self.enemies[theatre.where(id)] += self.might(unit)
            elif theatre.friendly(faction, unit.faction) and id not in idle:
                bound_for = order.move[-1] if order and order.move else theatre.where(id)
                self.friends[bound_for] += self.might(unit)
                actions = order.actions if order else ()
                self.scouted |= {it.province for it in actions if isinstance(it, ReconAction)}
        for marker in theatre.campaign.sightings.values():
            where = marker.campaign.province if marker.campaign else None
            fresh = marker.cycle >= theatre.campaign.cycle - 1
            if where and fresh and not self.sees(where) and self.is_enemy(marker.faction):
                self.enemies[where] += self.might(marker)

    @cached_property
    def _usual_offense(self) -> float:
        own = (id for id in self.theatre if self.theatre.faction(id) == self.faction)
        return fmean(parse(self.theatre[id].offense).average for id in own)

    def might(self, unit: Unit) -> float:
        """Fire and staying power both grow with numbers, so the root is what adds up.

        A unit whose sheet is not known is taken to hit as hard as the faction's own do.
        """
        sheet = unit.campaign
        offense = parse(sheet.offense).average if isinstance(sheet, Stats) else self._usual_offense
        return sqrt(unit.hp * max(1, offense))

    def is_enemy(self, faction: Id | None) -> bool:
        return self.theatre.hostile(self.faction, faction)

    def sees(self, id: Id) -> bool:
        in_sight = self.theatre.campaign.in_sight
        return in_sight is None or id in in_sight

    def holds(self, id: Id) -> bool:
        return self.theatre.friendly(self.faction, self.theatre.provinces[id].owner)

    def can_take(self, id: Id) -> bool:
        """From an enemy or from nobody (C13)."""
        province = self.theatre.provinces[id]
        return not province.impassable and (not province.owner or self.is_enemy(province.owner))

    def worth(self, id: Id) -> int:
        province = self.theatre.provinces[id]
        return 1 + _HUB_WORTH[province.hub] + (province.core == self.faction)

    def threat(self, id: Id) -> float:
        """The enemy's might next door."""
        return sum(self.enemies.get(it, 0) for it in self.theatre.provinces[id].exits)

    def mends_supply(self, id: Id) -> bool:
        """Whether it lies between the supply line and friendly land that is cut off."""
        beside = self.theatre.provinces[id].exits
        cut_off = any(self.holds(it) and not self.supply.reaches(it) for it in beside)
        return cut_off and self.supply.reaches(id)

    @cached_property
    def steps_to_front(self) -> dict[Id, int]:
        return self._steps_to(
            [id for id in self.theatre.provinces if self.can_take(id) or self.enemies.get(id)]
        )

    @cached_property
    def steps_to_supply(self) -> dict[Id, int]:
        return self._steps_to([id for id in self.theatre.provinces if self.supply.reaches(id)])

    def _steps_to(self, goals: list[Id]) -> dict[Id, int]:
        provinces = self.theatre.provinces
        return steps_from(
            (id for id in goals if not provinces[id].impassable),
            lambda id: (it for it in provinces[id].exits if not provinces[it].impassable),
        )
