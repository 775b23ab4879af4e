"""Where a unit can walk (B1, B4)."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from engine.battle.board import STEPS, Square, distance, label
from engine.battle.combatant import Combatant
from engine.battle.field import Field
from engine.refusal import Illegal

Path = tuple[Square, ...]
"""The squares entered, in order."""

_RANK = {facing: rank for rank, facing in enumerate(STEPS)}


class Route(NamedTuple):
    path: Path
    cost: int


def must_struggle(field: Field, unit: Combatant) -> bool:
    """At speed 1, it takes a roll to leave difficult ground."""
    return unit.stats.speed == 1 and field.ground(unit.at).difficult


def _movement(field: Field, unit: Combatant) -> int:
    """Enough for one step, for a unit that has to roll for it."""
    return field.ground(unit.at).cost_to_leave if must_struggle(field, unit) else unit.stats.speed


def routes(field: Field, unit: Combatant, toward: Square | None = None) -> Iterator[Route]:
    """The best route to each free square in reach.

    That is the cheapest, then the one with fewest turns, then north, east, south, west.
    `toward` narrows the search to the squares from which that one is still in reach.
    """
    movement, board = _movement(field, unit), field.battle.board
    reached = set(field.occupants)
    expanded: set[tuple[Square, tuple[int, ...]]] = set()
    queue: list[tuple[int, int, tuple[int, ...], Path]] = [(0, 0, (), ())]
    while queue:
        cost, turns, steps, path = heappop(queue)
        square = path[-1] if path else unit.at
        # How a square was entered decides whether the next step is a turn.
        if (square, steps[-1:]) in expanded:
            continue
        expanded.add((square, steps[-1:]))
        if square not in reached:
            reached.add(square)
            yield Route(path, cost)
        cost += field.ground(square).cost_to_leave
        if cost > movement:
            continue
        for facing, beside in board.neighbours(square):
            hopeless = toward and cost + distance(beside, toward) > movement
            if not hopeless and field.can_cross(beside, unit.side):
                step = _RANK[facing]
                turned = bool(steps) and steps[-1] != step
                heappush(queue, (cost, turns + turned, (*steps, step), (*path, beside)))


def best_path(field: Field, unit: Combatant, to: Square) -> Path:
    for route in routes(field, unit, toward=to):
        if route.path[-1] == to:
            return route.path
    detail = f"{unit.name} cannot reach {label(to)} at speed {unit.stats.speed}."
    raise Illegal("out_of_reach", detail, "B4")


def check_path(field: Field, unit: Combatant, path: Path) -> None:
    cost = 0
    for left, entered in pairwise((unit.at, *path)):
        field.check_passable(entered)
        if distance(left, entered) != 1:
            detail = f"{label(entered)} is not one straight step from {label(left)}."
            raise Illegal("broken_path", detail, "B1")
        if not field.can_cross(entered, unit.side):
            raise Illegal("blocked", f"An enemy bars the way at {label(entered)}.", "B1")
        cost += field.ground(left).cost_to_leave
    if cost > _movement(field, unit):
        detail = f"That path takes {cost} movement, and the unit's speed is {unit.stats.speed}."
        raise Illegal("out_of_reach", detail, "B4")


def has_way_out(field: Field, unit: Combatant) -> bool:
    """Whether passable squares free of enemies lead to one of its own zones (B10)."""
    zones = set(field.battle.sides[unit.side].zones)
    found = {unit.at}
    frontier = [unit.at]
    for square in frontier:
        if square in zones:
            return True
        for _, beside in field.battle.board.neighbours(square):
            if beside not in found and field.can_cross(beside, unit.side):
                found.add(beside)
                frontier.append(beside)
    return False
