"""Every command that a battle takes, and the way in for all of them."""

from dataclasses import replace
from typing import Annotated, Self

import pydantic

from engine.actor import Actor
from engine.battle.aftermath import CloseBattle, CountAsCasualties
from engine.battle.attack import Attack, Engage
from engine.battle.command import Manoeuvre, UnitCommand
from engine.battle.deployment import Arrange, Deploy, FinishDeployment, Recall
from engine.battle.effects import Rest
from engine.battle.ending import CallRout, DeclareCeasefire, OfferCeasefire, RefuseCeasefire, judge
from engine.battle.field import Field, Fight
from engine.battle.gm_hand import Affect, SetChampionHp, SetHp
from engine.battle.movement import Disengage, Face, Move
from engine.battle.prompts import DismissPrompt, review_losses
from engine.battle.retaliation import StandingOrders
from engine.battle.take_back import TakeBack, remember
from engine.battle.turns import EndTurn
from engine.game import World
from engine.play import Command, Play
from engine.refusal import Unknown
from engine.values import Id

AnyBattleCommand = Annotated[
    Move
    | Face
    | Engage
    | Attack
    | Disengage
    | Rest
    | TakeBack
    | EndTurn
    | StandingOrders
    | Deploy
    | Recall
    | FinishDeployment
    | OfferCeasefire
    | RefuseCeasefire
    | Arrange
    | Affect
    | SetHp
    | SetChampionHp
    | CallRout
    | DeclareCeasefire
    | DismissPrompt
    | CountAsCasualties
    | CloseBattle,
    pydantic.Field(discriminator="type"),
]


def field_of(world: World, battle: Id) -> Field:
    if battle not in world.battles:
        raise Unknown("unknown_battle", f"You know of no battle {battle!r}.")
    return Field(world, battle)


class InBattle(Command):
    """A battle command, addressed to its battle."""

    battle: Id
    command: AnyBattleCommand

    @property
    def subject(self) -> str | None:
        if isinstance(self.command, UnitCommand):
            return f"battles/{self.battle}/{self.command.unit}"
        return None

    def vet(self, world: World, actor: Actor) -> Self:
        return replace(self, command=self.command.vet(field_of(world, self.battle), actor))

    def apply(self, play: Play) -> None:
        fight = Fight(play, self.battle)
        roster = fight.battle.roster
        if isinstance(self.command, Manoeuvre) and self.command.reversible:
            remember(fight, self.command.unit)
        self.command.apply(fight)
        # Nobody can have lost unless a unit came or went.
        if (
            fight.battle.stage == "fighting"
            and fight.battle.roster is not roster
            and not judge(fight)
        ):
            review_losses(fight)
