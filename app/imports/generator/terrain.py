"""What lies on a generated land: rivers, bridges and terrain."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from random import Random

import numpy as np

from app.imports.generator.cell_grid import Corner, Land, noise
from app.imports.maps.shapes import Pair
from engine.core.graph import steps_from

Ways = dict[Corner, dict[Corner, Pair]]
"""From each corner, the border that leads to each of the next."""

_PEAKS, _HILLS, _MARSH, _FOREST, _TOWNS = 0.04, 0.16, 0.07, 0.24, 0.07  # Shares of the land.
_TWO_RIVERS_FROM = 24
_BORDERS_TO_A_BRIDGE = 3


class Landscape:
    def __init__(self, land: Land, chance: Random) -> None:
        self._land, self._chance = land, chance
        self._cells = range(len(land.spots))
        self.terrain = ["open"] * len(land.spots)
        self.impassable: set[int] = set()
        self.closed: set[Pair] = set()
        self.bridged: set[Pair] = set()
        self.rivers = self._rivers()
        self._cover()
        self._bridge()

    def _rivers(self) -> list[list[Pair]]:
        """Each runs along borders, from far inland to the sea or into the other."""
        ways: Ways = defaultdict(dict)
        for (a, b), border in self._land.borders.items():
            ways[a][b] = ways[b][a] = border
        water = {corner for edge in self._land.coast for corner in edge}
        rivers = []
        for _ in range(1 if len(self._cells) < _TWO_RIVERS_FROM else 2):
            if course := self._course(ways, water):
                rivers.append([ways[a][b] for a, b in pairwise(course)])
                water.update(course)
        return rivers

    def _course(self, ways: Ways, water: set[Corner]) -> list[Corner]:
        """From the mouth up. It passes the nearest water by, which would make a mere creek."""
        inland = steps_from(sorted(water), ways.__getitem__)
        source = max(inland, key=inland.__getitem__)
        if source in water:
            return []
        down = steps_from([source], lambda it: () if it in water else ways[it])
        mouths = sorted(water & down.keys())
        course = [min(mouths, key=lambda it: abs(down[it] - 2 * inland[source] - 1))]
        while steps := down[course[-1]]:
            above = [it for it in ways[course[-1]] if it not in water and down.get(it) == steps - 1]
            course.append(self._chance.choice(above))
        return course

    def _cover(self) -> None:
        land, chance = self._land, self._chance
        banks = {cell for river in self.rivers for border in river for cell in border}
        by_river = np.array([cell in banks for cell in self._cells])
        # Where the noise crosses zero it draws lines, which make ranges and not lumps.
        height = -np.abs(noise(land.spots, 3 * land.radius, chance))
        height -= 0.3 * np.abs(land.spots - land.spots.mean()) / land.radius
        damp = noise(land.spots, 2 + land.radius, chance)

        for cell in self._best(height, _PEAKS):
            if cell not in banks and self._can_go_round(cell):
                self.impassable.add(cell)
        for terrain, fitness, share in (
            ("hills", height, _PEAKS + _HILLS),
            ("marsh", damp - height + 0.5 * by_river, _MARSH),
            ("forest", damp, _FOREST),
        ):
            for cell in self._best(fitness, share):
                self.terrain[cell] = terrain
        appeal = np.array([chance.random() for _ in self._cells]) + 0.4 * by_river
        for cell in self._best(appeal, _TOWNS):
            if all(self.terrain[it] != "urban" for it in land.neighbours[cell]):
                self.terrain[cell] = "urban"

    def _best(self, fitness: Iterable[float], share: float) -> list[int]:
        """Of the cells that are still open."""
        scores = list(fitness)
        free = [cell for cell in self._cells if self.terrain[cell] == "open"]
        return sorted(free, key=lambda it: -scores[it])[: round(share * len(self._cells))]

    def _can_go_round(self, peak: int) -> bool:
        barred = self.impassable | {peak}
        start = next(it for it in self._cells if it not in barred)
        return len(self._reached(start, barred)) + len(barred) == len(self._cells)

    def _bridge(self) -> None:
        """At even intervals, and wherever a bank could not be reached otherwise."""
        for river in self.rivers:
            self.bridged.update(river[1::_BORDERS_TO_A_BRIDGE])
            self.closed.update(river)
        self.closed -= self.bridged
        for one, other in sorted(self.closed):
            if other not in self._reached(one, self.impassable):
                self.closed.remove((one, other))
                self.bridged.add((one, other))

    def _reached(self, start: int, barred: set[int]) -> dict[int, int]:
        def exits(cell: int) -> Iterable[int]:
            return (
                it
                for it in self._land.neighbours[cell]
                if it not in barred and (min(cell, it), max(cell, it)) not in self.closed
            )

        return steps_from([start], exits)
