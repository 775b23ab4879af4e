"""One unit's part in a turn. Each command spends something, so the part always ends."""

from itertools import combinations

from engine.battle.base import Manoeuvre
from engine.battle.combat.attack import SPLIT, Attack, Engage
from engine.battle.combat.attack_roll import parting_attackers
from engine.battle.combat.effects import Brace, Rest
from engine.battle.combat.siege import Bombard, Breach
from engine.battle.combatant import Combatant
from engine.battle.context import CREW_TYPES, Field
from engine.battle.movement.moves import Disengage, Drive, Face, Move, Step
from engine.battle.pathfinding import Path
from engine.computer.battle.outlook import Outlook
from engine.computer.battle.strikes import Strike, Strikes
from engine.computer.battle.walk_graph import destinations
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.battle.board import Square, bearing, distance
from engine.model.units.conditions import EXERTION, FEAR

Order = Move | Face | Engage | Attack | Bombard | Breach | Disengage | Step | Drive | Brace | Rest

INERTIA = 0.01
"""A unit stays where it is unless it gains by moving."""


def next_order(field: Field, id: Id) -> Order | None:
    """What the unit does next, or nothing if it is done."""
    fighter = field.battle.units[id]
    if "action" in fighter.spent and not fighter.may_step:
        return None
    outlook = Outlook(field, field[id])
    if fighter.may_step:
        return _wheel_away(outlook)
    if order := _work_equipment(outlook) or _get_clear(outlook):
        return order
    unit, strikes = outlook.unit, Strikes(outlook)
    paths = _paths(outlook)
    standings = outlook.standings([unit.at, *paths]) if paths else {unit.at: 0.0}
    standings[unit.at] += INERTIA
    strike, to = strikes.best(standings), max(standings, key=standings.__getitem__)
    # A shooter may do better to keep its distance. Others would only be struck first.
    if strike and (unit.melees or strike.score >= standings[to]):
        to = strike.origin
        if to == unit.at:
            return _split(strikes, strike, standings[to]) or _deliver(unit, strike)
    elif boarding := _equipment_to_board(outlook, paths):
        to = boarding
    return _stand_by(outlook) if to == unit.at else Move(unit=id, to=to, path=paths[to])


def _allowed(field: Field, order: Manoeuvre) -> bool:
    try:
        order.check(field)
    except Illegal:
        return False
    return True


def _paths(outlook: Outlook) -> dict[Square, Path]:
    """Where it is willing to walk. It turns only after any move, so a turn settles it."""
    field, unit = outlook.field, outlook.unit
    if unit.fighter.spent or parting_attackers(field.engagers(unit.id), ()):
        return {}
    if unit.equipment and unit.equipment.ram and outlook.obstacle and not outlook.restless:
        return {}  # The crew waits for room at the wall.
    return destinations(field, Move.walker(unit))


def _deliver(unit: Combatant, strike: Strike) -> Order:
    if strike.facing == unit.fighter.facing:
        return strike.command
    return Face(unit=unit.id, facing=strike.facing)


def _split(strikes: Strikes, single: Strike, standing: float) -> Order | None:
    """An attack on two neighbours, or the engagement that it needs, if that beats `single`."""
    field, unit = strikes.field, strikes.unit
    if not unit.can(*SPLIT) or unit.shoots or unit.is_sheltered:
        return None
    beside = (id for id, at in strikes.outlook.enemies.items() if distance(unit.at, at) == 1)
    best, most = None, single.score - standing
    for one, other in combinations(sorted(id for id in beside if not field[id].is_sheltered), 2):
        attack = Attack(unit=unit.id, target=one, also=other)
        gain = sum(strikes.exchange(unit, field[id], attack.manner(unit)) for id in (one, other))
        if gain > most:
            best, most = attack, gain
    if not best:
        return None
    free = [id for id in best.targets if id not in unit.fighter.engaged]
    return Engage(unit=unit.id, target=free[0]) if free else best


def _get_clear(outlook: Outlook) -> Disengage | None:
    """A shooter that is caught in melee slips away."""
    field, unit = outlook.field, outlook.unit
    if unit.melees or not unit.fighter.engaged:
        return None
    if not (paths := destinations(field, Disengage.walker(unit))):
        return None
    standings = outlook.standings(list(paths))
    to = max(standings, key=standings.__getitem__)
    order = Disengage(unit=unit.id, to=to, path=paths[to])
    return order if _allowed(field, order) else None


def _wheel_away(outlook: Outlook) -> Step | None:
    """Cavalry leaves an enemy that friends hold, to be free to strike a flank again."""
    field, unit = outlook.field, outlook.unit
    enemies = field.engagers(unit.id)
    if not enemies or any(len(enemy.fighter.engaged) == 1 for enemy in enemies):
        return None
    steps = {it.to: it for it, _ in Step.offers(field, unit)[0]}
    standings = outlook.standings(list(steps))
    return steps[max(standings, key=standings.__getitem__)] if steps else None


def _work_equipment(outlook: Outlook) -> Order | None:
    """A crew brings its ram or tower up to the wall, and sets the ram to work."""
    field, unit = outlook.field, outlook.unit
    if not unit.equipment or unit.fighter.engaged:
        return None
    if not (mark := outlook.obstacle or _stronghold(outlook)):
        return None
    if distance(unit.at, mark) == 1:
        strike = Strikes(outlook).best({unit.at: 0})
        return _deliver(unit, strike) if strike else None
    paths, steps = destinations(field, Drive.walker(unit)), outlook.chart.steps
    to = min((unit.at, *paths), key=steps)
    return None if to == unit.at else Drive(unit=unit.id, to=to, path=paths[to])


def _stronghold(outlook: Outlook) -> Square | None:
    """Where the way ends, for a ram, if the enemy there is in shelter."""
    unit, ram = outlook.unit, outlook.unit.equipment and outlook.unit.equipment.ram
    *_, end = unit.at, *outlook.chart.way_from(unit.at)
    structure = outlook.field.structure_on(end)
    return end if ram and end != unit.at and structure and structure.protective else None


def _equipment_to_board(outlook: Outlook, paths: dict[Square, Path]) -> Square | None:
    field, unit = outlook.field, outlook.unit
    if unit.equipment or not unit.melees or unit.stats.type not in CREW_TYPES or unit.can("siege"):
        return None
    idle = [it.at for it in field.battle.structures.values() if it.ram and it.at in paths]
    return min(idle) if idle and outlook.obstacle else None


def _stand_by(outlook: Outlook) -> Order | None:
    """With no attack to make, it faces the danger and then braces or rests."""
    field, unit = outlook.field, outlook.unit
    threatened = unit.melees and outlook.is_threatened(unit.at)
    if threatened and "facing" not in unit.fighter.spent:
        nearest = min(outlook.enemies.values(), key=lambda it: (distance(unit.at, it), it))
        if (facing := bearing(unit.at, nearest)) != unit.fighter.facing:
            return Face(unit=unit.id, facing=facing)
    if unit.fighter.rung(FEAR) or unit.fighter.rung(EXERTION):
        order: Rest | Brace = Rest(unit=unit.id)
    elif threatened and unit.can("brace"):
        order = Brace(unit=unit.id)
    else:
        return None
    return order if _allowed(field, order) else None
