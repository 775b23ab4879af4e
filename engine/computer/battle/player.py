"""The computer's next command in a battle. It keeps no plan: the world says how far it has got."""

from engine.battle.base import awaited_of, champions_played, plays
from engine.battle.commands import AnyBattleCommand, field_of
from engine.battle.context import Field
from engine.battle.rounds.ending import OfferCeasefire, RefuseCeasefire
from engine.battle.rounds.turns import EndTurn, Reinforcement, free_zone_squares
from engine.computer.battle.activation import next_order
from engine.computer.battle.appraisal import punch
from engine.computer.battle.chart import Chart
from engine.computer.battle.leadership import character_action
from engine.computer.battle.set_up import deploy, prepare
from engine.computer.battle.umpire import is_stalemate
from engine.core.actor import Actor
from engine.core.values import Id
from engine.model.battle.features import SideName
from engine.model.battle.state import OPPONENT, SIDES
from engine.model.game import World

OUTMATCHED = 0.5
"""With less than this share of the enemy's strength, a side takes a ceasefire."""


def next_command(world: World, battle_id: Id, actor: Actor) -> AnyBattleCommand | None:
    """What the actor does next, or nothing if the battle does not wait for them.

    `world` is the one that the actor knows.
    """
    field = field_of(world, battle_id)
    battle = field.battle
    if battle.stage == "setup":
        return _set_up(field, actor)
    if battle.stage != "fighting":
        return None
    if answer := _answer_ceasefire(field, actor):
        return answer
    if battle.turn and plays(field, actor, battle.turn):
        return _play_turn(field, battle.turn)
    return None


def _set_up(field: Field, actor: Actor) -> AnyBattleCommand | None:
    battle = field.battle
    for side in battle.preparing:
        if awaited_of(field, actor, side):
            return prepare(field, side)
    if not battle.deploying:
        return None
    waiting = awaited_of(field, actor, battle.deploying)
    return deploy(field, battle.deploying, waiting) if waiting else None


def _answer_ceasefire(field: Field, actor: Actor) -> OfferCeasefire | RefuseCeasefire | None:
    battle = field.battle
    for side in (it for it in SIDES if battle.sides[OPPONENT[it]].offers_ceasefire):
        played = champions_played(field, actor, side)
        # A seat that shares its side gives the others until its own turn to answer.
        alone = len(played) == sum(post.side == side for post in battle.champions.values())
        if alone or battle.turn in played:
            losing = _strength(field, side) < OUTMATCHED * _strength(field, OPPONENT[side])
            accepts = losing or is_stalemate(battle)
            return OfferCeasefire(side=side) if accepts else RefuseCeasefire(side=side)
    return None


def _strength(field: Field, side: SideName) -> float:
    return sum(
        punch(field.stats(id)) * field.world.units[id].hp
        for id, muster in sorted(field.battle.roster.items())
        if muster.side == side and muster.status in ("fielded", "reserve")
    )


def _play_turn(field: Field, champion: Id) -> AnyBattleCommand:
    if act := character_action(field, champion):
        return act
    for id in _marching_order(field, champion):
        if order := next_order(field, id):
            return order
    return EndTurn(champion=champion, round=field.battle.round, reserves=_reserves(field, champion))


def _marching_order(field: Field, champion: Id) -> list[Id]:
    """Shooters soften the enemy, those in melee fight on, and then the rest see what is left.

    The list starts at the last unit to have done anything, so that those who chose to stand
    still are not asked again until all the others have been.
    """
    units = field.battle.units

    def place(id: Id) -> tuple[bool, bool, int]:
        stats = field.stats(id)
        return stats.range_increment is None, not units[id].began_engaged, stats.speed

    order = sorted(field.led_by(champion), key=place)
    last = max((n for n, id in enumerate(order) if units[id].spent), default=0)
    return order[last:] + order[:last]


def _reserves(field: Field, champion: Id) -> tuple[Reinforcement, ...]:
    """As many as have room, the strongest nearest to the enemy."""
    if not (waiting := field.led_by(champion, "reserve")):
        return ()
    side = field.battle.champions[champion].side
    chart = Chart(field, side, (field[id].at for id in field.fielded(OPPONENT[side])))
    squares = sorted(free_zone_squares(field, side), key=chart.steps)
    waiting.sort(key=lambda id: -punch(field.stats(id)))
    return tuple(Reinforcement(unit=id, at=at) for id, at in zip(waiting, squares, strict=False))
