"""The passable ground as a graph, for callers that search it many times in a turn (B1)."""

from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from engine.battle.context import Field
from engine.battle.pathfinding import Path, Walker
from engine.model.battle.board import Board, Square, Terrain, distance


@dataclass(frozen=True, eq=False)
class WalkGraph:
    """Each square's passable neighbours and cost. Hashed by identity, as a cheap cache key."""

    beside: dict[Square, tuple[Square, ...]]
    cost_to_leave: dict[Square, int]

    def paths_within(
        self, origin: Square, movement: int, barred: Container[Square] = ()
    ) -> dict[Square, Path]:
        """A cheapest path to each square that can be reached with this much movement."""
        paths: dict[Square, Path] = {origin: ()}
        # A step costs what the square left costs, so squares are queued by the cost to leave them.
        by_cost: list[list[Square]] = [[] for _ in range(movement + 1)]
        if (first := self.cost_to_leave[origin]) <= movement:
            by_cost[first].append(origin)
        for cost, leaving in enumerate(by_cost):
            for square in leaving:
                for entered in self.beside[square]:
                    if entered not in paths and entered not in barred:
                        paths[entered] = (*paths[square], entered)
                        if (onward := cost + self.cost_to_leave[entered]) <= movement:
                            by_cost[onward].append(entered)
        return paths


def walk_graph(field: Field) -> WalkGraph:
    return _walk_graph(field.battle.board, tuple(field.rules.terrain.items()))


@lru_cache(maxsize=32)
def _walk_graph(board: Board, terrain: tuple[tuple[str, Terrain], ...]) -> WalkGraph:
    kinds = dict(terrain)
    ground = {(x, y): kinds[board.terrain[y][x]] for x, y in board.squares()}
    beside = {
        square: tuple(near for _, near in board.neighbours(square) if not ground[near].impassable)
        for square in ground
    }
    return WalkGraph(beside, {square: kind.cost_to_leave for square, kind in ground.items()})


def destinations(field: Field, walker: Walker) -> dict[Square, Path]:
    """A cheapest path to each square of `routes`. Ignoring turns takes 18 µs instead of 134."""
    unit, movement = walker.unit, walker.movement(field)
    origin = unit.at
    held = (*field.occupants, *field.structure_at)
    taken = [square for square in held if distance(origin, square) <= movement]
    barred = {square for square in taken if not walker.can_cross(field, square)}
    paths = walk_graph(field).paths_within(origin, movement, barred)
    del paths[origin]
    for square in taken:
        if square in paths and not field.has_room(square, unit):
            del paths[square]
    return paths
