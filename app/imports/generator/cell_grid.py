"""The geometry of a generated map: an island of Voronoi cells, with its coast and outlines."""

import cmath
import heapq
import math
from collections import defaultdict
from itertools import pairwise, product
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray

from app.imports.maps.shapes import Pair, Shapes, polygons, valid_union

Points = NDArray[np.complex128]  # Each is x + yj.
Corner = tuple[float, float]
Edge = tuple[Corner, Corner]
"""Two corners, in sorted order."""

# Distances are in cells.
_ROW_HEIGHT = math.sqrt(3) / 2
_JITTER = 0.42
_SHORTEST_BORDER = 0.2
_STEP = 0.07
_RIPPLES = ((3.1, 0.12), (1.3, 0.06), (0.7, 0.035), (0.36, 0.014))  # Wavelength and height.
_ASPECT_RATIO = 1.3  # The island is wider than it is tall, as screens are.


def noise(points: Points, wavelength: float, rng: Random) -> NDArray[np.float64]:
    """Values that change smoothly from place to place, mostly between -1 and 1."""
    total = np.zeros(len(points))
    for octave, _ in product((1, 2, 4), range(4)):
        heading = cmath.rect(1, rng.uniform(0, math.tau))
        total += _wave(points, heading, wavelength / octave, rng) / octave
    return total / 3


def _wave(points: Points, heading: complex, length: float, rng: Random) -> NDArray[np.float64]:
    along = (points / heading).real / (length * rng.uniform(0.75, 1.3))
    return np.sin(math.tau * (along + rng.random()), dtype=np.float64)


class CellGrid:
    """A connected island of `size` cells, numbered from 0. `regular` cells are hexagons."""

    def __init__(self, size: int, regular: bool, rng: Random) -> None:
        radius = math.sqrt(size * _ROW_HEIGHT / math.pi)
        extent = 2 * radius + 3
        points = _lattice(extent + 3, 0 if regular else _JITTER, rng)
        rings = _voronoi_rings(points)
        depth = np.hypot(points.real / _ASPECT_RATIO, points.imag) / radius
        depth += 0.4 * noise(points, 2.2 * radius, rng)
        depth[np.abs(points) > extent] = math.inf
        chosen = _grow_island(size, depth.tolist(), _adjacent(len(rings), _cells_by_edge(rings)))

        self.centres: Points = points[chosen]
        self.radius = radius
        self._rings = [rings[cell] for cell in chosen]
        sides = _cells_by_edge(self._rings)
        self.borders: dict[Edge, Pair] = {
            edge: (cells[0], cells[1]) for edge, cells in sides.items() if len(cells) == 2
        }
        self.coast = sorted(sides.keys() - self.borders.keys())
        self.neighbours = _adjacent(size, sides)

    def plain_shapes(self) -> Shapes:
        return np.array([shapely.Polygon(ring) for ring in self._rings])

    def natural_shapes(self, rng: Random) -> Shapes:
        """Outlines with a ragged coast and wavy borders. The waves are shears, so nothing folds."""
        coast = {edge: _ragged(edge, rng) for edge in self.coast}
        lines = {edge: _subdivided(edge) for edge in self.borders} | coast
        shapes = [
            shapely.Polygon(
                [
                    (point.real, point.imag)
                    for a, b in pairwise(ring)
                    for point in (lines[a, b][:-1] if a < b else lines[b, a][:0:-1])
                ]
            )
            for ring in self._rings
        ]

        def rippled(xy: NDArray[np.float64]) -> NDArray[np.float64]:
            points = xy[:, 0] + 1j * xy[:, 1]
            for (length, height), third in product(_RIPPLES, range(3)):
                heading = cmath.rect(1, (third + rng.random()) * math.pi / 3)
                points = points + 1j * heading * height * _wave(points, heading, length, rng)
            return np.column_stack((points.real, points.imag)).round(6)

        # A ragged coast may cross itself, so each cell keeps only its largest piece.
        wavy = shapely.transform(shapes, rippled)
        return np.array([polygons(valid_union([shape]))[0] for shape in wavy])


def _lattice(extent: float, jitter: float, rng: Random) -> Points:
    steps = range(-math.ceil(extent / _ROW_HEIGHT), math.ceil(extent / _ROW_HEIGHT) + 1)
    centres = (complex(x + y % 2 / 2, y * _ROW_HEIGHT) for x, y in product(steps, steps))
    return np.array(
        [
            centre + cmath.rect(jitter * math.sqrt(rng.random()), rng.uniform(0, math.tau))
            for centre in centres
            if abs(centre) < extent
        ]
    )


def _voronoi_rings(points: Points) -> list[list[Corner]]:
    """Each point's Voronoi cell as a closed ring, without edges that are too short to see."""
    sites = shapely.multipoints(np.column_stack((points.real, points.imag)))
    cells = shapely.get_parts(shapely.voronoi_polygons(sites, ordered=True))
    rings = [[(x, y) for x, y in shapely.get_coordinates(cell).tolist()] for cell in cells]
    merged: dict[Corner, Corner] = {}
    for a, b in _cells_by_edge(rings):
        if math.dist(a, b) < _SHORTEST_BORDER and a not in merged and b not in merged:
            merged[a] = merged[b] = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
    corners = [list(dict.fromkeys(merged.get(corner, corner) for corner in ring)) for ring in rings]
    return [[*ring, ring[0]] for ring in corners]


def _cells_by_edge(rings: list[list[Corner]]) -> dict[Edge, list[int]]:
    cells = defaultdict[Edge, list[int]](list)
    for cell, ring in enumerate(rings):
        for a, b in pairwise(ring):
            cells[min(a, b), max(a, b)].append(cell)
    return cells


def _adjacent(count: int, sides: dict[Edge, list[int]]) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for one, other in (cells for cells in sides.values() if len(cells) == 2):
        neighbours[one].append(other)
        neighbours[other].append(one)
    return neighbours


def _grow_island(size: int, depth: list[float], neighbours: list[list[int]]) -> list[int]:
    """Keep adding the shallowest cell next to the island, so that it stays connected."""
    first = depth.index(min(depth))
    island: list[int] = []
    shore, seen = [(depth[first], first)], {first}
    while len(island) < size:
        island.append(heapq.heappop(shore)[1])
        for cell in neighbours[island[-1]]:
            if cell not in seen:
                seen.add(cell)
                heapq.heappush(shore, (depth[cell], cell))
    return island


def _subdivided(edge: Edge) -> list[complex]:
    start, end = complex(*edge[0]), complex(*edge[1])
    steps = math.ceil(abs(end - start) / _STEP)
    return [*(start + (end - start) * n / steps for n in range(steps)), end]


def _ragged(edge: Edge, rng: Random) -> list[complex]:
    """Roughen an edge by repeated midpoint displacement."""
    line = [complex(*edge[0]), complex(*edge[1])]
    while abs(line[1] - line[0]) > _STEP:
        middles = [a + (b - a) * complex(0.5, rng.uniform(-0.2, 0.2)) for a, b in pairwise(line)]
        line = [*(point for pair in zip(line, middles, strict=False) for point in pair), line[-1]]
    return line
