"""Types and helpers for provinces' shapes in Shapely."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry, MultiPolygon, Polygon

Shapes = NDArray[Any]
"""Polygons and multipolygons, one for each province."""
Pair = tuple[int, int]
"""The indexes of two provinces, the lower first."""


def polygons(geometry: Geometry) -> list[Polygon]:
    """The polygons in a geometry, largest first."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return sorted((part for part in parts if part.area), key=lambda part: -part.area)


def valid_union(parts: Iterable[Geometry]) -> MultiPolygon:
    """The area that the parts cover, even if they overlap or cross themselves."""
    valid = shapely.make_valid(list(parts), method="structure", keep_collapsed=False)
    return MultiPolygon(polygons(valid[0] if len(valid) == 1 else shapely.union_all(valid)))


def widths(shapes: Shapes) -> NDArray[np.float64]:
    return np.sqrt(shapely.area(shapes), dtype=np.float64)


def typical_width(shapes: Shapes) -> float:
    return float(np.median(widths(shapes)))
