"""The ground of a generated map: its cells, its coast and its outlines."""

import cmath
import heapq
import math
from collections import defaultdict
from itertools import pairwise, product
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray

from app.imports.maps.shapes import Pair, Shapes, polygons, solid

Spots = NDArray[np.complex128]
Corner = tuple[float, float]
Edge = tuple[Corner, Corner]
"""The lower corner first."""

# Distances are in cells.
_ROW = math.sqrt(3) / 2
_JITTER = 0.42
_SHORTEST_BORDER = 0.2
_STEP = 0.07
_RIPPLES = ((3.1, 0.12), (1.3, 0.06), (0.7, 0.035), (0.36, 0.014))  # Wavelength and height.
_WIDER = 1.3  # Than it is tall, as screens are.


def noise(spots: Spots, wavelength: float, chance: Random) -> NDArray[np.float64]:
    """Values that change smoothly from place to place, mostly between -1 and 1."""
    total = np.zeros(len(spots))
    for octave, _ in product((1, 2, 4), range(4)):
        heading = cmath.rect(1, chance.uniform(0, math.tau))
        total += _wave(spots, heading, wavelength / octave, chance) / octave
    return total / 3


def _wave(spots: Spots, heading: complex, length: float, chance: Random) -> NDArray[np.float64]:
    along = (spots / heading).real / (length * chance.uniform(0.75, 1.3))
    return np.sin(math.tau * (along + chance.random()), dtype=np.float64)


class Land:
    """One connected land of `size` cells, numbered from 0."""

    def __init__(self, size: int, regular: bool, chance: Random) -> None:
        radius = math.sqrt(size * _ROW / math.pi)
        extent = 2 * radius + 3
        spots = _lattice(extent + 3, 0 if regular else _JITTER, chance)
        rings = _cells(spots)
        depth = np.hypot(spots.real / _WIDER, spots.imag) / radius
        depth += 0.4 * noise(spots, 2.2 * radius, chance)
        depth[np.abs(spots) > extent] = math.inf
        chosen = _raised(size, depth.tolist(), _adjacent(len(rings), _sides(rings)))

        self.spots: Spots = spots[chosen]
        self.radius = radius
        self._rings = [rings[it] for it in chosen]
        sides = _sides(self._rings)
        self.borders: dict[Edge, Pair] = {
            edge: (cells[0], cells[1]) for edge, cells in sides.items() if len(cells) == 2
        }
        self.coast = sorted(sides.keys() - self.borders.keys())
        self.neighbours = _adjacent(size, sides)

    def plain_shapes(self) -> Shapes:
        return np.array([shapely.Polygon(it) for it in self._rings])

    def natural_shapes(self, chance: Random) -> Shapes:
        """Ripples are shears, which cannot fold the plane, so the cells still fit together."""
        coast = {edge: _ragged(edge, chance) for edge in self.coast}
        lines = {edge: _dotted(edge) for edge in self.borders} | coast
        shapes = [
            shapely.Polygon(
                [
                    (spot.real, spot.imag)
                    for a, b in pairwise(ring)
                    for spot in (lines[a, b][:-1] if a < b else lines[b, a][:0:-1])
                ]
            )
            for ring in self._rings
        ]

        def rippled(points: NDArray[np.float64]) -> NDArray[np.float64]:
            spots = points[:, 0] + 1j * points[:, 1]
            for (length, height), third in product(_RIPPLES, range(3)):
                heading = cmath.rect(1, (third + chance.random()) * math.pi / 3)
                spots = spots + 1j * heading * height * _wave(spots, heading, length, chance)
            return np.column_stack((spots.real, spots.imag)).round(6)

        # A cove now and then cuts through its own headland.
        return np.array([polygons(solid([it]))[0] for it in shapely.transform(shapes, rippled)])


def _lattice(extent: float, jitter: float, chance: Random) -> Spots:
    steps = range(-math.ceil(extent / _ROW), math.ceil(extent / _ROW) + 1)
    centres = (complex(x + y % 2 / 2, y * _ROW) for x, y in product(steps, steps))
    return np.array(
        [
            it + cmath.rect(jitter * math.sqrt(chance.random()), chance.uniform(0, math.tau))
            for it in centres
            if abs(it) < extent
        ]
    )


def _cells(spots: Spots) -> list[list[Corner]]:
    """Each spot's Voronoi cell as a closed ring, less the edges that are too short to see."""
    points = shapely.multipoints(np.column_stack((spots.real, spots.imag)))
    cells = shapely.get_parts(shapely.voronoi_polygons(points, ordered=True))
    rings = [[(x, y) for x, y in shapely.get_coordinates(it).tolist()] for it in cells]
    merged: dict[Corner, Corner] = {}
    for a, b in _sides(rings):
        if math.dist(a, b) < _SHORTEST_BORDER and a not in merged and b not in merged:
            merged[a] = merged[b] = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
    corners = [list(dict.fromkeys(merged.get(it, it) for it in ring)) for ring in rings]
    return [[*ring, ring[0]] for ring in corners]


def _sides(rings: list[list[Corner]]) -> dict[Edge, list[int]]:
    cells = defaultdict[Edge, list[int]](list)
    for cell, ring in enumerate(rings):
        for a, b in pairwise(ring):
            cells[min(a, b), max(a, b)].append(cell)
    return cells


def _adjacent(count: int, sides: dict[Edge, list[int]]) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for one, other in (it for it in sides.values() if len(it) == 2):
        neighbours[one].append(other)
        neighbours[other].append(one)
    return neighbours


def _raised(size: int, depth: list[float], neighbours: list[list[int]]) -> list[int]:
    """The land grows by the shallowest cell off its shore, so it is always in one piece."""
    first = depth.index(min(depth))
    land: list[int] = []
    shore, seen = [(depth[first], first)], {first}
    while len(land) < size:
        land.append(heapq.heappop(shore)[1])
        for cell in neighbours[land[-1]]:
            if cell not in seen:
                seen.add(cell)
                heapq.heappush(shore, (depth[cell], cell))
    return land


def _dotted(edge: Edge) -> list[complex]:
    start, end = complex(*edge[0]), complex(*edge[1])
    steps = math.ceil(abs(end - start) / _STEP)
    return [*(start + (end - start) * n / steps for n in range(steps)), end]


def _ragged(edge: Edge, chance: Random) -> list[complex]:
    """Coves and headlands, by pushing each stretch's middle aside."""
    line = [complex(*edge[0]), complex(*edge[1])]
    while abs(line[1] - line[0]) > _STEP:
        middles = [a + (b - a) * complex(0.5, chance.uniform(-0.2, 0.2)) for a, b in pairwise(line)]
        line = [*(it for pair in zip(line, middles, strict=False) for it in pair), line[-1]]
    return line
