"""Whether an order is legal, what it costs (C3), and how it reads."""

from collections import Counter
from itertools import pairwise

from engine.campaign.actions.registry import ACTIONS
from engine.campaign.actions.rule import ActingUnit
from engine.campaign.context import Theatre
from engine.campaign.map.paths import check_border, walkable
from engine.core.record import replace
from engine.core.refusal import Illegal, objection
from engine.core.values import Id
from engine.core.wording import listed
from engine.model.campaign.order import Action, AttackAction, FiledOrder, Order, SpecialAction


def allowance(theatre: Theatre, unit: Id) -> int:
    boon = theatre.boon(unit)
    return theatre[unit].cp + (boon.cp if boon else 0)


def cost(theatre: Theatre, unit: Id, action: Action) -> int:
    formation, boon = theatre[unit], theatre.boon(unit)
    if isinstance(action, SpecialAction):
        own = formation.actions.get(action.action)
        return own.cost if own else 0
    usual = formation.costs.get(action.type, theatre.rules.costs[action.type])
    return max(0, usual - (boon.cheaper.get(action.type, 0) if boon else 0))


def cp_left(theatre: Theatre, unit: Id, order: Order) -> int:
    return allowance(theatre, unit) - sum(cost(theatre, unit, action) for action in order.actions)


class Budget:
    """A unit's CP and its once-a-cycle actions, as they are used up."""

    def __init__(self, theatre: Theatre, unit: Id) -> None:
        self._theatre, self._id = theatre, unit
        self.left = allowance(theatre, unit)
        boon = theatre.boon(unit)
        self._used = Counter[str]()
        self._used.subtract(boon.repeat if boon else ())

    def spend(self, action: Action) -> None:
        rule, price = ACTIONS[action.type], cost(self._theatre, self._id, action)
        kind = f"special:{action.action}" if isinstance(action, SpecialAction) else action.type
        if self._used[kind] > 0 and not rule.repeatable:
            raise Illegal("repeated_action", f"{rule.name} can be ordered once a cycle.", "C3")
        if price > self.left:
            detail = f"{rule.name} costs {price} CP, and the unit has {self.left} left."
            raise Illegal("not_enough_cp", detail, "C3")
        self.left -= price
        self._used[kind] += 1


def acting_unit(theatre: Theatre, unit: Id, order: Order) -> ActingUnit:
    where = order.move[-1] if order.move else theatre.where(unit)
    return ActingUnit(theatre, unit, where, moves=bool(order.move))


def check_order(theatre: Theatre, unit: Id, order: Order) -> None:
    """Raise `Illegal` if the order breaks a rule. `theatre` is what the unit's faction knows."""
    if unit not in theatre:
        raise Illegal("off_the_map", f"{theatre.name(unit)}: not on the map.", "C4")
    _check_move(theatre, unit, order)
    budget, acting = Budget(theatre, unit), acting_unit(theatre, unit, order)
    for action in order.actions:
        ACTIONS[action.type].check(acting, action)
        budget.spend(action)


def _check_move(theatre: Theatre, unit: Id, order: Order) -> None:
    _, why_not = walkable(theatre, unit, order.move)
    if why_not:
        raise why_not
    attacks = any(isinstance(action, AttackAction) for action in order.actions)
    for step, province in enumerate(order.move, 1):
        if not theatre.enemies_in(province, theatre.faction(unit)):
            continue
        if step < len(order.move):
            detail = f"The enemy is in {theatre.place(province)}, so the move must end there."
            raise Illegal("through_the_enemy", detail, "C4")
        if not attacks:
            detail = f"The enemy is in {theatre.place(province)}: entering it needs Attack."
            raise Illegal("needs_attack", detail, "C4")
    if order.onward and not order.move:
        raise Illegal("no_first_leg", "A march needs a move for this cycle.", "C4")
    for left, entered in pairwise((*order.move[-1:], *order.onward)):
        check_border(theatre, left, entered)


def in_words(theatre: Theatre, unit: Id, order: Order) -> str:
    acting, steps = acting_unit(theatre, unit, order), list(map(theatre.place, order.move))
    if not steps:
        going = f"Hold {theatre.place(acting.where)}"
    else:
        going = f"Move to {steps[-1]}" + (f" by way of {listed(steps[:-1])}" if steps[1:] else "")
    if order.onward:
        going += f", marching on to {theatre.place(order.onward[-1])}"
    labels = (ACTIONS[action.type].label(acting, action) for action in order.actions)
    return " ".join(f"{sentence}." for sentence in (going, *labels))


def filed(theatre: Theatre, unit: Id, order: Order, author: str) -> FiledOrder:
    """The order as it is stored: with its wording, the CP left, and any reason it is illegal."""
    problem = objection(check_order, theatre, unit, order)
    return FiledOrder(
        move=order.move,
        actions=order.actions,
        onward=order.onward,
        author=author,
        text=in_words(theatre, unit, order),
        cp_left=cp_left(theatre, unit, order),
        problem=problem.detail if problem else None,
    )


def refreshed(theatre: Theatre, order: Order) -> Order:
    """The order, with each Attack on a unit that is gone turned into an Attack with no target."""
    actions = list(order.actions)
    for index, action in enumerate(actions):
        if isinstance(action, AttackAction) and not theatre.known_unit(action.target):
            actions[index] = AttackAction()
    return Order(move=order.move, actions=tuple(actions), onward=order.onward)


def legal_part(theatre: Theatre, unit: Id, order: Order) -> Order:
    """The order without its illegal actions. Raises `Illegal` if its move is illegal."""
    order = refreshed(theatre, order)
    attacks = tuple(action for action in order.actions if isinstance(action, AttackAction))
    meets_enemy = order.move and theatre.enemies_in(order.move[-1], theatre.faction(unit))
    needed = attacks[:1] if meets_enemy else ()
    kept = Order(move=order.move, onward=order.onward, actions=needed)
    check_order(theatre, unit, kept)
    rest = list(order.actions)
    if needed:
        rest.remove(needed[0])
    for action in rest:
        longer = replace(kept, actions=(*kept.actions, action))
        if not objection(check_order, theatre, unit, longer):
            kept = longer
    return kept
