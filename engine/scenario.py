"""The document from which a game starts."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from engine.battle.opening import BattlePlan, open_battle
from engine.dice import Dice
from engine.game import Game
from engine.house_rules import HouseRules
from engine.play import Play, Told
from engine.record import Record
from engine.refusal import Malformed, Refusal
from engine.roster import BattleStats, Champion, Faction, Tags, Unit
from engine.values import Bonus, HitPoints, Id, Name, OwnId, Text


class ChampionSheet(Record):
    name: Name
    faction: Id
    initiative: Bonus = 0
    hp: HitPoints | None = None
    max_hp: HitPoints | None = None


class UnitSheet(Record):
    name: Name
    faction: Id
    champion: Id | None = None
    hp: Annotated[HitPoints, Field(ge=1)]
    max_hp: HitPoints | None = None
    """Left out, the same as `hp`."""
    tags: Tags = ()
    battle: BattleStats | None = None


class Scenario(Record):
    format: Literal[1] = 1
    name: Name
    description: Text = ""
    rules: HouseRules = field(default_factory=HouseRules)
    factions: Annotated[dict[OwnId, Faction], Field(min_length=1, max_length=32)]
    champions: Annotated[dict[OwnId, ChampionSheet], Field(max_length=200)] = field(
        default_factory=dict
    )
    units: Annotated[dict[OwnId, UnitSheet], Field(max_length=5000)] = field(default_factory=dict)
    battles: Annotated[dict[OwnId, BattlePlan], Field(max_length=20)] = field(default_factory=dict)


def start(scenario: Scenario, dice: Dice) -> tuple[Game, list[Told]]:
    """The game at its beginning. Raises `Malformed` if the scenario contradicts itself."""
    game = Game(
        name=scenario.name,
        description=scenario.description,
        rules=scenario.rules,
        factions=scenario.factions,
        champions={id: _champion(scenario, id) for id in scenario.champions},
        units={id: _unit(scenario, id) for id in scenario.units},
        battles={},
    )
    play = Play(game, dice)
    for id, plan in scenario.battles.items():
        try:
            open_battle(play, id, plan)
        except Refusal as refusal:
            raise _fault(f"battles.{id}", refusal.detail, refusal.rule) from refusal
    return play.game, play.told


def _fault(where: str, detail: str, rule: str | None = None) -> Malformed:
    return Malformed("bad_scenario", f"{where}: {detail}", rule)


def _check_basics(scenario: Scenario, where: str, faction: Id, hp: int, max_hp: int) -> None:
    if faction not in scenario.factions:
        raise _fault(f"{where}.faction", f"There is no faction {faction!r}.")
    if hp > max_hp:
        raise _fault(f"{where}.hp", f"{hp} is more than the maximum of {max_hp}.")


def _champion(scenario: Scenario, id: Id) -> Champion:
    sheet, usual = scenario.champions[id], scenario.rules.battle.champion_hp
    max_hp = max(sheet.hp or 0, usual) if sheet.max_hp is None else sheet.max_hp
    hp = max_hp if sheet.hp is None else sheet.hp
    _check_basics(scenario, f"champions.{id}", sheet.faction, hp, max_hp)
    return Champion(
        name=sheet.name, faction=sheet.faction, initiative=sheet.initiative, hp=hp, max_hp=max_hp
    )


def _unit(scenario: Scenario, id: Id) -> Unit:
    sheet, where = scenario.units[id], f"units.{id}"
    max_hp = sheet.hp if sheet.max_hp is None else sheet.max_hp
    _check_basics(scenario, where, sheet.faction, sheet.hp, max_hp)
    if sheet.champion is not None:
        champion = scenario.champions.get(sheet.champion)
        if not champion or champion.faction != sheet.faction:
            detail = f"The faction {sheet.faction!r} has no champion {sheet.champion!r}."
            raise _fault(f"{where}.champion", detail, "B2")
    if sheet.battle and (sheet.battle.type == "ranged") == (sheet.battle.range_increment is None):
        detail = "A unit of type 'ranged' has a range_increment, and no other does."
        raise _fault(f"{where}.battle", detail, "B13")
    return Unit(
        name=sheet.name,
        faction=sheet.faction,
        champion=sheet.champion,
        hp=sheet.hp,
        max_hp=max_hp,
        tags=sheet.tags,
        battle=sheet.battle,
    )
