"""The GM starts a battle from the roster, with no encounter behind it."""

from typing import Self

from engine.battle.setup.opening import open_battle
from engine.core.actor import Actor
from engine.core.record import replace
from engine.core.refusal import Illegal, Unknown
from engine.core.values import Flag, Name, OwnId
from engine.encounters.battle_plans import plan_on
from engine.encounters.boards import Ground, Layout, generate
from engine.model.battle.plan import SidePlan
from engine.model.enlistment import made_up_id
from engine.model.game import World
from engine.model.play import Command, Play

MOST_OPEN = 50


class StartBattle(Command):
    tag = "StartBattle"
    heavy = True
    id: OwnId | None = None
    """Left out, one is made up. The answer's events name it."""
    name: Name
    initiator: SidePlan
    defender: SidePlan
    """The board brings both sides' zones."""
    initiator_by_initiative: Flag = False
    board: Ground | Layout = "open"
    """A kind of ground to generate one from, or a whole board."""

    def vet(self, world: World, actor: Actor) -> Self:
        for id in (*self.initiator.factions, *self.defender.factions):
            if id not in world.factions:
                raise Unknown("unknown_faction", f"There is no faction {id!r}.")
        for id in (*(self.initiator.units or ()), *(self.defender.units or ())):
            if id not in world.units:
                raise Unknown("unknown_unit", f"You know of no unit {id!r}.")
        actor.must_be_gm("B3")
        if self.id in world.battles:
            raise Illegal("id_taken", f"The id {self.id!r} is another battle's.")
        if world.campaign and (world.campaign.ended or world.campaign.holds_results):
            detail = "In a campaign, start one in Planning or Narration, or send an encounter."
            raise Illegal("wrong_phase", detail, "J1")
        if sum(battle.stage != "closed" for battle in world.battles.values()) >= MOST_OPEN:
            raise Illegal("too_many", f"{MOST_OPEN} battles at most can be open at once.")
        return self

    def apply(self, play: Play) -> None:
        id = self.id or made_up_id(play.dice, self, play.game.battles)
        if isinstance(layout := self.board, str):
            units = max(self._size(play.game, side) for side in (self.initiator, self.defender))
            layout = generate((layout,), units, play.dice.key(f"board/{id}"))
        plan = plan_on(layout, self.name, self.initiator, self.defender)
        open_battle(play, id, replace(plan, initiator_by_initiative=self.initiator_by_initiative))

    @staticmethod
    def _size(world: World, side: SidePlan) -> int:
        return len(side.units or [it for it in world.units.values() if it.faction in side.factions])
