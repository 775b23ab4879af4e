"""What all campaign commands have in common."""

from typing import ClassVar, Self

from engine.campaign.context import Theatre, campaign_of
from engine.core.actor import Actor
from engine.core.record import replace
from engine.core.refusal import Illegal, NotYours, Unknown
from engine.core.values import Id
from engine.core.vetting import Vettable
from engine.core.wording import listed, titled
from engine.model.campaign.state import Phase, Plans
from engine.model.game import World
from engine.model.play import Command, Play


class CampaignCommand(Vettable[Theatre], Command):
    phases: ClassVar[tuple[Phase, ...]] = ("planning", "execution", "resolution", "narration")

    def vet(self, world: World, actor: Actor) -> Self:
        return self.vet_in(Theatre(world), actor)

    def check_timing(self, theatre: Theatre) -> None:
        campaign = theatre.campaign
        if campaign.ended:
            raise Illegal("campaign_over", "The campaign has ended.", "C1")
        if campaign.phase not in self.phases:
            when = listed(map(titled, self.phases)).replace(" and ", " or ")
            detail = f"That is done in {when}, and this is {titled(campaign.phase)}."
            raise Illegal("wrong_phase", detail, "C1")


class CycleCommand(CampaignCommand):
    """A command that names its cycle, so that a page left open cannot act on a later cycle."""

    cycle: int

    def check_timing(self, theatre: Theatre) -> None:
        if self.cycle != theatre.campaign.cycle:
            detail = f"That is for cycle {self.cycle}, and this is cycle {theatre.campaign.cycle}."
            raise Illegal("wrong_cycle", detail, "C1")
        super().check_timing(theatre)


def must_know_unit(theatre: Theatre, unit: Id | None) -> None:
    if unit is not None and not theatre.known_unit(unit):
        raise Unknown("unknown_unit", f"You know of no unit {unit!r}.")


def must_know_province(theatre: Theatre, province: Id | None) -> None:
    if province is not None and province not in theatre.provinces:
        raise Unknown("unknown_province", f"There is no province {province!r}.")


def must_know_faction(theatre: Theatre, faction: Id | None) -> None:
    if faction is not None and faction not in theatre.factions:
        raise Unknown("unknown_faction", f"There is no faction {faction!r}.")


def must_command(theatre: Theatre, actor: Actor, unit_id: Id) -> None:
    unit = theatre.known_unit(unit_id)
    if not unit or not actor.commands(unit.faction, unit.champion):
        raise NotYours("not_your_unit", "You do not command that unit.", "C1")


def acting_faction(actor: Actor, faction: Id | None) -> Id:
    """The faction in whose name a player acts. The GM has to say which."""
    chosen = faction or actor.faction
    if actor.role == "spectator" or (actor.role != "gm" and chosen != actor.faction):
        raise NotYours("not_your_faction", "You do not play for that faction.", "C1")
    if not chosen:
        raise Illegal("no_faction", "Say for which faction.", "C1")
    return chosen


def put_plans(play: Play, faction: Id, plans: Plans) -> None:
    campaign = campaign_of(play.game)
    play.game = replace(
        play.game, campaign=replace(campaign, plans=campaign.plans | {faction: plans})
    )
