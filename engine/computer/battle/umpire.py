"""What a GM would rule, in a battle that is played out without one."""

from engine.battle.commands import AnyBattleCommand
from engine.battle.context import Field
from engine.battle.rounds.ending import DeclareCeasefire
from engine.battle.setup.deployment import Arrange
from engine.core.values import Id
from engine.model.battle.board import Square, distances
from engine.model.battle.features import SideName
from engine.model.battle.state import OPPONENT, SIDES, Battle
from engine.model.game import World

QUIET_ROUNDS = 8
"""So many rounds without damage are a stalemate, once the armies have had time to meet."""
MOST_ROUNDS = 100
"""For a battle in which healing makes up for all damage."""


def ruling(world: World, battle_id: Id) -> AnyBattleCommand | None:
    """The GM's next command, if the battle needs one. `world` is the GM's."""
    field = Field(world, battle_id)
    battle = field.battle
    if battle.stage == "setup":
        return next((_zone(field, it) for it in SIDES if not battle.sides[it].zones), None)
    return DeclareCeasefire() if battle.stage == "fighting" and is_stalemate(battle) else None


def is_stalemate(battle: Battle) -> bool:
    march = 0 if battle.last_damage_in else (battle.board.width + battle.board.height) // 4
    quiet = battle.round - battle.last_damage_in
    return quiet > QUIET_ROUNDS + march or battle.round > MOST_ROUNDS


def _zone(field: Field, side: SideName) -> Arrange | DeclareCeasefire:
    """The open squares farthest from the enemy's zones, or else the westernmost."""
    board, theirs = field.battle.board, field.battle.sides[OPPONENT[side]].zones
    free: list[Square] = [
        it
        for it in board.squares()
        if not field.ground(it).impassable and it not in field.structure_at and it not in theirs
    ]
    if not free:
        return DeclareCeasefire()
    away = distances(board, theirs) if theirs else {it: -it[0] for it in free}
    farthest = max(away[it] for it in free)
    return Arrange(side=side, zones=tuple(it for it in free if away[it] == farthest))
