"""Finds which provinces border each other, from their outlines."""

from collections.abc import Iterable

import numpy as np
import shapely

from app.imports.maps.shapes import Pair, Shapes

_PROBES = 24


def shared_edge_lengths(shapes: Shapes) -> dict[Pair, float]:
    """For each pair of shapes that have identical edges, the total length of those edges."""
    parts, shape_of_part = shapely.get_parts(shapes, return_index=True)
    rings, part_of_ring = shapely.get_rings(parts, return_index=True)
    coordinates, ring = shapely.get_coordinates(rings, return_index=True)
    points = coordinates.view(np.complex128).ravel()  # As complex numbers, points can be sorted.
    starts = np.flatnonzero(ring[:-1] == ring[1:])
    low = np.minimum(points[starts], points[starts + 1])
    high = np.maximum(points[starts], points[starts + 1])
    order = np.lexsort((high, low))
    low, high, owner = low[order], high[order], shape_of_part[part_of_ring[ring[starts[order]]]]
    twins = np.flatnonzero(
        (low[:-1] == low[1:]) & (high[:-1] == high[1:]) & (owner[:-1] != owner[1:])
    )
    pairs, pair = np.unique(owner[twins] * len(shapes) + owner[twins + 1], return_inverse=True)
    lengths = np.bincount(pair, weights=np.abs(high[twins] - low[twins]))
    return {
        divmod(both, len(shapes)): length
        for both, length in zip(pairs.tolist(), lengths.tolist(), strict=True)
    }


class BorderFinder:
    """Finds borders between outlines that come close but do not coincide."""

    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        self._edges = shapely.boundary(shapes)
        self._bounds = shapely.bounds(shapes)
        self._tree = shapely.STRtree(shapes)

    def facing_length(self, pair: Pair, gap: float) -> float:
        """The length along which two shapes are within `gap`, with no third shape as near.

        The third shape rules out two provinces that only meet at a corner.
        """
        one, other = pair
        west, north = np.maximum(self._bounds[one, :2], self._bounds[other, :2]) - gap
        east, south = np.minimum(self._bounds[one, 2:], self._bounds[other, 2:]) + gap
        if west >= east or north >= south:
            return 0
        mine, theirs = shapely.clip_by_rect(self._edges[[one, other]], west, north, east, south)
        if not shapely.dwithin(mine, theirs, gap):
            return 0
        beside = mine.intersection(theirs.simplify(gap / 8).buffer(gap, quad_segs=2))
        if not beside.length:
            return 0
        parts = shapely.get_parts(beside)
        lines = shapely.multilinestrings([part for part in parts if part.length])
        shares = (np.arange(_PROBES) + 0.5) / _PROBES
        probes = shapely.line_interpolate_point(lines, shares, normalized=True)
        across = shapely.distance(probes, theirs)
        probe, near = self._tree.query(probes, "dwithin", distance=across + gap / 4)
        hidden = np.unique(probe[(near != one) & (near != other)])
        return float(lines.length * (1 - len(hidden) / _PROBES))

    def borders_of_small(self, small: Iterable[int], reach: float) -> set[Pair]:
        """The borders of provinces that are tiny compared with `reach`, each at its own scale."""
        found = set()
        for one in map(int, small):
            near = min(reach, self._shapes[one].area ** 0.5 / 8)
            halo = self._shapes[one].buffer(near, quad_segs=2)
            for other in map(int, self._tree.query(halo, "intersects")):
                contact = halo.boundary.intersection(self._shapes[other])
                if other != one and contact.length > 3 * near:
                    found.add((min(one, other), max(one, other)))
        return found
