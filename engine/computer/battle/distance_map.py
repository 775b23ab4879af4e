"""Distances to the enemy, the walls in the way, and the squares that an enemy can attack."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush

from engine.battle.context import Field
from engine.computer.battle.walk_graph import WalkGraph, walk_graph
from engine.model.battle.board import Square
from engine.model.battle.features import SideName, Structure
from engine.model.battle.state import OPPONENT

FAR = 10_000
HP_PER_STEP = 3
"""Going through a wall counts as one more step for each so many of its HP."""
OWN_WALL = 40
"""The further steps counted for going through a wall of one's own side."""


class DistanceMap:
    """One side's distance from each square to the nearest goal, through walls if need be."""

    def __init__(self, field: Field, side: SideName, goals: Iterable[Square]) -> None:
        self.graph = walk_graph(field)
        self.walls = {
            wall.at: 2 + wall.hp // HP_PER_STEP + OWN_WALL * (wall.side == side)
            for wall in field.battle.structures.values()
            if _bars_the_way(field, wall, side)
        }
        self._steps = _steps(self.graph, frozenset(goals), tuple(self.walls.items()))

    def steps(self, square: Square) -> int:
        return self._steps.get(square, FAR)

    def way_from(self, square: Square) -> Iterator[Square]:
        """The squares entered on the way to the goal."""
        while 0 < self.steps(square) < FAR:
            square = min(self.graph.beside[square], key=self.steps)
            yield square

    def obstacle_from(self, square: Square) -> Square | None:
        """The first wall on the way."""
        if not self.walls:
            return None
        return next((step for step in self.way_from(square) if step in self.walls), None)


def _bars_the_way(field: Field, structure: Structure, side: SideName) -> bool:
    if structure.protective:
        # At set-up, assume that a side will man its protective structures.
        manned = field.battle.stage == "setup" and structure.side is not None
        return manned or not field.can_cross(structure.at, side)
    if not structure.is_wall:
        return False
    # A siege tower is no use where the enemy holds the far side.
    beside = (square for _, square in field.battle.board.neighbours(structure.at))
    return not field.can_cross(structure.at, side) or OPPONENT[side] in map(field.holder, beside)


@lru_cache(maxsize=64)
def _steps(
    graph: WalkGraph, goals: frozenset[Square], walls: tuple[tuple[Square, int], ...]
) -> dict[Square, int]:
    costs, beside = graph.cost_to_leave | dict(walls), graph.beside
    steps = dict.fromkeys(goals, 0)
    queue = sorted((0, goal) for goal in goals)
    while queue:
        so_far, square = heappop(queue)
        for before in beside[square]:
            if before not in steps:
                steps[before] = total = so_far + costs[before]
                heappush(queue, (total, before))
    return steps


@lru_cache(maxsize=2048)
def striking_range(
    graph: WalkGraph, origin: Square, speed: int, walls: frozenset[Square]
) -> frozenset[Square]:
    """The squares that a unit could move next to and attack, if no other unit were in its way."""
    reached = graph.paths_within(origin, speed, walls)
    return frozenset(beside for square in reached for beside in graph.beside[square])
