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
    acting_unit,
    allowance,
    check_order,
    cost,
    cp_left,
    legal_part,
    refreshed,
)
from engine.campaign.orders.planning import GiveOrder, UseAbilities, repeated
from engine.core.actor import Actor
from engine.core.record import Record, replace
from engine.core.refusal import Illegal, Refusal, objection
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
    world: World, actor: Actor, cycle: int, unit: Id, to: Id | None = None
) -> OrderOptions:
    """A unit's options, in the `world` that its faction knows.

    With `to`, the only move offered is to that province, as a march if it is far. Raises `Illegal`
    if there is no way there.
    """
    theatre = Theatre(world)
    must_know_province(theatre, to)
    GiveOrder(cycle=cycle, unit=unit, order=Order()).vet(world, actor)
    saved = theatre.plans(theatre.faction(unit)).orders.get(unit) or Order()
    order = refreshed(theatre, saved)
    actions, unavailable = _actions(theatre, unit, order)
    return OrderOptions(
        cp=allowance(theatre, unit),
        cp_left=cp_left(theatre, unit, order),
        speed=speed(theatre, unit),
        moves=[_march(theatre, unit, order, to)] if to else list(_moves(theatre, unit, order)),
        hold=_redirected(theatre, unit, order, ()),
        repeat=repeated(theatre, unit),
        ordered=list(_ordered(theatre, unit, order)),
        actions=actions,
        abilities=list(_abilities(world, actor, unit)),
        unavailable=unavailable,
    )


def _redirected(theatre: Theatre, unit: Id, order: Order, move: Path, onward: Path = ()) -> Order:
    """The order with another move. Its Attack is dropped or added to suit the enemies there."""
    enemies = theatre.enemies_in(move[-1] if move else theatre.where(unit), theatre.faction(unit))
    actions = [
        action
        for action in order.actions
        if not isinstance(action, AttackAction) or (enemies and action.target in (None, *enemies))
    ]
    if move and enemies and not any(isinstance(action, AttackAction) for action in actions):
        actions.insert(0, AttackAction())
    return legal_part(theatre, unit, Order(move=move, onward=onward, actions=tuple(actions)))


def _move_option(
    theatre: Theatre, unit: Id, order: Order, move: Path, onward: Path = ()
) -> MoveOption:
    new, acting = _redirected(theatre, unit, order, move, onward), acting_unit(theatre, unit, order)
    dropped = (action for action in order.actions if action not in new.actions)
    drops = tuple(ACTIONS[action.type].label(acting, action) for action in dropped)
    return MoveOption(to=(*move, *onward)[-1], order=new, drops=drops)


def _moves(theatre: Theatre, unit: Id, order: Order) -> Iterator[MoveOption]:
    limit = 0 if theatre.in_contact(unit) else speed(theatre, unit)
    for path in cheapest_paths(theatre, unit, limit).values():
        with suppress(Illegal):
            yield _move_option(theatre, unit, order, path)


def _march(theatre: Theatre, unit: Id, order: Order, to: Id) -> MoveOption:
    if near := next((option for option in _moves(theatre, unit, order) if option.to == to), None):
        return near
    if not (path := cheapest_paths(theatre, unit).get(to)):
        raise Illegal("no_way", f"No open way leads to {theatre.place(to)}.", "C4")
    # Where not even one step can be taken, trying that step gives the reason.
    leg = next_leg(theatre, unit, path) or path[:1]
    return _move_option(theatre, unit, order, leg, path[len(leg) :])


def _ordered(theatre: Theatre, unit: Id, order: Order) -> Iterator[OrderedAction]:
    for index, action in enumerate(order.actions):
        rest = order.actions[:index] + order.actions[index + 1 :]
        try:
            without = legal_part(theatre, unit, replace(order, actions=rest))
        except Illegal:
            without = legal_part(theatre, unit, Order(actions=rest))
        label = ACTIONS[action.type].label(acting_unit(theatre, unit, order), action)
        yield OrderedAction(label=label, cost=cost(theatre, unit, action), without=without)


def _actions(
    theatre: Theatre, unit: Id, order: Order
) -> tuple[list[ActionOption], list[Unavailable]]:
    offered, unavailable = [], []
    acting = acting_unit(theatre, unit, order)
    for rule in ACTIONS.values() if acting.where in theatre.provinces else ():
        legal, refusals = [], []
        for action in rule.candidates(acting):
            longer = _with_action(order, action)
            if refusal := objection(check_order, theatre, unit, longer):
                refusals.append(refusal)
                continue
            label, effect = rule.label(acting, action), rule.effect(acting, action)
            price = cost(theatre, unit, action)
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
    for champion_id, champion in sorted(theatre.champions.items()):
        played = champion.faction == faction and actor.commands(faction, champion_id)
        if not champion.commander or not played:
            continue
        present = theatre.plans(faction).abilities.get(champion_id, ())
        for key, ability in champion.commander.abilities.items():
            use = AbilityUse(ability=key, unit=unit)
            others = tuple(other for other in present if other != use)
            uses = others if use in present else (*present, use)
            try:
                UseAbilities(cycle=cycle, champion=champion_id, uses=uses).vet(world, actor)
                why_not = None
            except Refusal as refusal:
                why_not = refusal.detail
            yield AbilityOption(
                champion=champion_id,
                ability=key,
                label=f"{ability.name} ({champion.name})",
                cost=ability.cost,
                effect=boon_in_words(ability.effect),
                in_use=use in present,
                uses=uses,
                why_not=why_not,
            )
