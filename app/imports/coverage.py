"""Fitting outlines together so that neighbours share their points."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from app.imports.borders import Survey, sharing
from app.imports.shapes import Pair, Shapes, polygons, typical_width, widths

# As shares of a typical province's width:
_DETAIL = 0.001  # Finer than this is dropped before any costly work.
_HAIRLINE = 0.004  # So narrow a gap is always closed.
_GUTTER = 0.04  # So wide a gap is closed if it runs between most provinces.
_POND = 0.05  # So narrow a gap is filled if it is enclosed.
_SLIVER = 0.12  # A wider overlap is meant, and says nothing of how well the outlines fit.

_PAIRS_MEASURED = 400


class Coverage(NamedTuple):
    shapes: Shapes
    borders: set[Pair]
    mended: bool
    """Whether there were slivers or gaps to speak of."""


def fitted(given: Shapes) -> Coverage:
    typical = typical_width(given)
    rough = _thinned(given, np.minimum(widths(given), typical) * _DETAIL)
    near = _near_pairs(rough, typical)
    misfit = _misfit(rough, near, typical)
    reach = max(misfit, typical * _HAIRLINE)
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
    crushed = np.flatnonzero(shapely.area(shapes) < shapely.area(rough) / 2)
    borders |= survey.around(crushed, reach)
    shapes[crushed] = rough[crushed]
    return Coverage(shapes, borders, mended=misfit > typical * _HAIRLINE)


def _thinned(shapes: Shapes, tolerances: NDArray[np.float64]) -> Shapes:
    """Plain Douglas-Peucker is several times faster than the kind that keeps topology."""
    thinned = shapely.simplify(shapes, tolerances, preserve_topology=False)
    return np.where(shapely.is_valid(thinned) & ~shapely.is_empty(thinned), thinned, shapes)


def _near_pairs(shapes: Shapes, typical: float) -> set[Pair]:
    boxes = shapely.buffer(shapely.envelope(shapes), typical * _GUTTER, join_style="mitre")
    return {(a, b) for a, b in shapely.STRtree(shapes).query(boxes).T.tolist() if a < b}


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
