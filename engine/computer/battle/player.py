from engine.actor import Actor
from engine.battle.commands import AnyBattleCommand
from engine.game import World
from engine.values import Id


def next_command(world: World, battle: Id, actor: Actor) -> AnyBattleCommand | None:
    """What the actor does next in the battle, or nothing if it does not wait for them."""
    return None
