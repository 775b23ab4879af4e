"""Entering Execution: units move, and then they act (C1)."""

from typing import Literal

from engine.campaign.actions.mending import drop_unsupplied_recoveries
from engine.campaign.actions.registry import ACTIONS
from engine.campaign.actions.rule import Doer
from engine.campaign.checks import check
from engine.campaign.combat.exchange import find_encounters
from engine.campaign.context import War
from engine.campaign.map.fog import look
from engine.campaign.orders.legality import Budget
from engine.campaign.orders.planning import abilities_in_words
from engine.campaign.phases.movement import move_all
from engine.core.actor import audience_of
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.campaign.order import Action, FiledOrder
from engine.model.campaign.state import Doings
from engine.model.play import Event


class OrdersSealed(Event):
    """A faction's orders for a cycle as they finally stood, for its own record."""

    type: Literal["orders"] = "orders"
    rule: str = "C1"
    faction: Id
    orders: dict[Id, FiledOrder]


def execute(war: War) -> None:
    orders = {id: it for id in war if (it := war.plans(war.faction(id)).orders.get(id))}
    for faction in sorted(war.factions):
        _seal(war, faction)
    war.doings = {
        id: Doings(boon=war.boon(id), holds=not (id in orders and orders[id].move)) for id in war
    }
    war.leads = {}
    war.campaign = replace(war.campaign, phase="execution", encounters={}, clashes={})
    paid = {id: _paid_for(war, id, order) for id, order in orders.items()}
    _act(war, orders, paid, before_movement=True)
    move_all(war, {id: order.move for id, order in orders.items() if order.move})
    _act(war, orders, paid, before_movement=False)
    drop_unsupplied_recoveries(war)
    look(war)
    find_encounters(war)


def _seal(war: War, faction: Id) -> None:
    plans = war.plans(faction)
    orders = dict(sorted(plans.orders.items()))
    lines = [
        *(f"{war.name(id)}: {order.text} ({order.author})" for id, order in orders.items()),
        *(abilities_in_words(war, id) for id in sorted(plans.abilities)),
        *(f"“{it.text}” ({it.author})" for _, it in sorted(plans.narrative.items())),
    ]
    text = "\n".join(lines) or f"{war.factions[faction].name} gave no orders, and held."
    war.announce(OrdersSealed(text=text, faction=faction, orders=orders), [audience_of(faction)])


def _paid_for(war: War, id: Id, order: FiledOrder) -> list[Action]:
    """The actions that the unit can still afford. Its faction is told of the others."""
    budget, paid = Budget(war, id), []
    for action in order.actions:
        try:
            budget.spend(action)
            paid.append(action)
        except Illegal as refusal:
            _failed(war, id, action, refusal.detail)
    return paid


def _act(
    war: War, orders: dict[Id, FiledOrder], paid: dict[Id, list[Action]], before_movement: bool
) -> None:
    for id, actions in paid.items():
        for action in actions if id in war else ():
            rule = ACTIONS[action.type]
            if rule.before_movement != before_movement:
                continue
            try:
                rule.check(Doer(war, id, war.where(id), bool(orders[id].move)), action)
                _pass_required_check(war, id, action)
                rule.perform(war, id, action)
            except Illegal as refusal:
                _failed(war, id, action, refusal.detail)


def _pass_required_check(war: War, id: Id, action: Action) -> None:
    """The GM can make an action depend on a skill check (C2)."""
    if required := war.campaign.required_checks.get(id, {}).get(action.type):
        checked = check(war, id, required.skill, required.dc, action.type, "C2", required.edge)
        war.tell_own(id, checked)
        if not checked.passed:
            raise Illegal("check_failed", "It depended on that check.", "C2")


def _failed(war: War, id: Id, action: Action, why: str) -> None:
    text = f"{ACTIONS[action.type].name} came to nothing for {war.name(id)}. {why}"
    war.tell_own(id, war.event(id, "action_failed", "C5", text))
