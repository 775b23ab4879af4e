"""How far it is to the enemy, what stands in the way, and where the enemy can strike."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush

from engine.battle.context import Field
from engine.computer.battle.walk_graph import Footing, footing
from engine.model.battle.board import Square
from engine.model.battle.features import SideName, Structure
from engine.model.battle.state import OPPONENT

FAR = 10_000
HP_PER_STEP = 3
"""A wall is worth a detour of one step for so many of its HP."""
OWN_WALL = 40
"""The further steps that it takes to spare a wall of one's own."""


class Chart:
    """The way to the nearest of some goals, for one side. It leads through walls if it must."""

    def __init__(self, field: Field, side: SideName, goals: Iterable[Square]) -> None:
        self.footing = footing(field)
        self.walls = {
            it.at: 2 + it.hp // HP_PER_STEP + OWN_WALL * (it.side == side)
            for it in field.battle.structures.values()
            if _bars_the_way(field, it, side)
        }
        self._steps = _steps(self.footing, frozenset(goals), tuple(self.walls.items()))

    def steps(self, square: Square) -> int:
        return self._steps.get(square, FAR)

    def way_from(self, square: Square) -> Iterator[Square]:
        """The squares entered on the way to the goal."""
        while 0 < self.steps(square) < FAR:
            square = min(self.footing.beside[square], key=self.steps)
            yield square

    def obstacle_from(self, square: Square) -> Square | None:
        """The first wall on the way."""
        if not self.walls:
            return None
        return next((it for it in self.way_from(square) if it in self.walls), None)


def _bars_the_way(field: Field, structure: Structure, side: SideName) -> bool:
    if structure.protective:
        # At set-up, a side's towers are taken to be manned.
        manned = field.battle.stage == "setup" and structure.side is not None
        return manned or not field.can_cross(structure.at, side)
    if not structure.is_wall:
        return False
    # A siege tower is no use where the enemy holds the far side.
    beside = (square for _, square in field.battle.board.neighbours(structure.at))
    return not field.can_cross(structure.at, side) or OPPONENT[side] in map(field.holder, beside)


@lru_cache(maxsize=64)
def _steps(
    ground: Footing, goals: frozenset[Square], walls: tuple[tuple[Square, int], ...]
) -> dict[Square, int]:
    costs, beside = ground.cost_to_leave | dict(walls), ground.beside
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
    ground: Footing, origin: Square, speed: int, walls: frozenset[Square]
) -> frozenset[Square]:
    """The squares that a unit could come up beside, if no other unit were in its way."""
    reached = ground.spread(origin, speed, walls)
    return frozenset(beside for square in reached for beside in ground.beside[square])
