"""Two armies and a board make a battle's plan."""

from engine.core.record import replace
from engine.encounters.boards import Layout
from engine.model.battle.plan import BattlePlan, SidePlan
from engine.model.battle.state import OPPONENT


def plan_on(layout: Layout, name: str, initiator: SidePlan, defender: SidePlan) -> BattlePlan:
    return BattlePlan(
        name=name,
        width=layout.width,
        height=layout.height,
        terrain=layout.terrain,
        features=layout.features,
        initiator=replace(initiator, **vars(layout.initiator)),
        defender=replace(defender, **vars(layout.defender)),
    )


def swapped(layout: Layout) -> Layout:
    """With the initiator holding the ground that the defender did."""
    features = tuple(replace(it, side=it.side and OPPONENT[it.side]) for it in layout.features)
    return replace(layout, initiator=layout.defender, defender=layout.initiator, features=features)
