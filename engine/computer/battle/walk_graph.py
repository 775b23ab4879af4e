"""The passable ground as a graph, for callers that search it many times in a turn (B1)."""

from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from engine.battle.context import Field
from engine.battle.pathfinding import Path, Walker
from engine.model.battle.board import Board, Square, Terrain, distance


@dataclass(frozen=True, eq=False)
class Footing:
    """It is compared by identity, which makes it a cheap key for a cache."""

    beside: dict[Square, tuple[Square, ...]]
    cost_to_leave: dict[Square, int]

    def spread(
        self, origin: Square, movement: int, barred: Container[Square] = ()
    ) -> dict[Square, Path]:
        """A cheapest path to each square within so much movement."""
        paths: dict[Square, Path] = {origin: ()}
        # A step's cost goes by the square left, so squares queue by the cost of getting out.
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


def footing(field: Field) -> Footing:
    return _footing(field.battle.board, tuple(field.rules.terrain.items()))


@lru_cache(maxsize=32)
def _footing(board: Board, terrain: tuple[tuple[str, Terrain], ...]) -> Footing:
    kinds = dict(terrain)
    ground = {(x, y): kinds[board.terrain[y][x]] for x, y in board.squares()}
    return Footing(
        {
            square: tuple(it for _, it in board.neighbours(square) if not ground[it].impassable)
            for square in ground
        },
        {square: it.cost_to_leave for square, it in ground.items()},
    )


def destinations(field: Field, walker: Walker) -> dict[Square, Path]:
    """The squares of `routes`, found faster by not minding how often a path bends."""
    unit, movement = walker.unit, walker.movement(field)
    origin = unit.at
    taken = [
        it for it in (*field.occupants, *field.structure_at) if distance(origin, it) <= movement
    ]
    barred = {it for it in taken if not walker.can_cross(field, it)}
    paths = footing(field).spread(origin, movement, barred)
    del paths[origin]
    for square in taken:
        if square in paths and not field.has_room(square, unit):
            del paths[square]
    return paths
