"""A unit's own actions (C3)."""

from collections.abc import Iterable

from engine.campaign.actions.rule import ActionRule, Doer, approval
from engine.campaign.context import War
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.campaign.order import SpecialAction
from engine.model.campaign.state import Request


class Special(ActionRule[SpecialAction]):
    name = "Its own action"

    def candidates(self, doer: Doer) -> Iterable[SpecialAction]:
        return [SpecialAction(action=id) for id in doer.theatre[doer.id].actions]

    def check(self, doer: Doer, action: SpecialAction) -> None:
        if action.action not in doer.theatre[doer.id].actions:
            raise Illegal("no_such_action", "The unit has no such action of its own.", "C3")

    def label(self, doer: Doer, action: SpecialAction) -> str:
        own = doer.theatre[doer.id].actions.get(action.action)
        return (own.name if own else self.name) + (f" (“{action.text}”)" if action.text else "")

    def effect(self, doer: Doer, action: SpecialAction) -> str:
        return "The GM rules on what comes of it."

    def perform(self, war: War, id: Id, action: SpecialAction) -> None:
        where = war.where(id)
        name = self.label(Doer(war, id, where, moves=False), action)
        text = f"{war.billed(id)} in {war.place(where)}: {name}."
        war.ask(replace(approval("special", id, text), name=name))


def settle_special(war: War, request: Request) -> str:
    outcome = "carried out" if request.answer == "approve" else "could not carry out"
    return f"{war.name(request.unit)} {outcome} {request.name}."
