"""From shapes and borders to the provinces of a scenario. Every kind of map ends here."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely import Polygon

from app.imports.core.names import Ids
from app.imports.core.schemas import unreadable
from app.imports.maps.shapes import Pair, Shapes, polygons, typical_width, widths
from engine.campaign.map.geography import MOST_BORDERS, MOST_PROVINCES
from engine.core.values import Id
from engine.core.wording import counted, some
from engine.model.campaign.province import Outline, Point, Province

_WIDTH = 100  # Of a typical province, in the scenario's coordinates.
_FARTHEST = 1e7
_MOST_POINTS, _MOST_ISLANDS = 5000, 200
_USUAL_POINTS, _POINTS_IN_ALL = 150, 200_000  # Every seat is sent the whole map.
_FINEST = _WIDTH / 200
_THINNEST = 0.02
_SPECK = _WIDTH**2 / 2000


def check_count(provinces: int) -> None:
    if provinces > MOST_PROVINCES:
        raise unreadable(f"It has {provinces:,} provinces, and {MOST_PROVINCES:,} is the most.")


def drawn(
    provinces: Sequence[Province],
    shapes: Shapes,
    borders: Collection[Pair],
    closed: Collection[Pair] = (),
    bridged: Collection[Pair] = (),
) -> dict[Id, Province]:
    """`shapes` have y running south, and share their points along each border."""
    ids = list(map(Ids("province").new, (province.name for province in provinces)))
    neighbors, over_river, over_bridge = (_by_id(it, ids) for it in (borders, closed, bridged))
    for id, province in zip(ids, provinces, strict=True):
        if (count := len(neighbors[id])) > MOST_BORDERS:
            raise unreadable(f"{province.name} has {count} borders; {MOST_BORDERS} is the most.")
    parts = [polygons(it) for it in _simplified(_scaled(shapes))]
    complete = {}
    for n in sorted(range(len(ids)), key=lambda n: -Polygon(parts[n][0].exterior).area):
        id, (main, *others) = ids[n], parts[n]
        if main.area < main.length * _THINNEST:  # Rounding its points would leave nothing.
            main = main.representative_point().buffer(_WIDTH / 100, quad_segs=2)
        complete[id] = replace(
            provinces[n],
            neighbors=neighbors[id],
            closed=over_river[id],
            bridged=over_bridge[id],
            shape=_outline(main),
            islands=tuple(_outline(it) for it in others[:_MOST_ISLANDS] if it.area > _SPECK),
            at=_heart(main),
        )
    return complete


def described(provinces: dict[Id, Province]) -> list[str]:
    """For the preview."""
    borders = sum(len(it.neighbors) for it in provinces.values()) // 2
    sentences = [f"{counted(len(provinces), 'province')}, with {counted(borders, 'border')}."]
    if alone := [it.name for it in provinces.values() if not it.neighbors]:
        sentences.append(f"No border leads to {some(alone)}.")
    return sentences


def _by_id(pairs: Collection[Pair], ids: list[Id]) -> dict[Id, tuple[Id, ...]]:
    across: dict[Id, list[Id]] = {id: [] for id in ids}
    for one, other in pairs:
        across[ids[one]].append(ids[other])
        across[ids[other]].append(ids[one])
    return {id: tuple(sorted(others)) for id, others in across.items()}


def _scaled(shapes: Shapes) -> Shapes:
    corner, far_corner = shapely.total_bounds(shapes).reshape(2, 2)
    scale = min(_WIDTH / typical_width(shapes), _FARTHEST / max(far_corner - corner))
    return shapely.transform(shapes, lambda points: (points - corner) * scale)


def _simplified(shapes: Shapes) -> Shapes:
    """Ever more coarsely, until the map is light enough or there is nothing more to drop."""
    allowed = min(_POINTS_IN_ALL, _USUAL_POINTS * len(shapes) + _MOST_POINTS)
    tolerance = _FINEST
    while True:
        simpler = shapely.coverage_simplify(shapes, tolerance)
        shapes = np.where(widths(simpler) > 0, simpler, shapes)
        if shapely.get_num_coordinates(shapes).sum() <= allowed or tolerance > _WIDTH / 10:
            return shapes
        tolerance *= 2


def _outline(part: Polygon) -> Outline:
    points = shapely.get_coordinates(part.exterior)[:-1]
    kept = points[:: 1 + (len(points) - 1) // _MOST_POINTS]
    return tuple((x, y) for x, y in kept.round(2).tolist())


def _heart(part: Polygon) -> Point:
    """The centroid if it has room around it, or else the point that has most."""
    radius = shapely.maximum_inscribed_circle(part, part.area**0.5 / 30)
    middle = part.centroid
    roomy = part.contains(middle) and part.boundary.distance(middle) > radius.length * 0.8
    x, y = (middle if roomy else radius).coords[0]
    return round(x, 2), round(y, 2)
