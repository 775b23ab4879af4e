"""A unit's own actions (C3)."""

from collections.abc import Iterable

from engine.campaign.actions.rule import ActingUnit, ActionRule, approval
from engine.campaign.context import War
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.campaign.order import SpecialAction
from engine.model.campaign.state import Request


class Special(ActionRule[SpecialAction]):
    name = "Its own action"
    summary = "The GM rules on what comes of it."

    def candidates(self, acting: ActingUnit) -> Iterable[SpecialAction]:
        return [SpecialAction(action=action) for action in acting.theatre[acting.id].actions]

    def check(self, acting: ActingUnit, action: SpecialAction) -> None:
        if action.action not in acting.theatre[acting.id].actions:
            raise Illegal("no_such_action", "The unit has no such action of its own.", "C3")

    def label(self, acting: ActingUnit, action: SpecialAction) -> str:
        own = acting.theatre[acting.id].actions.get(action.action)
        return (own.name if own else self.name) + (f" (“{action.text}”)" if action.text else "")

    def perform(self, war: War, unit: Id, action: SpecialAction) -> None:
        where = war.where(unit)
        name = self.label(ActingUnit(war, unit, where), action)
        text = f"{war.full_name(unit)} in {war.place(where)}: {name}."
        war.ask(replace(approval("special", unit, text), name=name))


def settle_special(war: War, request: Request) -> str:
    outcome = "carried out" if request.answer == "approve" else "could not carry out"
    return f"{war.name(request.unit)} {outcome} {request.name}."
