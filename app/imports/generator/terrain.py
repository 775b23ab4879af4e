"""Places rivers, bridges and terrain on a generated map."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random

import numpy as np

from app.imports.generator.cell_grid import CellGrid, Corner, noise
from app.imports.maps.shapes import Pair
from engine.core.graph import steps_from

CornerGraph = dict[Corner, dict[Corner, Pair]]
"""For each corner, its adjacent corners and the border that leads to each."""

_PEAKS, _HILLS, _MARSH, _FOREST, _TOWNS = 0.04, 0.16, 0.07, 0.24, 0.07  # Shares of the land.
_TWO_RIVERS_FROM = 24
_BORDERS_TO_A_BRIDGE = 3


class TerrainMap:
    def __init__(self, grid: CellGrid, rng: Random) -> None:
        self._grid, self._chance = grid, rng
        self._cells = range(len(grid.centres))
        self.terrain = ["open"] * len(grid.centres)
        self.impassable: set[int] = set()
        self.closed: set[Pair] = set()
        self.bridged: set[Pair] = set()
        self.rivers = self._rivers()
        self._place_terrain()
        self._place_bridges()

    def _rivers(self) -> list[list[Pair]]:
        """Each river follows borders from far inland to the sea, or into the other river."""
        graph: CornerGraph = defaultdict(dict)
        for (a, b), border in self._grid.borders.items():
            graph[a][b] = graph[b][a] = border
        water = {corner for edge in self._grid.coast for corner in edge}
        rivers = []
        for _ in range(1 if len(self._cells) < _TWO_RIVERS_FROM else 2):
            if course := self._course(graph, water):
                rivers.append([graph[a][b] for a, b in pairwise(course)])
                water.update(course)
        return rivers

    def _course(self, graph: CornerGraph, water: set[Corner]) -> list[Corner]:
        """A river's corners from mouth to source. The nearest mouth would make it too short."""
        inland = steps_from(sorted(water), graph.__getitem__)
        source = max(inland, key=inland.__getitem__)
        if source in water:
            return []
        down = steps_from([source], lambda corner: () if corner in water else graph[corner])
        mouths = sorted(water & down.keys())
        course = [min(mouths, key=lambda mouth: abs(down[mouth] - 2 * inland[source] - 1))]
        while steps := down[course[-1]]:
            dry = (corner for corner in graph[course[-1]] if corner not in water)
            above = [corner for corner in dry if down.get(corner) == steps - 1]
            course.append(self._chance.choice(above))
        return course

    def _place_terrain(self) -> None:
        grid, rng = self._grid, self._chance
        banks = {cell for river in self.rivers for border in river for cell in border}
        by_river = np.array([cell in banks for cell in self._cells])
        # Ridge noise: the ground is highest where the noise is zero, which forms ranges.
        height = -np.abs(noise(grid.centres, 3 * grid.radius, rng))
        height -= 0.3 * np.abs(grid.centres - grid.centres.mean()) / grid.radius
        damp = noise(grid.centres, 2 + grid.radius, rng)

        for cell in self._best_open_cells(height, _PEAKS):
            if cell not in banks and self._can_go_round(cell):
                self.impassable.add(cell)
        for terrain, fitness, share in (
            ("hills", height, _PEAKS + _HILLS),
            ("marsh", damp - height + 0.5 * by_river, _MARSH),
            ("forest", damp, _FOREST),
        ):
            for cell in self._best_open_cells(fitness, share):
                self.terrain[cell] = terrain
        appeal = np.array([rng.random() for _ in self._cells]) + 0.4 * by_river
        for cell in self._best_open_cells(appeal, _TOWNS):
            if all(self.terrain[other] != "urban" for other in grid.neighbours[cell]):
                self.terrain[cell] = "urban"

    def _best_open_cells(self, fitness: Iterable[float], share: float) -> list[int]:
        """The fittest cells that are still open terrain, up to `share` of the whole map."""
        scores = list(fitness)
        free = [cell for cell in self._cells if self.terrain[cell] == "open"]
        return sorted(free, key=lambda cell: -scores[cell])[: round(share * len(self._cells))]

    def _can_go_round(self, peak: int) -> bool:
        barred = self.impassable | {peak}
        start = next(cell for cell in self._cells if cell not in barred)
        return len(self._reachable(start, barred)) + len(barred) == len(self._cells)

    def _place_bridges(self) -> None:
        """Bridge rivers at even intervals, and wherever a bank is otherwise unreachable."""
        for river in self.rivers:
            self.bridged.update(river[1::_BORDERS_TO_A_BRIDGE])
            self.closed.update(river)
        self.closed -= self.bridged
        for one, other in sorted(self.closed):
            if other not in self._reachable(one, self.impassable):
                self.closed.remove((one, other))
                self.bridged.add((one, other))

    def _reachable(self, start: int, barred: set[int]) -> dict[int, int]:
        def exits(cell: int) -> Iterator[int]:
            for other in self._grid.neighbours[cell]:
                if other not in barred and (min(cell, other), max(cell, other)) not in self.closed:
                    yield other

        return steps_from([start], exits)
