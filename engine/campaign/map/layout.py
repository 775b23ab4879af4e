"""Hexagons for provinces that have no shape, placed so that neighbours are near each other."""

import cmath
from itertools import count
from statistics import fmean, median

from engine.core.graph import steps_from
from engine.core.record import replace
from engine.core.values import Id
from engine.model.campaign.province import Point, Province

_PIVOTS = 12
_PASSES = 40
_SPACING = 100.0
_CORNERS = [cmath.rect(0.46, cmath.pi * (n / 3 + 1 / 6)) for n in range(6)]
_NEXT_ROW = cmath.rect(1, cmath.pi / 3)
_ROOM = 1.2  # Grid cells between neighbours. More than 1, so that some cells stay free.


def laid_out(provinces: dict[Id, Province]) -> dict[Id, Province]:
    """Every province with a `shape`, and with an `at` for its name and units."""
    bare = sorted(id for id, it in provinces.items() if not it.shape)
    spots = {id: complex(*it.at) for id, it in provinces.items() if it.at}
    spots |= {id: _middle(it.shape) for id, it in provinces.items() if it.shape and not it.at}
    spacing = _spacing(provinces, spots)
    unplaced = [id for id in bare if id not in spots]
    if not spots and unplaced:
        spots = {id: it * spacing for id, it in _on_a_grid(_spread(provinces)).items()}
    elif unplaced:  # Put the new provinces in rows under the existing map.
        corners = (complex(*point) for province in provinces.values() for point in province.shape)
        outline = [*spots.values(), *corners]
        west, south = min(spot.real for spot in outline), max(spot.imag for spot in outline)
        across = max(4, int((max(spot.real for spot in outline) - west) / spacing))
        for index, id in enumerate(unplaced):
            row, column = divmod(index, across)
            spots[id] = complex(west, south) + spacing * complex(column + 0.5, row + 0.7)
    return {id: _drawn(province, spots[id], spacing) for id, province in provinces.items()}


def _drawn(province: Province, spot: complex, spacing: float) -> Province:
    if province.shape and province.at:
        return province
    shape = province.shape or tuple(_point(spot + spacing * corner) for corner in _CORNERS)
    return replace(province, at=_point(spot), shape=shape)


def _point(spot: complex) -> Point:
    return float(f"{spot.real:.6g}"), float(f"{spot.imag:.6g}")


def _middle(shape: tuple[Point, ...]) -> complex:
    return complex(fmean(x for x, _ in shape), fmean(y for _, y in shape))


def _spacing(provinces: dict[Id, Province], spots: dict[Id, complex]) -> float:
    gaps = [
        abs(spots[id] - spots[it]) for id in spots for it in provinces[id].neighbors if it in spots
    ]
    return median(gaps or [0]) or _SPACING


def _distances(provinces: dict[Id, Province], start: Id) -> dict[Id, int]:
    """How many borders away each province is. An unreachable one is 1 past the farthest."""
    found = steps_from([start], lambda id: provinces[id].neighbors)
    return dict.fromkeys(sorted(provinces), max(found.values()) + 1) | found


def _spread(provinces: dict[Id, Province]) -> dict[Id, complex]:
    """A spring layout: each province is tied to its neighbours, and to a few far-apart pivots."""
    ids = sorted(provinces)
    pivots: dict[Id, dict[Id, int]] = {}
    nearest = _distances(provinces, ids[0])
    for n in range(min(_PIVOTS, len(ids))):
        pivot = max((id for id in ids if id not in pivots), key=nearest.__getitem__)
        pivots[pivot] = away = _distances(provinces, pivot)
        nearest = {id: min(away[id], nearest[id]) for id in ids} if n else away
    axes = (list(pivots.values()) * 4)[:4]
    spots = {
        id: complex(axes[1][id] - axes[0][id], axes[3][id] - axes[2][id]) / 2 + cmath.rect(0.1, n)
        for n, id in enumerate(ids)
    }
    springs = [(pivot, id, away[id]) for pivot, away in pivots.items() for id in ids if id != pivot]
    springs += [(id, other, 1) for id in ids for other in provinces[id].neighbors if id < other]
    for n in range(_PASSES):
        heat = len(ids) * (0.1 / len(ids)) ** (n / _PASSES)
        for one, other, length in springs:
            gap = spots[other] - spots[one] or 0.01
            pull = gap * (1 - length / abs(gap)) * min(1, heat / length**2) / 2
            spots[one] += pull
            spots[other] -= pull
    return spots


def _on_a_grid(spots: dict[Id, complex]) -> dict[Id, complex]:
    """Move each province to the nearest free cell of a hexagonal grid, so that none overlap."""
    taken: set[tuple[int, int]] = set()
    placed = {}
    for id, spot in spots.items():
        row = round(spot.imag * _ROOM / _NEXT_ROW.imag)
        column = round(spot.real * _ROOM - row / 2)
        for reach in count():
            near = range(-reach, reach + 1)
            ring = [
                (column + a, row + b)
                for a in near
                for b in (near if abs(a) == reach else (-reach, reach))
            ]
            if free := [cell for cell in ring if cell not in taken]:
                break
        cell = min(free, key=lambda it: abs(it[0] + it[1] * _NEXT_ROW - spot * _ROOM))
        taken.add(cell)
        placed[id] = cell[0] + cell[1] * _NEXT_ROW
    return placed
