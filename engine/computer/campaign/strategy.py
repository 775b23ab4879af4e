"""Where a unit should stand when the cycle ends, and what it should do there."""

from collections.abc import Iterator
from contextlib import suppress

from engine.campaign.context import Theatre
from engine.campaign.map.paths import cheapest_paths
from engine.campaign.modifiers import cover, speed
from engine.campaign.orders.legality import salvaged
from engine.computer.campaign.outlook import Outlook
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.campaign.order import Action, AttackAction, Order, ReconAction, SimpleAction

ODDS_TO_ATTACK = 1.2
ODDS_TO_STAND = 0.7
"""On its own land, or where it is in contact already."""
ODDS_TO_SPARE = 2.5
"""More units than this would only be crowded (C7)."""


def best_order(outlook: Outlook, id: Id, others: list[Id]) -> Order:
    """`others` have no orders yet, so an attack may count on those of them that can join it."""
    theatre = outlook.theatre
    moves = _moves(theatre, id)
    help = dict.fromkeys((it for it in moves if outlook.enemies.get(it)), 0.0)
    for other in others if help else ():
        if not _spent(theatre, other):
            for province in help.keys() & _moves(theatre, other):
                help[province] += outlook.might(theatre.units[other])
    goal = max(moves, key=lambda it: _merit(outlook, id, it, help.get(it, 0)))
    actions = tuple(_wishes(outlook, id, goal))
    return salvaged(theatre, id, Order(move=moves[goal].move, actions=actions))


def _moves(theatre: Theatre, id: Id) -> dict[Id, Order]:
    """By where they end. Staying put comes first, and so wins a tie."""
    moves = {theatre.where(id): Order()}
    for goal, path in cheapest_paths(theatre, id, speed(theatre, id)).items():
        with suppress(Illegal):
            moves[goal] = salvaged(theatre, id, Order(move=path, actions=(AttackAction(),)))
    return moves


def _spent(theatre: Theatre, id: Id) -> bool:
    unit = theatre.units[id]
    return unit.hp * 3 <= unit.max_hp


def _merit(outlook: Outlook, id: Id, goal: Id, help: float) -> float:
    """In points, of which taking a plain province earns 3."""
    theatre = outlook.theatre
    merit = 0.05 * cover(theatre, outlook.faction, goal)
    if not outlook.supply.reaches(goal) and not theatre[id].supply_waived:
        merit -= 3 + 4 * outlook.steps_to_supply.get(goal, 0)
    if _spent(theatre, id):
        danger = 10 * bool(outlook.enemies.get(goal)) + 3 * bool(outlook.threat(goal))
        return merit - danger + outlook.holds(goal)
    merit -= 0.3 * outlook.steps_to_front.get(goal, 0)
    if outlook.enemies.get(goal):
        return merit + _for_fighting(outlook, id, goal, help)
    return merit + _for_standing(outlook, id, goal)


def _for_fighting(outlook: Outlook, id: Id, goal: Id, help: float) -> float:
    theatre = outlook.theatre
    enemy, sent = outlook.enemies[goal], outlook.friends[goal]
    stands = outlook.holds(goal) or goal == theatre.where(id)
    needed = enemy * (ODDS_TO_STAND if stands else ODDS_TO_ATTACK)
    if sent + outlook.might(theatre.units[id]) + help < needed:
        return -10
    if sent >= enemy * ODDS_TO_SPARE:
        return 0
    counted_on = 0 < sent < needed
    return 3 + outlook.worth(goal) + 8 * counted_on + 3 * outlook.mends_supply(goal)


def _for_standing(outlook: Outlook, id: Id, goal: Id) -> float:
    threat, sent = outlook.threat(goal), outlook.friends[goal]
    if outlook.holds(goal):
        return 1.5 * outlook.worth(goal) if sent < threat * ODDS_TO_STAND else 0
    exposed = sent + outlook.might(outlook.theatre.units[id]) < threat * ODDS_TO_STAND
    if sent or not outlook.can_take(goal):
        return -3 * exposed
    return 2 + outlook.worth(goal) + 3 * outlook.mends_supply(goal) - 4 * exposed


def _wishes(outlook: Outlook, id: Id, goal: Id) -> Iterator[Action]:
    """The most wanted first. The unit does those that are legal and that it can pay for."""
    theatre = outlook.theatre
    unit, formation, stays = theatre.units[id], theatre[id], goal == theatre.where(id)
    if enemies := theatre.enemies_in(goal, outlook.faction):
        yield AttackAction(target=min(enemies, key=lambda it: theatre.units[it].hp))
    if formation.shaken:
        yield SimpleAction(type="rally")
    if outlook.enemies.get(goal) or outlook.threat(goal):
        if not (stays and formation.stance == "entrenched"):
            yield SimpleAction(type="entrench")
            if not (stays and formation.cp >= theatre.rules.costs["entrench"]):
                yield SimpleAction(type="dig_in")
    elif unit.hp < unit.max_hp and outlook.supply.reaches(goal):
        yield SimpleAction(type="recover")
    unseen = [
        it
        for it in theatre.provinces[goal].exits
        if outlook.can_take(it)
        and not (outlook.sees(it) or it in outlook.scouted or outlook.friends[it])
    ]
    if unseen:
        yield ReconAction(province=max(unseen, key=outlook.worth))
