"""The computer's next command in a battle."""

from engine.actor import Actor
from engine.battle.board import distance
from engine.battle.command import champions_played
from engine.battle.commands import AnyBattleCommand, field_of
from engine.battle.ending import RefuseCeasefire
from engine.battle.field import Field
from engine.battle.movement import Face, Move
from engine.battle.options import Option, options
from engine.battle.state import OPPONENT, SIDES
from engine.battle.turns import EndTurn
from engine.game import World
from engine.values import Id


def next_command(world: World, battle_id: Id, actor: Actor) -> AnyBattleCommand | None:
    """What the actor does next in the battle, or nothing if it does not wait for them."""
    field = field_of(world, battle_id)
    if field.battle.result:
        return None
    for side in SIDES:
        offered = field.battle.sides[OPPONENT[side]].offers_ceasefire
        if offered and champions_played(field, actor, side):
            return RefuseCeasefire(side=side)
    menu = options(world, battle_id, actor).options
    best = max(menu, key=lambda it: _merit(field, it), default=None)
    return best.command if best and _merit(field, best) >= 0 else None


def _merit(field: Field, option: Option) -> float:
    command = option.command
    if option.odds:
        return 100 + option.odds.expected_damage
    if isinstance(command, Face) and option.opens:
        return 50
    if isinstance(command, Move) and not command.forced:
        unit = field[command.unit]
        enemies = [field[id].at for id in field.fielded(OPPONENT[unit.side])]
        now, then = (
            min((distance(at, it) for it in enemies), default=0) for at in (unit.at, command.to)
        )
        return 10 + now - then if then < now else -1
    if isinstance(command, EndTurn):
        return -1 if command.retreat else len(command.reserves)
    return {"deploy": 1, "finish_deployment": 0, "finish_preparation": 0}.get(command.type, -1)
