"""What many playings of one battle say about it."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from engine.battle.context import Field
from engine.computer.battle.playout import play_out
from engine.core.dice import Dice
from engine.core.record import Record
from engine.core.values import Id
from engine.model.battle.state import SIDES
from engine.model.game import Game

_Z = NormalDist().inv_cdf(0.975)
_LOST = ("destroyed", "shattered", "prisoner")


class Outcome(NamedTuple):
    victors: tuple[Id, ...]
    """Factions, since initiative may decide which side they are. None in a draw."""
    rounds: int
    hp_lost: dict[Id, int]
    units_lost: frozenset[Id]


class Likelihood(Record):
    count: int
    chance: float
    low: float
    high: float
    """With `low`, the 95% Wilson interval."""


class SideForecast(Record):
    name: str
    factions: tuple[Id, ...]
    wins: Likelihood


class UnitForecast(Record):
    name: str
    faction: Id
    hp: int
    """Where the runs began."""
    mean_hp_lost: float
    chance_lost: float
    """Of ending destroyed, shattered or a prisoner."""


class Length(Record):
    rounds: int
    runs: int


class Forecast(Record):
    name: str
    runs: int
    sides: tuple[SideForecast, ...]
    draws: Likelihood
    mean_rounds: float
    lengths: tuple[Length, ...]
    units: dict[Id, UnitForecast]


def outcome(game: Game, battle_id: Id, dice: Dice) -> Outcome:
    after = play_out(game, battle_id, dice)
    battle = after.battles[battle_id]
    units = _musters(game, battle_id)
    return Outcome(
        victors=battle.sides[battle.victor].factions if battle.victor else (),
        rounds=battle.round,
        hp_lost={id: max(0, game.units[id].hp - after.units[id].hp) for id in units},
        units_lost=frozenset(id for id in units if battle.roster[id].status in _LOST),
    )


def _musters(game: Game, battle_id: Id) -> list[Id]:
    return [id for id in game.battles[battle_id].roster if id in game.units]


def likelihood(count: int, runs: int) -> Likelihood:
    middle = (count + _Z**2 / 2) / (runs + _Z**2)
    margin = _Z * sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    low, high = (round(it, 4) + 0.0 for it in (middle - margin, middle + margin))
    return Likelihood(count=count, chance=count / runs, low=low, high=high)


def summary(game: Game, battle_id: Id, outcomes: Sequence[Outcome]) -> Forecast:
    field, runs = Field(game, battle_id), len(outcomes)
    wins = Counter(it.victors for it in outcomes)
    lengths = Counter(it.rounds for it in outcomes)
    factions = {side: field.battle.sides[side].factions for side in SIDES}
    return Forecast(
        name=field.battle.name,
        runs=runs,
        sides=tuple(
            SideForecast(name=field.side_name(side), factions=it, wins=likelihood(wins[it], runs))
            for side, it in factions.items()
        ),
        draws=likelihood(wins[()], runs),
        mean_rounds=fmean(it.rounds for it in outcomes),
        lengths=tuple(Length(rounds=it, runs=lengths[it]) for it in sorted(lengths)),
        units={
            id: UnitForecast(
                name=game.units[id].name,
                faction=game.units[id].faction,
                hp=game.units[id].hp,
                mean_hp_lost=fmean(it.hp_lost[id] for it in outcomes),
                chance_lost=fmean(id in it.units_lost for it in outcomes),
            )
            for id in _musters(game, battle_id)
        },
    )
