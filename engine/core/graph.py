"""Breadth-first search, over squares, provinces or anything else that has neighbours."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def steps_from(starts: Iterable[T], onward: Callable[[T], Iterable[T]]) -> dict[T, int]:
    """The fewest steps to each node that can be reached, nearest first."""
    steps = dict.fromkeys(starts, 0)
    frontier = list(steps)
    for here in frontier:
        for there in onward(here):
            if there not in steps:
                steps[there] = steps[here] + 1
                frontier.append(there)
    return steps
