"""Preparing the field and deploying on it (B3)."""

from engine.battle.context import CREW_TYPES, Field
from engine.battle.setup.deployment import Deploy, FinishDeployment
from engine.battle.setup.preparation import FinishPreparation, Prepare, sites, still_allowed
from engine.battle.setup.territory import deployment_ground
from engine.computer.battle.appraisal import punch
from engine.computer.battle.chart import Chart
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.battle.board import Square, distance
from engine.model.battle.features import SideName
from engine.model.battle.state import OPPONENT

HELD_BACK = 2
"""Steps between the middle of the field and the line, so as not to be struck before moving."""
SECOND_RANK = 2
"""Shooters stand so many steps behind the line."""
SPREAD = 0.6
"""The cost of a square's distance from the centre, beside that of a step out of rank."""
STRONGPOINT = 8
EQUIPMENT = 30


class _Position:
    """Where a side means to stand: across the way that leads from its zones to the enemy's."""

    def __init__(self, field: Field, side: SideName) -> None:
        sides = field.battle.sides
        self.field, self.ground = field, deployment_ground(field, side)
        # Charted for the enemy, so that the way leads where they will break in.
        self.chart = Chart(field, OPPONENT[side], sides[OPPONENT[side]].zones)
        zones = sides[side].zones
        home = min(zones, key=lambda it: sum(distance(it, other) for other in zones))
        self.way = [home, *self.chart.way_from(home)]
        allowed, own_half = set(self.ground), self.way[: max(1, len(self.way) // 2 - HELD_BACK + 1)]
        on_the_way = [it for it in own_half if it in allowed and it not in self.chart.walls]
        self.centre = (
            on_the_way[-1] if on_the_way else min(self.ground or [home], key=self.chart.steps)
        )
        self._line = self.chart.steps(self.centre)

    def misfit(self, square: Square, depth: int) -> float:
        """How ill the square suits something that belongs so many steps behind the line."""
        out_of_rank = abs(self.chart.steps(square) - self._line - depth)
        return min(out_of_rank, 6) + SPREAD * distance(square, self.centre)


def prepare(field: Field, side: SideName) -> Prepare | FinishPreparation:
    position, free = _Position(field, side), sites(field, side)
    way = set(position.way)
    off_the_way = set(position.ground) - way
    for kind in sorted(still_allowed(field, side)):
        design = field.rules.structures.get(kind)
        if not design:
            # A trap lies where the enemy must walk to reach the line.
            costs = {it: position.misfit(it, -2) + 2 * (it not in way) for it in free}
        elif design.is_wall:
            # Walls guard the line's flanks, and leave the way out open.
            clear = (it for it in free if all(distance(it, step) > 1 for step in way))
            costs = {it: position.misfit(it, -1) for it in clear}
        else:
            depth = SECOND_RANK if design.protective else 0
            costs = {it: position.misfit(it, depth) for it in free if it in off_the_way}
        if costs:
            return Prepare(side=side, kind=kind, at=min(costs, key=costs.__getitem__))
    return FinishPreparation(side=side)


def deploy(field: Field, side: SideName, champions: list[Id]) -> Deploy | FinishDeployment:
    """Everything that has room goes on the field. The rest follows from reserve."""
    waiting = [id for champion in champions for id in field.led_by(champion, "reserve")]
    if waiting:
        position = _Position(field, side)
        free = [
            it for it in position.ground if it not in field.occupants or it in field.structure_at
        ]
        # The weakest go first, and so get the crews' places.
        for id in sorted(waiting, key=lambda it: (punch(field.stats(it)), it)):
            costs = _costs(position, side, id, free)
            for at in sorted(costs, key=costs.__getitem__):
                try:
                    field.check_room(at, id)
                except Illegal:
                    continue
                return Deploy(unit=id, at=at)
    return FinishDeployment(side=side, champions=tuple(champions))


def _costs(position: _Position, side: SideName, id: Id, free: list[Square]) -> dict[Square, float]:
    field, stats = position.field, position.field.stats(id)
    shooter = stats.type in ("ranged", "artillery")
    costs = {it: position.misfit(it, SECOND_RANK if shooter else 0) for it in free}
    structures = field.battle.structures.values()
    besieging = any(
        it.is_wall and it.side == OPPONENT[side] and not it.prepared_by for it in structures
    )
    crews = (
        besieging and stats.type in CREW_TYPES and not shooter and "siege" not in stats.qualities
    )
    for structure in (it for it in structures if it.at in costs):
        if structure.speed:
            costs[structure.at] += -EQUIPMENT if crews else EQUIPMENT
        elif structure.protective:
            merit = STRONGPOINT + 2 * structure.modifiers.attack
            costs[structure.at] += -merit if stats.type == "ranged" else merit
        else:
            costs[structure.at] -= structure.modifiers.defense
    return costs
