"""The computer's next command on the map."""

from engine.campaign.context import Theatre
from engine.campaign.orders.planning import GiveOrder, SetReady
from engine.computer.campaign.outlook import Outlook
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
    # A person's order stands even if it has become illegal. The computer mends only its own.
    settled = {id for id, it in plans.orders.items() if not it.problem or it.author != actor.name}
    idle = [
        id
        for id in theatre
        if id not in settled and actor.commands(theatre.faction(id), theatre.units[id].champion)
    ]
    if not idle:
        ready = SetReady(cycle=campaign.cycle, seat=seat, ready=True)
        return None if seat in plans.ready else ready
    # The slow have the fewest choices, so they choose first.
    unit, *others = sorted(idle, key=lambda id: theatre[id].speed)
    order = best_order(Outlook(theatre, faction, idle), unit, others)
    return GiveOrder(cycle=campaign.cycle, unit=unit, order=order)
