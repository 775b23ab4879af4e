"""The one place that hides things."""

from dataclasses import replace

from engine.actor import GM, Audience, faction_of
from engine.battle.state import Battle
from engine.game import Game, World
from engine.record import without
from engine.roster import Unit
from engine.values import Id


def known(game: Game, audience: Audience) -> World:
    """The game as far as the audience knows it. Views, options, odds and refusals use only this."""
    units, battles = game.units, game.battles
    if audience != GM:
        faction = faction_of(audience)
        battles = {id: _battle(battle, faction) for id, battle in battles.items()}
        units = _units(units, battles, faction)
    return World(
        name=game.name,
        description=game.description,
        rules=game.rules,
        factions=game.factions,
        champions=game.champions,
        units=units,
        battles=battles,
    )


def _battle(battle: Battle, faction: Id | None) -> Battle:
    """Reserves are their side's secret (B3), and prompts are for the GM (B16)."""
    side = battle.side_of(faction)
    roster = battle.roster
    off_field = roster.keys() - battle.units.keys()
    secret = [id for id in off_field if roster[id].status == "reserve" and roster[id].side != side]
    return replace(
        battle,
        roster=without(roster, *secret),
        take_backs={id: was for id, was in battle.take_backs.items() if roster[id].side == side},
        prompts={},
    )


def _units(units: dict[Id, Unit], battles: dict[Id, Battle], faction: Id | None) -> dict[Id, Unit]:
    """A faction's own units, and those that it has seen in battle."""
    unseen = set(units).difference(*(battle.roster for battle in battles.values()))
    return without(units, *(id for id in unseen if units[id].faction != faction))
