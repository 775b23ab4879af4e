"""Whom Planning waits for, before it may end by itself."""

from collections.abc import Mapping

from engine.campaign.context import campaign_of
from engine.core.actor import Actor
from engine.core.values import Id
from engine.model.game import World


def all_ready(world: World, seats: Mapping[str, Actor]) -> bool:
    """`seats` are those that can play. Someone must be ready, or an empty map would never rest."""
    plans = campaign_of(world).plans
    return any(it.ready for it in plans.values()) and all(
        _is_ready(world, faction, seats) for faction in plans
    )


def _is_ready(world: World, faction: Id, seats: Mapping[str, Actor]) -> bool:
    """The faction's seat, or the GM, speaks for all of it, and a champion's only for its own."""
    ready = campaign_of(world).plans[faction].ready
    leaders = (
        unit.champion
        for unit in world.units.values()
        if unit.faction == faction and unit.campaign and unit.campaign.province
    )
    if not ready:
        return not any(True for _ in leaders)
    seated = {id for actor in seats.values() for id in actor.champions}
    return all(
        any(seats[seat].commands(faction, champion) for seat in ready if seat in seats)
        for champion in seated.intersection(leaders)
    )
