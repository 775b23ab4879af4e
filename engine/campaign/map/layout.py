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
_CORNERS = [cmath.rect(0.46, cmath.pi * (corner / 3 + 1 / 6)) for corner in range(6)]
_NEXT_ROW = cmath.rect(1, cmath.pi / 3)
_ROOM = 1.2  # Grid cells between neighbours. More than 1, so that some cells stay free.


def laid_out(provinces: dict[Id, Province]) -> dict[Id, Province]:
    """Every province with a `shape`, and with an `at` for its name and units."""
    spots = {key: complex(*province.at) for key, province in provinces.items() if province.at}
    for key in provinces.keys() - spots.keys():
        if shape := provinces[key].shape:
            spots[key] = complex(fmean(x for x, _ in shape), fmean(y for _, y in shape))
    spacing, unplaced = _spacing(provinces, spots), sorted(provinces.keys() - spots.keys())
    if not spots and unplaced:
        spots = {key: spot * spacing for key, spot in _on_a_grid(_spread(provinces)).items()}
    elif unplaced:  # Put the new provinces in rows under the existing map.
        corners = (complex(*point) for province in provinces.values() for point in province.shape)
        outline = [*spots.values(), *corners]
        west, south = min(spot.real for spot in outline), max(spot.imag for spot in outline)
        across = max(4, int((max(spot.real for spot in outline) - west) / spacing))
        for index, key in enumerate(unplaced):
            row, column = divmod(index, across)
            spots[key] = complex(west, south) + spacing * complex(column + 0.5, row + 0.7)
    return {key: _drawn(province, spots[key], spacing) for key, province in provinces.items()}


def _drawn(province: Province, spot: complex, spacing: float) -> Province:
    if province.shape and province.at:
        return province
    shape = province.shape or tuple(_point(spot + spacing * corner) for corner in _CORNERS)
    return replace(province, at=_point(spot), shape=shape)


def _point(spot: complex) -> Point:
    return float(f"{spot.real:.6g}"), float(f"{spot.imag:.6g}")


def _spacing(provinces: dict[Id, Province], spots: dict[Id, complex]) -> float:
    borders = ((one, other) for one in spots for other in provinces[one].neighbors)
    gaps = [abs(spots[one] - spots[other]) for one, other in borders if other in spots]
    return median(gaps or [0]) or _SPACING


def _distances(provinces: dict[Id, Province], start: Id) -> dict[Id, int]:
    """How many borders away each province is. An unreachable one is 1 past the farthest."""
    found = steps_from([start], lambda here: provinces[here].neighbors)
    return dict.fromkeys(sorted(provinces), max(found.values()) + 1) | found


def _spread(provinces: dict[Id, Province]) -> dict[Id, complex]:
    """A spring layout: each province is tied to its neighbours, and to a few far-apart pivots."""
    ids = sorted(provinces)
    pivots: dict[Id, dict[Id, int]] = {}
    nearest = _distances(provinces, ids[0])
    for index in range(min(_PIVOTS, len(ids))):
        pivot = max((one for one in ids if one not in pivots), key=nearest.__getitem__)
        pivots[pivot] = away = _distances(provinces, pivot)
        nearest = {one: min(away[one], nearest[one]) for one in ids} if index else away
    # The first four pivots give the starting positions, nudged so that no two coincide.
    west, east, north, south = (list(pivots.values()) * 4)[:4]
    spots = {
        one: complex(east[one] - west[one], south[one] - north[one]) / 2 + cmath.rect(0.1, index)
        for index, one in enumerate(ids)
    }
    springs = [(pivot, one, pivots[pivot][one]) for pivot in pivots for one in ids if one != pivot]
    springs += [(one, other, 1) for one in ids for other in provinces[one].neighbors if one < other]
    for step in range(_PASSES):
        heat = len(ids) * (0.1 / len(ids)) ** (step / _PASSES)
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
    for province, spot in spots.items():
        row = round(spot.imag * _ROOM / _NEXT_ROW.imag)
        column = round(spot.real * _ROOM - row / 2)
        for reach in count():
            near = range(-reach, reach + 1)
            ring = [
                (column + right, row + down)
                for right in near
                for down in (near if abs(right) == reach else (-reach, reach))
            ]
            if free := [cell for cell in ring if cell not in taken]:
                break
        cell = min(free, key=lambda cell: abs(cell[0] + cell[1] * _NEXT_ROW - spot * _ROOM))
        taken.add(cell)
        placed[province] = cell[0] + cell[1] * _NEXT_ROW
    return placed
