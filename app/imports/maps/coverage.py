"""Fitting outlines together so that neighbours share their points."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from app.imports.core.schemas import unreadable
from app.imports.maps.borders import Survey, sharing
from app.imports.maps.shapes import Pair, Shapes, polygons, typical_width, widths

# As shares of a typical province's width:
_DETAIL = 0.001  # Finer than this is dropped before any costly work.
_HAIRLINE = 0.004  # So narrow a gap is always closed.
_GUTTER = 0.04  # So wide a gap is closed if it runs between most provinces.
_POND = 0.05  # So narrow a gap is filled if it is enclosed.
_SLIVER = 0.12  # A wider overlap is meant, and says nothing of how well the outlines fit.

_DRAWN_IN_FULL = 1500  # More provinces get fewer points each, so fine detail is of no use.
_PAIRS_MEASURED = 400
_MOST_NEAR_PAIRS = 100_000  # Several times what the largest map has.


class Coverage(NamedTuple):
    shapes: Shapes
    borders: set[Pair]
    mended: bool
    """Whether there were slivers or gaps to speak of."""


def fitted(given: Shapes) -> Coverage:
    typical = typical_width(given)
    coarseness = max(1, len(given) / _DRAWN_IN_FULL)
    hairline = typical * _HAIRLINE * coarseness
    rough = _thinned(given, np.minimum(widths(given), typical) * _DETAIL * coarseness)
    near = _near_pairs(rough, typical)
    misfit = _misfit(rough, near, typical)
    reach = max(misfit, hairline)
    shapes = shapely.coverage_clean(
        rough,
        snapping_distance=reach,
        gap_width=max(2 * reach, typical * _POND),
        merge_strategy="min_area",
    )
    borders = {pair for pair, length in sharing(given).items() if length > typical * _DETAIL / 10}
    snapped, survey = sharing(shapes), Survey(rough)

    def is_border(pair: Pair) -> bool:
        """Snapping can draw a corner out into a short edge, and can leave a wider gap open."""
        length = snapped.get(pair, 0)
        return (
            length > typical / 3
            or (length > 1.5 * reach and survey.frontage(pair, 2 * reach) > reach / 2)
            or survey.frontage(pair, typical * _GUTTER / 2) > typical / 8
        )

    borders |= set(filter(is_border, (near | snapped.keys()) - borders))
    crushed = _crushed(rough, shapes, reach)
    borders |= survey.around(crushed, reach)
    shapes[crushed] = rough[crushed]
    return Coverage(shapes, borders, mended=misfit > hairline)


def _thinned(shapes: Shapes, tolerances: NDArray[np.float64]) -> Shapes:
    """Plain Douglas-Peucker is several times faster than the kind that keeps topology."""
    thinned = shapely.simplify(shapes, tolerances, preserve_topology=False)
    return np.where(shapely.is_valid(thinned) & ~shapely.is_empty(thinned), thinned, shapes)


def _crushed(before: Shapes, after: Shapes, reach: float) -> NDArray[np.intp]:
    """Those that snapping all but closed up, or that others cover entirely."""
    area, left = shapely.area(before), shapely.area(after)
    narrow = area < 2 * reach * shapely.length(before)
    return np.flatnonzero((left == 0) | (narrow & (left < area / 2)))


def _near_pairs(shapes: Shapes, typical: float) -> set[Pair]:
    """Part by part, since a province with a far island is not near all that lies between."""
    parts, owners = shapely.get_parts(shapes, return_index=True)
    tree, pairs = shapely.STRtree(parts), set[Pair]()
    surroundings = shapely.bounds(parts) + typical * _GUTTER * np.array([-1, -1, 1, 1])
    for one, box in zip(owners.tolist(), shapely.box(*surroundings.T), strict=True):
        pairs.update((one, other) for other in owners[tree.query(box)].tolist() if one < other)
        if len(pairs) > _MOST_NEAR_PAIRS:
            raise unreadable("Its polygons lie in heaps, where provinces would lie side by side.")
    return pairs


def _misfit(shapes: Shapes, near: set[Pair], typical: float) -> float:
    """How far apart two drawings of one border lie, judged by a sample of the near pairs."""
    sample = sorted(near)[:: 1 + len(near) // _PAIRS_MEASURED]
    ones, others = shapes[[a for a, _ in sample]], shapes[[b for _, b in sample]]

    gaps = shapely.distance(ones, others)
    gutters = gaps[(gaps > 0) & (gaps < typical * _GUTTER)]
    if len(gutters) <= np.count_nonzero(gaps == 0):
        gutters = gutters[:0]  # Among provinces that mostly touch, these are straits.

    overlaps = [polygons(it) for it in shapely.intersection(ones, others)]
    depths = np.array([2 * shapely.maximum_inscribed_circle(it[0]).length for it in overlaps if it])
    slivers = depths[depths < typical * _SLIVER]
    if len(slivers) * 10 < np.count_nonzero(gaps == 0):
        slivers = slivers[:0]  # A few slips are no reason to coarsen the whole map.
    return 1.1 * max(float(np.quantile(it, 0.95)) if len(it) else 0 for it in (gutters, slivers))
