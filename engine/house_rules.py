"""The defaults that a GM can change for a game."""

from copy import copy
from dataclasses import field
from typing import Annotated, Any, get_args

import json_merge_patch
from pydantic import BeforeValidator, Field

from engine.battle.board import TERRAIN, Symbol, Terrain
from engine.battle.character_actions import CHARACTER_ACTIONS, CharacterAction
from engine.battle.conditions import CONDITIONS, Condition, Effect
from engine.battle.features import STRUCTURES, TRAPS, Design, TrapDesign
from engine.campaign.sheets import Stance, StandardAction
from engine.record import Record, dump
from engine.values import Bonus, Count, Flag, HitPoints, Id, Name, OwnId


def over(defaults: dict[Any, Any]) -> BeforeValidator:
    """Lets a scenario give only the figures of a table that it changes."""

    def merged(given: object) -> object:
        table = {
            key: dump(row) if isinstance(row, Record) else copy(row)
            for key, row in defaults.items()
        }
        table = json_merge_patch.merge(table, given)
        # A stored game is read through here too, which would bring the row back.
        if isinstance(table, dict) and (removed := defaults.keys() - table.keys()):
            raise ValueError(f"{min(removed)!r} can be changed, but cannot be removed")
        return table

    return BeforeValidator(merged)


Allowance = Annotated[dict[Id, Count], Field(max_length=50)]
"""How many of each kind of structure or trap."""

ALLOWANCES: dict[Stance, dict[Id, int]] = {
    "dug_in": {"earthwork": 1, "barricade": 2, "pit": 1},
    "entrenched": {"earthwork": 2, "barricade": 3, "pit": 2},
}


class FromSheet(Record):
    """What is added to a campaign sheet's figures to make battle stats (J2)."""

    attack: Bonus = 3
    defense: Bonus = 10
    speed: Count = 2
    morale: Bonus = 4
    veterancy: Count = 1
    range_increment: Count = 3


class BattleRules(Record):
    morale_dc: Count = 15
    """B9."""
    champion_hp: HitPoints = 20
    """For a champion whose own are not given."""
    quiet_rounds: Annotated[Count, Field(ge=1)] = 3
    """Rounds without damage before the GM is prompted (B16)."""
    conditions: Annotated[dict[Condition, Effect], over(CONDITIONS)] = field(
        default_factory=lambda: CONDITIONS
    )
    terrain: Annotated[dict[Symbol, Terrain], over(TERRAIN)] = field(
        default_factory=lambda: TERRAIN
    )
    """By the symbol that stands for it in a board's rows."""
    structures: Annotated[dict[OwnId, Design], Field(max_length=100), over(STRUCTURES)] = field(
        default_factory=lambda: STRUCTURES
    )
    traps: Annotated[dict[OwnId, TrapDesign], Field(max_length=100), over(TRAPS)] = field(
        default_factory=lambda: TRAPS
    )
    actions: Annotated[
        dict[OwnId, CharacterAction], Field(max_length=100), over(CHARACTER_ACTIONS)
    ] = field(default_factory=lambda: CHARACTER_ACTIONS)
    """Character actions (B15)."""
    from_sheet: FromSheet = field(default_factory=FromSheet)
    allowances: Annotated[dict[Stance, Allowance], over(ALLOWANCES)] = field(
        default_factory=lambda: ALLOWANCES
    )
    """For a side that comes from the map so prepared. Its own works count as entrenched (J3)."""


COVER = {
    "open": 0,
    "forest": 1,
    "hills": 1,
    "urban": 2,
    "trenched": 2,
    "fortified": 3,
    "marsh": 0,
    "water": 0,
}
COSTS: dict[StandardAction, int] = dict.fromkeys(get_args(StandardAction), 1)
COSTS |= {"entrench": 2, "recover": 2}
PROJECTS = {"fortification": 3, "trenches": 2, "bridge": 2, "road_repair": 2, "base": 4}


class CampaignRules(Record):
    cycle_length: Name = "a week"
    """C1. No rule depends on it."""
    cp: Count = 1
    """For each unit in each cycle (C3)."""
    costs: Annotated[dict[StandardAction, Count], over(COSTS)] = field(
        default_factory=lambda: COSTS
    )
    cover: Annotated[dict[OwnId, Bonus], Field(max_length=100), over(COVER)] = field(
        default_factory=lambda: COVER
    )
    """Every terrain, and the Defense that it gives (C7)."""
    hiding_terrain: Annotated[tuple[OwnId, ...], Field(max_length=100)] = ("forest", "urban")
    projects: Annotated[
        dict[OwnId, Annotated[Count, Field(ge=1)]], Field(max_length=100), over(PROJECTS)
    ] = field(default_factory=lambda: PROJECTS)
    """All that can be built, and the work that it takes (C5)."""
    crowding_penalty: Count = 1
    """To Defense, where 3 or more friendly units share a province (C7)."""
    morale_dc: Count = 8
    """C10."""
    fog: Flag = True
    """C12."""
    supply_penalties: Flag = True
    """C14."""


class HouseRules(Record):
    campaign: CampaignRules = field(default_factory=CampaignRules)
    battle: BattleRules = field(default_factory=BattleRules)
