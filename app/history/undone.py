"""Working out which parts of a game's history its rewinds have undone."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from engine.core.values import Id

T = TypeVar("T")


class Place(NamedTuple):
    """Where a command or an event lies in the history."""

    number: int
    """A position in the log, or a `seq`."""
    battle: Id | None
    undoes_from: int | None
    """For a rewind: the first number that it undoes, in its battle or else in the whole game."""


def not_undone(history: Sequence[T], place_of: Callable[[T], Place]) -> list[T]:
    """The items that still stand, from the oldest.

    The history is read backwards, since a rewind that was itself undone undoes nothing.
    """
    standing = []
    undone_from: dict[Id | None, int] = {}
    for item in reversed(history):
        number, battle, undoes_from = place_of(item)
        if number < undone_from.get(None, inf) and number < undone_from.get(battle, inf):
            standing.append(item)
            if undoes_from is not None:
                undone_from[battle] = undoes_from
    return standing[::-1]
