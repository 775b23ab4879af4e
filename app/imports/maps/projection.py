"""Laying GeoJSON's coordinates flat, with y running south."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import CRS
from pyproj.exceptions import CRSError
from shapely import Polygon
from shapely.affinity import translate

from app.imports.core.target_scenario import text_at, value_at
from app.imports.maps.shapes import Shapes, solid

_LARGEST_PICTURE = 20_000
_LEAP = 270  # An edge that spans more degrees than this goes the other way round the world.


def flattened(features: list[list[Polygon]], crs: object, flip: bool) -> tuple[Shapes, str]:
    """Each feature's shape, and a sentence on how the coordinates were taken.

    Every projection here is linear, so a point that lay on a neighbour's edge still does.
    """
    bounds = shapely.total_bounds([part for parts in features for part in parts])
    west, bottom, east, top = bounds.round(1)
    on_a_globe = west >= -360 and east <= 360 and bottom >= -90 and top <= 90
    # With no `crs` to say so, a map that needs flipping was never in degrees.
    if on_a_globe and (_is_in_degrees(crs) if crs else not flip):
        features = _in_one_piece([[_unwrapped(it) for it in parts] for parts in features])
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
    shapes = np.array([solid(parts) for parts in features])
    scale = x_scale, -1 if y_north else 1
    return shapely.transform(shapes, lambda points: points * scale), f"The coordinates are {kind}."


def _is_in_degrees(crs: object) -> bool:
    """GeoJSON of 2008 names its system, and that of before gives an EPSG code."""
    name = crs if isinstance(crs, str) else text_at(crs, "properties", "name")
    try:
        return CRS.from_user_input(
            name or f"EPSG:{value_at(crs, 'properties', 'code')}"
        ).is_geographic
    except (CRSError, ValueError):
        return False


def _unwrapped(part: Polygon) -> Polygon:
    """One that leaps from 179 to -179 is made to run on to 181."""
    west, _, east, _ = part.bounds
    if east - west < _LEAP:
        return part
    outer, *holes = (_run_on(shapely.get_coordinates(it)) for it in shapely.get_rings(part))
    return Polygon(outer, holes)


def _run_on(ring: NDArray[np.float64]) -> NDArray[np.float64]:
    steps = np.abs(np.diff(ring[:, 0]))
    if np.any((steps > _LEAP) & (steps < 360)):  # A step of all 360 is the map's own edge.
        longitudes = np.unwrap(ring[:, 0] % 360, period=360)
        if math.isclose(longitudes[0], longitudes[-1], abs_tol=1):  # Or it circles a pole.
            return np.column_stack((longitudes, ring[:, 1]))
    return ring


def _in_one_piece(features: list[list[Polygon]]) -> list[list[Polygon]]:
    """Cuts the globe open in its widest empty stretch, if that is not the antimeridian."""
    bounds = shapely.bounds([part for parts in features for part in parts])
    wests, easts = bounds[np.argsort(bounds[:, 0])][:, ::2].T
    reached = np.maximum.accumulate(easts)
    empty = np.append(wests[1:], wests[0] + 360) - reached
    widest = np.argmax(empty)
    if empty[widest] <= max(empty[-1], 0) + 10:  # A map of the whole world stays as it is known.
        return features
    return [
        [translate(it, 360) if it.bounds[0] <= wests[widest] else it for it in parts]
        for parts in features
    ]
