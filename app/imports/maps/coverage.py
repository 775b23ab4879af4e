"""Closes gaps and overlaps between outlines, so that neighbours share their points."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from app.imports.core.schemas import unreadable
from app.imports.maps.borders import BorderFinder, shared_edge_lengths
from app.imports.maps.shapes import Pair, Shapes, polygons, typical_width, widths

# These are fractions of a typical province's width.
_DETAIL = 0.001  # Finer detail is dropped before any costly work.
_HAIRLINE = 0.004  # A narrower gap is always closed.
_GUTTER = 0.04  # A narrower gap is closed if most provinces have one between them.
_POND = 0.05  # A narrower gap is filled if provinces enclose it.
_SLIVER = 0.12  # A wider overlap is deliberate, and not a drawing error.

_DRAWN_IN_FULL = 1500  # With more provinces, each gets fewer points, so fine detail is wasted.
_PAIRS_MEASURED = 400
_MOST_NEAR_PAIRS = 100_000  # Several times what the largest map has.


class Coverage(NamedTuple):
    shapes: Shapes
    borders: set[Pair]
    mended: bool
    """Whether any gap or overlap wider than a hairline was closed."""


def fit_outlines(given: Shapes) -> Coverage:
    typical = typical_width(given)
    coarseness = max(1, len(given) / _DRAWN_IN_FULL)
    hairline = typical * _HAIRLINE * coarseness
    rough = _simplified(given, np.minimum(widths(given), typical) * _DETAIL * coarseness)
    near = _near_pairs(rough, typical)
    drawing_error = _drawing_error(rough, near, typical)
    reach = max(drawing_error, hairline)
    shapes = shapely.coverage_clean(
        rough,
        snapping_distance=reach,
        gap_width=max(2 * reach, typical * _POND),
        merge_strategy="min_area",
    )
    shared = shared_edge_lengths(given)
    borders = {pair for pair, length in shared.items() if length > typical * _DETAIL / 10}
    snapped, finder = shared_edge_lengths(shapes), BorderFinder(rough)

    def is_border(pair: Pair) -> bool:
        """Snapping can stretch a corner into a short edge, or miss a border with a wide gap."""
        length = snapped.get(pair, 0)
        return (
            length > typical / 3
            or (length > 1.5 * reach and finder.facing_length(pair, 2 * reach) > reach / 2)
            or finder.facing_length(pair, typical * _GUTTER / 2) > typical / 8
        )

    borders |= set(filter(is_border, (near | snapped.keys()) - borders))
    collapsed = _collapsed(rough, shapes, reach)
    borders |= finder.borders_of_small(collapsed, reach)
    shapes[collapsed] = rough[collapsed]
    return Coverage(shapes, borders, mended=drawing_error > hairline)


def _simplified(shapes: Shapes, tolerances: NDArray[np.float64]) -> Shapes:
    """Plain Douglas-Peucker: for 200,000 points it takes 27 ms, and preserving topology 158 ms."""
    simpler = shapely.simplify(shapes, tolerances, preserve_topology=False)
    return np.where(shapely.is_valid(simpler) & ~shapely.is_empty(simpler), simpler, shapes)


def _collapsed(before: Shapes, after: Shapes, reach: float) -> NDArray[np.intp]:
    """The indexes of the shapes that snapping nearly closed up, or that others cover entirely."""
    area, left = shapely.area(before), shapely.area(after)
    narrow = area < 2 * reach * shapely.length(before)
    return np.flatnonzero((left == 0) | (narrow & (left < area / 2)))


def _near_pairs(shapes: Shapes, typical: float) -> set[Pair]:
    """Compare part by part, since a far island makes its province's bounding box huge."""
    parts, owners = shapely.get_parts(shapes, return_index=True)
    tree, pairs = shapely.STRtree(parts), set[Pair]()
    surroundings = shapely.bounds(parts) + typical * _GUTTER * np.array([-1, -1, 1, 1])
    for one, box in zip(owners.tolist(), shapely.box(*surroundings.T), strict=True):
        pairs.update((one, other) for other in owners[tree.query(box)].tolist() if one < other)
        if len(pairs) > _MOST_NEAR_PAIRS:
            raise unreadable("Its polygons lie in heaps, where provinces would lie side by side.")
    return pairs


def _drawing_error(shapes: Shapes, near: set[Pair], typical: float) -> float:
    """How far apart the two outlines along one border lie, from a sample of the near pairs."""
    sample = sorted(near)[:: 1 + len(near) // _PAIRS_MEASURED]
    ones, others = shapes[[a for a, _ in sample]], shapes[[b for _, b in sample]]

    gaps = shapely.distance(ones, others)
    gutters = gaps[(gaps > 0) & (gaps < typical * _GUTTER)]
    if len(gutters) <= np.count_nonzero(gaps == 0):
        gutters = gutters[:0]  # Where most provinces touch, the gaps are real straits.

    overlaps = [parts[0] for parts in map(polygons, shapely.intersection(ones, others)) if parts]
    depths = np.array([2 * shapely.maximum_inscribed_circle(part).length for part in overlaps])
    slivers = depths[depths < typical * _SLIVER]
    if len(slivers) * 10 < np.count_nonzero(gaps == 0):
        slivers = slivers[:0]  # A few overlaps are no reason to coarsen the whole map.
    errors = (float(np.quantile(sizes, 0.95)) for sizes in (gutters, slivers) if len(sizes))
    return 1.1 * max(errors, default=0)
