"""Provinces as Shapely sees them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry, MultiPolygon, Polygon

Shapes = NDArray[Any]
"""Polygons and multipolygons, one for each province."""
Pair = tuple[int, int]
"""Two provinces by their places in the list, the lower first."""


def polygons(geometry: Geometry) -> list[Polygon]:
    """Largest first."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return sorted((it for it in parts if it.area), key=lambda it: -it.area)


def solid(parts: Iterable[Geometry]) -> MultiPolygon:
    """The ground that they cover, even if they overlap or cross themselves."""
    valid = shapely.make_valid(list(parts), method="structure", keep_collapsed=False)
    return MultiPolygon(polygons(valid[0] if len(valid) == 1 else shapely.union_all(valid)))


def widths(shapes: Shapes) -> NDArray[np.float64]:
    return np.sqrt(shapely.area(shapes), dtype=np.float64)


def typical_width(shapes: Shapes) -> float:
    return float(np.median(widths(shapes)))
