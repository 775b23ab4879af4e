"""The defaults that a GM can change for a game."""

from dataclasses import field
from typing import Annotated, Any

import json_merge_patch
from pydantic import BeforeValidator, Field

from engine.battle.board import TERRAIN, Symbol, Terrain
from engine.battle.conditions import CONDITIONS, Condition, Effect
from engine.record import Record, dump
from engine.values import Count, HitPoints


def over(defaults: dict[Any, Any]) -> BeforeValidator:
    """Lets a scenario give only the figures of a table that it changes."""

    def merged(given: object) -> object:
        table = {key: dump(row) for key, row in defaults.items()}
        table = json_merge_patch.merge(table, given)
        # A stored game is read through here too, which would bring the row back.
        if isinstance(table, dict) and (removed := defaults.keys() - table.keys()):
            raise ValueError(f"{min(removed)!r} can be changed, but cannot be removed")
        return table

    return BeforeValidator(merged)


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


class HouseRules(Record):
    battle: BattleRules = field(default_factory=BattleRules)
