"""Projects GeoJSON coordinates onto a plane, with y running south."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import CRS
from pyproj.exceptions import CRSError
from shapely import Polygon
from shapely.affinity import translate

from app.imports.core.json_files import text_at, value_at
from app.imports.maps.shapes import Shapes, valid_union

_LARGEST_PICTURE = 20_000
_WRAP_DEGREES = 270  # A longer edge is taken to cross the antimeridian.


def project(features: list[list[Polygon]], crs: object, flip: bool) -> tuple[Shapes, str]:
    """Each feature's shape, and a sentence that says how the coordinates were interpreted.

    Every projection here is linear, so a point that lay on a neighbour's edge still does.
    """
    bounds = shapely.total_bounds([part for parts in features for part in parts])
    west, bottom, east, top = bounds.round(1)
    on_a_globe = west >= -360 and east <= 360 and bottom >= -90 and top <= 90
    # Without a `crs`, a map that needs flipping is assumed not to be in degrees.
    if on_a_globe and (_is_in_degrees(crs) if crs else not flip):
        features = _recentred([[_unwrapped(part) for part in parts] for parts in features])
        latitude = np.median([shapely.total_bounds(parts)[1::2].mean() for parts in features])
        x_scale, y_north, kind = math.cos(math.radians(latitude)), True, "longitude and latitude"
    else:
        in_pixels = (
            not (crs or on_a_globe) and 0 <= bounds.min() <= bounds.max() <= _LARGEST_PICTURE
        )
        x_scale, y_north, kind = 1, not in_pixels, "pixels" if in_pixels else "planar"
    y_north ^= flip
    if flip or kind != "longitude and latitude":
        kind += f", with y running {'north' if y_north else 'south'}"
    shapes = np.array([valid_union(parts) for parts in features])
    scale = x_scale, -1 if y_north else 1
    return shapely.transform(shapes, lambda points: points * scale), f"The coordinates are {kind}."


def _is_in_degrees(crs: object) -> bool:
    """In GeoJSON of 2008, `crs` has a name. In earlier GeoJSON it has an EPSG code."""
    name = crs if isinstance(crs, str) else text_at(crs, "properties", "name")
    name = name or f"EPSG:{value_at(crs, 'properties', 'code')}"
    try:
        return CRS.from_user_input(name).is_geographic
    except (CRSError, ValueError):
        return False


def _unwrapped(part: Polygon) -> Polygon:
    """Make a polygon that jumps from longitude 179 to -179 continue to 181 instead."""
    west, _, east, _ = part.bounds
    if east - west < _WRAP_DEGREES:
        return part
    outer, *holes = map(_unwrapped_ring, map(shapely.get_coordinates, shapely.get_rings(part)))
    return Polygon(outer, holes)


def _unwrapped_ring(ring: NDArray[np.float64]) -> NDArray[np.float64]:
    steps = np.abs(np.diff(ring[:, 0]))
    if np.any((steps > _WRAP_DEGREES) & (steps < 360)):  # A step of 360 is the map's edge.
        longitudes = np.unwrap(ring[:, 0] % 360, period=360)
        if math.isclose(longitudes[0], longitudes[-1], abs_tol=1):  # Else the ring circles a pole.
            return np.column_stack((longitudes, ring[:, 1]))
    return ring


def _recentred(features: list[list[Polygon]]) -> list[list[Polygon]]:
    """Cut the globe at its widest stretch without land, so that the map is in one piece."""
    bounds = shapely.bounds([part for parts in features for part in parts])
    wests, easts = bounds[np.argsort(bounds[:, 0])][:, ::2].T
    reached = np.maximum.accumulate(easts)
    empty = np.append(wests[1:], wests[0] + 360) - reached
    widest = np.argmax(empty)
    if empty[widest] <= max(empty[-1], 0) + 10:  # A whole world keeps its usual centre.
        return features
    return [
        [translate(part, 360) if part.bounds[0] <= wests[widest] else part for part in parts]
        for parts in features
    ]
