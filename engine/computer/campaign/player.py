"""The computer's next command on the map."""

from engine.campaign.context import Theatre
from engine.campaign.orders.planning import GiveOrder, SetReady
from engine.computer.campaign.situation import Situation
from engine.computer.campaign.strategy import best_order
from engine.core.actor import Actor
from engine.model.game import World


def next_command(world: World, actor: Actor, seat: str) -> GiveOrder | SetReady | None:
    """An order for one of the actor's units that has none, and `ready` once all have one.

    `world` is the one that the actor knows.
    """
    campaign, faction = world.campaign, actor.faction
    if not campaign or not faction or campaign.ended or campaign.phase != "planning":
        return None
    theatre = Theatre(world)
    plans = theatre.plans(faction)
    idle = []
    for unit_id in theatre:
        filed = plans.orders.get(unit_id)
        # The computer replaces an order that has become illegal only if the order is its own.
        needs_order = not filed or (filed.problem and filed.author == actor.name)
        if needs_order and actor.commands(
            theatre.faction(unit_id), theatre.units[unit_id].champion
        ):
            idle.append(unit_id)
    if not idle:
        ready = SetReady(cycle=campaign.cycle, seat=seat, ready=True)
        return None if seat in plans.ready else ready
    # The slowest units have the fewest choices, so they choose first.
    unit, *others = sorted(idle, key=lambda unit_id: theatre[unit_id].speed)
    order = best_order(Situation(theatre, faction, idle), unit, others)
    return GiveOrder(cycle=campaign.cycle, unit=unit, order=order)
