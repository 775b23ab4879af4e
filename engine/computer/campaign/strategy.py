"""Where a unit should stand when the cycle ends, and what it should do there."""

from collections.abc import Iterator
from contextlib import suppress

from engine.campaign.context import Theatre
from engine.campaign.map.paths import cheapest_paths
from engine.campaign.modifiers import cover, speed
from engine.campaign.orders.legality import legal_part
from engine.computer.campaign.situation import Situation
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.campaign.order import Action, AttackAction, Order, ReconAction, SimpleAction

ODDS_TO_ATTACK = 1.2
"""The ratio of friendly to enemy strength that a unit needs to attack."""
ODDS_TO_STAND = 0.7
"""The ratio that a unit needs to fight on its own land, or where it has met the enemy already."""
ODDS_TO_SPARE = 2.5
"""Beyond this ratio, more units would only suffer from crowding (C7)."""


def best_order(situation: Situation, unit_id: Id, others: list[Id]) -> Order:
    """The unit's best order. An attack may count on `others`, which have no orders yet."""
    theatre = situation.theatre
    moves = _moves(theatre, unit_id)
    support = {province: 0.0 for province in moves if situation.enemies.get(province)}
    for other in others if support else ():
        if not _is_worn_out(theatre, other):
            for province in support.keys() & _moves(theatre, other):
                support[province] += situation.strength(theatre.units[other])
    goal = max(moves, key=lambda to: _score(situation, unit_id, to, support.get(to, 0)))
    actions = tuple(_wanted_actions(situation, unit_id, goal))
    return legal_part(theatre, unit_id, Order(move=moves[goal].move, actions=actions))


def _moves(theatre: Theatre, unit_id: Id) -> dict[Id, Order]:
    """The unit's legal moves, by destination. Staying put comes first, and so wins a tie."""
    moves = {theatre.where(unit_id): Order()}
    for goal, path in cheapest_paths(theatre, unit_id, speed(theatre, unit_id)).items():
        with suppress(Illegal):
            moves[goal] = legal_part(theatre, unit_id, Order(move=path, actions=(AttackAction(),)))
    return moves


def _is_worn_out(theatre: Theatre, unit_id: Id) -> bool:
    unit = theatre.units[unit_id]
    return unit.hp * 3 <= unit.max_hp


def _score(situation: Situation, unit_id: Id, goal: Id, support: float) -> float:
    """How good it is for the unit to end the cycle in `goal`. Taking a plain province scores 3."""
    theatre = situation.theatre
    score = 0.05 * cover(theatre, situation.faction, goal)
    if not situation.supply.reaches(goal) and not theatre[unit_id].supply_waived:
        score -= 3 + 4 * situation.steps_to_supply.get(goal, 0)
    if _is_worn_out(theatre, unit_id):
        danger = 10 * bool(situation.enemies.get(goal)) + 3 * bool(situation.threat(goal))
        return score - danger + situation.holds(goal)
    score -= 0.3 * situation.steps_to_front.get(goal, 0)
    if situation.enemies.get(goal):
        return score + _fighting_score(situation, unit_id, goal, support)
    return score + _holding_score(situation, unit_id, goal)


def _fighting_score(situation: Situation, unit_id: Id, goal: Id, support: float) -> float:
    theatre = situation.theatre
    enemy, sent = situation.enemies[goal], situation.friends[goal]
    stands = situation.holds(goal) or goal == theatre.where(unit_id)
    needed = enemy * (ODDS_TO_STAND if stands else ODDS_TO_ATTACK)
    if sent + situation.strength(theatre.units[unit_id]) + support < needed:
        return -10
    if sent >= enemy * ODDS_TO_SPARE:
        return 0
    counted_on = 0 < sent < needed
    return 3 + situation.value(goal) + 8 * counted_on + 3 * situation.restores_supply(goal)


def _holding_score(situation: Situation, unit_id: Id, goal: Id) -> float:
    threat, sent = situation.threat(goal), situation.friends[goal]
    if situation.holds(goal):
        return 1.5 * situation.value(goal) if sent < threat * ODDS_TO_STAND else 0
    exposed = sent + situation.strength(situation.theatre.units[unit_id]) < threat * ODDS_TO_STAND
    if sent or not situation.can_take(goal):
        return -3 * exposed
    return 2 + situation.value(goal) + 3 * situation.restores_supply(goal) - 4 * exposed


def _wanted_actions(situation: Situation, unit_id: Id, goal: Id) -> Iterator[Action]:
    """Actions, the most wanted first. The unit takes those that are legal and affordable."""
    theatre = situation.theatre
    unit, formation = theatre.units[unit_id], theatre[unit_id]
    stays = goal == theatre.where(unit_id)
    if enemies := theatre.enemies_in(goal, situation.faction):
        yield AttackAction(target=min(enemies, key=lambda enemy: theatre.units[enemy].hp))
    if formation.shaken:
        yield SimpleAction(type="rally")
    if situation.enemies.get(goal) or situation.threat(goal):
        if not (stays and formation.stance == "entrenched"):
            yield SimpleAction(type="entrench")
            if not (stays and formation.cp >= theatre.rules.costs["entrench"]):
                yield SimpleAction(type="dig_in")
    elif unit.hp < unit.max_hp and situation.supply.reaches(goal):
        yield SimpleAction(type="recover")
    unseen = [
        beside
        for beside in theatre.provinces[goal].exits
        if situation.can_take(beside)
        and not (situation.sees(beside) or beside in situation.scouted or situation.friends[beside])
    ]
    if unseen:
        yield ReconAction(province=max(unseen, key=situation.value))
