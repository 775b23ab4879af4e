"""The orders that a unit could be given, each a whole order that is ready to send."""

from collections.abc import Iterator
from contextlib import suppress

from engine.campaign.actions.registry import ACTIONS
from engine.campaign.base import must_know_province
from engine.campaign.context import Theatre
from engine.campaign.map.paths import Path, cheapest_paths, next_leg
from engine.campaign.modifiers import speed
from engine.campaign.orders.commanders import boon_in_words
from engine.campaign.orders.legality import (
    allowance,
    check_order,
    cost,
    cp_left,
    doer_of,
    refreshed,
    salvaged,
)
from engine.campaign.orders.planning import GiveOrder, UseAbilities, repeated
from engine.core.actor import Actor
from engine.core.record import Record, replace
from engine.core.refusal import Illegal, Refusal
from engine.core.values import Id
from engine.model.campaign.order import AbilityUse, Action, AttackAction, Order
from engine.model.game import World


class MoveOption(Record):
    to: Id
    order: Order
    """The order for this move, with the present actions that stay legal, and Attack if needed."""
    drops: tuple[str, ...]
    """The present actions that the move would drop."""


class ActionOption(Record):
    action: Action
    label: str
    cost: int
    effect: str
    order: Order
    """The present order, with this action added."""


class OrderedAction(Record):
    label: str
    cost: int
    without: Order
    """The present order without this action, and without its move if the move needed the action."""


class AbilityOption(Record):
    champion: Id
    ability: Id
    label: str
    cost: int
    effect: str
    in_use: bool
    uses: tuple[AbilityUse, ...]
    """The commander's abilities, with this one added or, if it is in use, withdrawn."""
    why_not: str | None = None


class Unavailable(Record):
    label: str
    code: str
    detail: str
    rule: str | None = None


class OrderOptions(Record):
    cp: int
    """The unit's CP, including any that a commander adds."""
    cp_left: int
    speed: int
    moves: list[MoveOption]
    hold: Order
    """The present order, with no move."""
    repeat: Order | None = None
    """Last cycle's order, as far as it is still legal."""
    ordered: list[OrderedAction]
    actions: list[ActionOption]
    abilities: list[AbilityOption]
    unavailable: list[Unavailable]


def order_options(
    world: World, actor: Actor, cycle: int, id: Id, to: Id | None = None
) -> OrderOptions:
    """A unit's options, in the `world` that its faction knows.

    With `to`, the only move offered is to that province, as a march if it is far. Raises `Illegal`
    if there is no way there.
    """
    theatre = Theatre(world)
    must_know_province(theatre, to)
    GiveOrder(cycle=cycle, unit=id, order=Order()).vet(world, actor)
    saved = theatre.plans(theatre.faction(id)).orders.get(id) or Order()
    order = refreshed(theatre, saved)
    actions, unavailable = _actions(theatre, id, order)
    return OrderOptions(
        cp=allowance(theatre, id),
        cp_left=cp_left(theatre, id, order),
        speed=speed(theatre, id),
        moves=[_march(theatre, id, order, to)] if to else list(_moves(theatre, id, order)),
        hold=_redirected(theatre, id, order, ()),
        repeat=repeated(theatre, id),
        ordered=list(_ordered(theatre, id, order)),
        actions=actions,
        abilities=list(_abilities(world, actor, id)),
        unavailable=unavailable,
    )


def _redirected(theatre: Theatre, id: Id, order: Order, move: Path, onward: Path = ()) -> Order:
    """The order with another move. Its Attack is dropped or added to suit the enemies there."""
    enemies = theatre.enemies_in(move[-1] if move else theatre.where(id), theatre.faction(id))
    actions = [
        it
        for it in order.actions
        if not isinstance(it, AttackAction) or (enemies and it.target in (None, *enemies))
    ]
    if move and enemies and not any(isinstance(it, AttackAction) for it in actions):
        actions.insert(0, AttackAction())
    return salvaged(theatre, id, Order(move=move, onward=onward, actions=tuple(actions)))


def _move_option(
    theatre: Theatre, id: Id, order: Order, move: Path, onward: Path = ()
) -> MoveOption:
    new, doer = _redirected(theatre, id, order, move, onward), doer_of(theatre, id, order)
    drops = (ACTIONS[it.type].label(doer, it) for it in order.actions if it not in new.actions)
    return MoveOption(to=(*move, *onward)[-1], order=new, drops=tuple(drops))


def _moves(theatre: Theatre, id: Id, order: Order) -> Iterator[MoveOption]:
    limit = 0 if theatre.in_contact(id) else speed(theatre, id)
    for path in cheapest_paths(theatre, id, limit).values():
        with suppress(Illegal):
            yield _move_option(theatre, id, order, path)


def _march(theatre: Theatre, id: Id, order: Order, to: Id) -> MoveOption:
    if near := next((it for it in _moves(theatre, id, order) if it.to == to), None):
        return near
    if not (path := cheapest_paths(theatre, id).get(to)):
        raise Illegal("no_way", f"No open way leads to {theatre.place(to)}.", "C4")
    # Where not even one step can be taken, trying that step gives the reason.
    leg = next_leg(theatre, id, path) or path[:1]
    return _move_option(theatre, id, order, leg, path[len(leg) :])


def _ordered(theatre: Theatre, id: Id, order: Order) -> Iterator[OrderedAction]:
    for index, action in enumerate(order.actions):
        rest = order.actions[:index] + order.actions[index + 1 :]
        try:
            without = salvaged(theatre, id, replace(order, actions=rest))
        except Illegal:
            without = salvaged(theatre, id, Order(actions=rest))
        label = ACTIONS[action.type].label(doer_of(theatre, id, order), action)
        yield OrderedAction(label=label, cost=cost(theatre, id, action), without=without)


def _actions(
    theatre: Theatre, id: Id, order: Order
) -> tuple[list[ActionOption], list[Unavailable]]:
    offered, unavailable = [], []
    doer = doer_of(theatre, id, order)
    for rule in ACTIONS.values() if doer.where in theatre.provinces else ():
        legal, refusals = [], []
        for action in rule.candidates(doer):
            longer = _with_action(order, action)
            try:
                check_order(theatre, id, longer)
            except Illegal as refusal:
                refusals.append(refusal)
                continue
            label, effect = rule.label(doer, action), rule.effect(doer, action)
            price = cost(theatre, id, action)
            legal.append(
                ActionOption(action=action, label=label, cost=price, effect=effect, order=longer)
            )
        offered += legal
        if refusals and not legal:
            why = refusals[0]
            unavailable.append(
                Unavailable(label=rule.name, code=why.code, detail=why.detail, rule=why.rule)
            )
    return offered, unavailable


def _with_action(order: Order, action: Action) -> Order:
    """Add an action. An Attack with a target replaces an Attack without one."""
    if isinstance(action, AttackAction) and action.target and AttackAction() in order.actions:
        actions = (action if old == AttackAction() else old for old in order.actions)
        return replace(order, actions=tuple(actions))
    return replace(order, actions=(*order.actions, action))


def _abilities(world: World, actor: Actor, unit: Id) -> Iterator[AbilityOption]:
    theatre = Theatre(world)
    faction, cycle = theatre.faction(unit), theatre.campaign.cycle
    for id, champion in sorted(theatre.champions.items()):
        if not champion.commander or champion.faction != faction or not actor.commands(faction, id):
            continue
        present = theatre.plans(faction).abilities.get(id, ())
        for key, ability in champion.commander.abilities.items():
            use = AbilityUse(ability=key, unit=unit)
            uses = tuple(it for it in present if it != use) if use in present else (*present, use)
            try:
                UseAbilities(cycle=cycle, champion=id, uses=uses).vet(world, actor)
                why_not = None
            except Refusal as refusal:
                why_not = refusal.detail
            yield AbilityOption(
                champion=id,
                ability=key,
                label=f"{ability.name} ({champion.name})",
                cost=ability.cost,
                effect=boon_in_words(ability.effect),
                in_use=use in present,
                uses=uses,
                why_not=why_not,
            )
