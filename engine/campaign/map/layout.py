"""Shapes for provinces that came without: hexagons, placed so that neighbours are near."""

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
_ROOM = 1.2  # Cells to a border, which leaves some free.


def laid_out(provinces: dict[Id, Province]) -> dict[Id, Province]:
    """Every province with a `shape`, and with an `at` for its name and units."""
    bare = sorted(id for id, it in provinces.items() if not it.shape)
    spots = {id: complex(*it.at) for id, it in provinces.items() if it.at}
    spots |= {id: _middle(it.shape) for id, it in provinces.items() if it.shape and not it.at}
    spacing = _spacing(provinces, spots)
    unplaced = [id for id in bare if id not in spots]
    if not spots and unplaced:
        spots = {id: it * spacing for id, it in _on_a_grid(_spread(provinces)).items()}
    elif unplaced:  # In rows under the map that there is.
        outline = [*spots.values(), *(complex(*p) for it in provinces.values() for p in it.shape)]
        west, south = min(it.real for it in outline), max(it.imag for it in outline)
        across = max(4, int((max(it.real for it in outline) - west) / spacing))
        for n, id in enumerate(unplaced):
            spots[id] = complex(west, south) + spacing * complex(
                n % across + 0.5, n // across + 0.7
            )
    return {
        id: it
        if it.shape and it.at
        else replace(
            it,
            at=_point(spots[id]),
            shape=it.shape or tuple(_point(spots[id] + spacing * corner) for corner in _CORNERS),
        )
        for id, it in provinces.items()
    }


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
    """In borders. What cannot be reached is put just past the farthest that can."""
    found = steps_from([start], lambda id: provinces[id].neighbors)
    return dict.fromkeys(sorted(provinces), max(found.values()) + 1) | found


def _spread(provinces: dict[Id, Province]) -> dict[Id, complex]:
    """Pulls each province to its right distance from its neighbours and from a few far pivots."""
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
    """Moves each to the nearest free cell, so that none overlap."""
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
