"""The one path by which a game changes."""

from engine.actor import Actor
from engine.dice import Dice
from engine.game import Game
from engine.known import known
from engine.play import Command, Play, Told


def decide(game: Game, actor: Actor, command: Command, dice: Dice) -> tuple[Game, list[Told]]:
    """The game after the command, and what happened. Raises a `Refusal` instead if it may not."""
    vetted = command.vet(known(game, command.eyes(game, actor)), actor)
    play = Play(game, dice)
    vetted.apply(play)
    return play.game, play.told
