"""Dividing the land that Azgaar's generator left in no province."""

from collections.abc import Iterable, Iterator

import numpy as np

from app.imports.maps.azgaar_export import Cell

_SETTLING_PASSES = 3


def divided(cells: list[Cell], wild: set[int], size: float) -> Iterator[list[int]]:
    """Into connected tracts of about `size` cells."""
    left = set(wild)
    for first in sorted(wild):
        if first in left:
            (expanse,) = _grown(cells, [first], wild)
            left.difference_update(expanse)
            yield from _tracts(cells, expanse, max(1, round(len(expanse) / size)))


def _tracts(cells: list[Cell], expanse: list[int], count: int) -> list[list[int]]:
    """Seeds start far apart, and move to the middles of their tracts, which evens those out."""
    spots = np.array([complex(*cells[it].at) for it in expanse])
    seeds, away = [], np.full(len(expanse), np.inf)
    for _ in range(count):
        farthest = int(away.argmax())
        seeds.append(expanse[farthest])
        away = np.minimum(away, np.abs(spots - spots[farthest]))
    within = set(expanse)
    for _ in range(_SETTLING_PASSES):
        seeds = [_middle(cells, tract) for tract in _grown(cells, seeds, within)]
    return _grown(cells, seeds, within)


def _middle(cells: list[Cell], tract: list[int]) -> int:
    spots = np.array([complex(*cells[it].at) for it in tract])
    return tract[int(np.abs(spots - spots.mean()).argmin())]


def _grown(cells: list[Cell], seeds: Iterable[int], within: set[int]) -> list[list[int]]:
    """Each cell goes to the seed that is the fewest steps away."""
    tracts = {seed: [seed] for seed in seeds}
    tract_of, frontier = dict(tracts), list(tracts)
    for here in frontier:
        for there in cells[here].neighbours:
            if there in within and there not in tract_of:
                tract_of[there] = tract_of[here]
                tract_of[there].append(there)
                frontier.append(there)
    return list(tracts.values())
