"""Divides the land that Azgaar's generator left outside every province."""

from collections.abc import Iterable, Iterator

import numpy as np

from app.imports.maps.azgaar_export import Cell

_RELAXATION_PASSES = 3


def divide_wilderness(cells: list[Cell], wild: set[int], size: float) -> Iterator[list[int]]:
    """Divide the `wild` cells into connected tracts of about `size` cells."""
    left = set(wild)
    for first in sorted(wild):
        if first in left:
            (expanse,) = _flood_fill(cells, [first], wild)
            left.difference_update(expanse)
            yield from _tracts(cells, expanse, max(1, round(len(expanse) / size)))


def _tracts(cells: list[Cell], expanse: list[int], count: int) -> list[list[int]]:
    """Lloyd's relaxation: seeds start far apart, then move to their tracts' middles."""
    points = np.array([complex(*cells[cell].at) for cell in expanse])
    seeds, distances = [], np.full(len(expanse), np.inf)
    for _ in range(count):
        farthest = int(distances.argmax())
        seeds.append(expanse[farthest])
        distances = np.minimum(distances, np.abs(points - points[farthest]))
    within = set(expanse)
    for _ in range(_RELAXATION_PASSES):
        seeds = [_middle(cells, tract) for tract in _flood_fill(cells, seeds, within)]
    return _flood_fill(cells, seeds, within)


def _middle(cells: list[Cell], tract: list[int]) -> int:
    points = np.array([complex(*cells[cell].at) for cell in tract])
    return tract[int(np.abs(points - points.mean()).argmin())]


def _flood_fill(cells: list[Cell], seeds: Iterable[int], within: set[int]) -> list[list[int]]:
    """Group the cells in `within` by the seed that is the fewest steps away."""
    tracts = {seed: [seed] for seed in seeds}
    tract_of, frontier = dict(tracts), list(tracts)
    for here in frontier:
        for there in cells[here].neighbours:
            if there in within and there not in tract_of:
                tract_of[there] = tract_of[here]
                tract_of[there].append(there)
                frontier.append(there)
    return list(tracts.values())
