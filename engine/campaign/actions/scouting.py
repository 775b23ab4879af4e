"""Recon and Hide."""

from collections.abc import Iterable

from engine.campaign.actions.rule import ActionRule, Doer, approval, done
from engine.campaign.checks import check
from engine.campaign.context import War
from engine.core.actor import audience_of
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed
from engine.model.campaign.order import ReconAction, SimpleAction
from engine.model.campaign.state import Request

HIDE_DC = 10


class Recon(ActionRule[ReconAction]):
    name = "Recon"

    def candidates(self, doer: Doer) -> Iterable[ReconAction]:
        return [ReconAction(province=id) for id in doer.neighbors]

    def check(self, doer: Doer, action: ReconAction) -> None:
        doer.check_neighbor(action.province)

    def label(self, doer: Doer, action: ReconAction) -> str:
        return f"Recon {doer.theatre.place(action.province)}"

    def effect(self, doer: Doer, action: ReconAction) -> str:
        return "Shows every unit there with its sheet, hidden ones too, through the next Planning."

    def perform(self, war: War, id: Id, action: ReconAction) -> None:
        faction = war.faction(id)
        audience = audience_of(faction)
        leads = war.leads_of(audience)
        war.leads[audience] = replace(leads, provinces=(*leads.provinces, action.province))
        there = war.units_in(action.province)
        found = [other for other in there if not war.friendly(faction, war.faction(other))]
        what = listed(map(war.billed, found)) if found else "no stranger"
        done(war, id, f"{war.name(id)} scouted {war.place(action.province)}, and found {what}.")


class Hide(ActionRule[SimpleAction]):
    name = "Hide"

    def candidates(self, doer: Doer) -> Iterable[SimpleAction]:
        return [SimpleAction(type="hide")]

    def check(self, doer: Doer, action: SimpleAction) -> None:
        province = doer.theatre.provinces[doer.where]
        if not province.ruins and province.terrain not in doer.theatre.rules.hiding_terrain:
            raise Illegal("no_hiding_place", f"There is nowhere to hide in {province.name}.", "C5")

    def effect(self, doer: Doer, action: SimpleAction) -> str:
        return "If the GM allows it, only Recon or contact finds it, until it moves or fights."

    def perform(self, war: War, id: Id, action: SimpleAction) -> None:
        where = war.where(id)
        checked = check(war, id, "intelligence", HIDE_DC + _best_vision(war, id), "hide", "C5")
        war.tell(checked)  # Only the GM hears, since the DC would give away who is watching.
        text = f"{war.billed(id)} tried to hide in {war.place(where)}. {checked.text}"
        war.ask(approval("hide", id, text, "approve" if checked.passed else "refuse"))


def _best_vision(war: War, id: Id) -> int:
    """The highest Vision among the enemies that can see the unit's province."""
    best = 0
    for away, ring in enumerate(war.rings(war.where(id), war.farthest_vision)):
        enemies = (it for province in ring for it in war.enemies_in(province, war.faction(id)))
        best = max([best, *(war[it].vision for it in enemies if war[it].vision >= away)])
    return best


def settle_hide(war: War, request: Request) -> str:
    """A unit that is hidden already stays hidden, even if the GM refuses."""
    id = request.unit
    hidden = request.answer == "approve" or war[id].hidden
    war.put(id, replace(war[id], hidden=hidden))
    outcome = "went into hiding" if hidden else "could not stay out of sight"
    return f"{war.name(id)} {outcome} in {war.place(war.where(id))}."
