"""Recon and Hide."""

from collections.abc import Iterable

from engine.campaign.actions.rule import ActionRule, Doer, done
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
        leads = war.leads_of(audience_of(faction))
        war.leads[audience_of(faction)] = replace(
            leads, provinces=(*leads.provinces, action.province)
        )
        found = [
            it for it in war.units_in(action.province) if not war.friendly(faction, war.faction(it))
        ]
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
        war.tell(checked)  # Its DC would give away who is watching.
        war.ask(
            Request(
                kind="hide",
                unit=id,
                text=f"{war.billed(id)} tried to hide in {war.place(where)}. {checked.text}",
                choices=("approve", "refuse"),
                suggestion="approve" if checked.passed else "refuse",
            )
        )


def _best_vision(war: War, id: Id) -> int:
    """Among the enemies that see its province."""
    best = 0
    for away, ring in enumerate(war.rings(war.where(id), war.farthest_vision)):
        enemies = (it for province in ring for it in war.enemies_in(province, war.faction(id)))
        best = max([best, *(war[it].vision for it in enemies if war[it].vision >= away)])
    return best


def settle_hide(war: War, request: Request) -> str:
    """One that is hidden already stays so until it moves or fights."""
    id = request.unit
    hidden = request.answer == "approve" or war[id].hidden
    war.put(id, replace(war[id], hidden=hidden))
    outcome = "went into hiding" if hidden else "could not stay out of sight"
    return f"{war.name(id)} {outcome} in {war.place(war.where(id))}."
