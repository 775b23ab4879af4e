"""One attack roll and its damage (B6), whether an attack, a retaliation or a parting attack."""

from typing import Literal, NamedTuple

from engine.battle.combatant import Combatant
from engine.battle.context import Fight
from engine.battle.previews import Outcome
from engine.core.dice import parse
from engine.core.record import replace
from engine.core.values import Edge, Id, Modifiers
from engine.model.battle.board import Square, distance
from engine.model.play import Event

Kind = Literal["attack", "retaliation", "parting"]
Style = Literal["plain", "artillery", "siege", "improvised"]

CHARGE = 2  # B13
FREE_OF_AT_MOST = 2  # B8
PER_INCREMENT = -2  # B13
_HALVES: dict[Outcome, int] = {
    "natural_critical": 4,
    "critical": 3,
    "hit": 2,
    "glancing": 1,
    "miss": 0,
}
_VERB: dict[Kind, str] = {
    "attack": "attacked",
    "retaliation": "struck back at",
    "parting": "made a parting attack on",
}
_RESULT: dict[Outcome, str] = {
    "natural_critical": "a natural 20, for {} damage!",
    "critical": "a critical hit, for {} damage!",
    "hit": "a hit, for {} damage.",
    "glancing": "a glancing blow, for {} damage.",
    "miss": "a miss.",
}
_RULE: dict[Kind, str] = {"attack": "B6", "retaliation": "B7", "parting": "B8"}


class Attacked(Event):
    type: Literal["attack"] = "attack"
    rule: str
    kind: Kind
    attacker: Id
    target: Id
    edge: Edge | None = None
    natural: int
    modifiers: Modifiers
    total: int
    defense: int
    defense_modifiers: Modifiers
    outcome: Outcome
    rolled: int
    """The damage before the multiplier."""
    damage_modifiers: Modifiers | None = None
    """These are counted in `rolled`."""
    damage: int


class Destroyed(Event):
    type: Literal["destroyed"] = "destroyed"
    rule: str = "B6"
    unit: Id


class Manner(NamedTuple):
    """What sets an attack apart from a plain one (B13)."""

    charge: bool = False
    braced: bool = False
    hampered: bool = False

    @property
    def edge(self) -> Edge | None:
        """Advantage and disadvantage cancel."""
        if (self.charge or self.braced) == self.hampered:
            return None
        return "disadvantage" if self.hampered else "advantage"


PLAIN = Manner()


class Blow(NamedTuple):
    """An attack about to be rolled."""

    bonus: int
    defense: int
    damage: str
    plus: int = 0
    edge: Edge | None = None
    style: Style = "plain"

    @classmethod
    def between(cls, attacker: Combatant, target: Combatant, manner: Manner = PLAIN) -> "Blow":
        return cls(
            bonus=sum(aim_at(attacker, target.at, manner).values()),
            defense=sum(target.modifiers("defense").values()),
            damage=attacker.damage,
            plus=sum(attacker.modifiers("damage").values()),
            edge=manner.edge,
        )

    def chance_of(self, natural: int) -> float:
        ways = {None: 20, "advantage": 2 * natural - 1, "disadvantage": 41 - 2 * natural}
        return ways[self.edge] / 400

    def outcome(self, natural: int) -> Outcome:
        margin = natural + self.bonus - self.defense
        if natural == 20:
            return "natural_critical" if self.style in ("plain", "artillery") else "hit"
        if self.style != "plain":
            return "hit" if margin >= 0 else "miss"
        if margin >= 10:
            return "critical"
        if margin >= 0:
            return "hit"
        return "glancing" if margin >= -10 else "miss"

    def boosted(self, rolled: int) -> int:
        return max(0, rolled + self.plus)

    def dealt(self, outcome: Outcome, boosted: int) -> int:
        return boosted * _HALVES[outcome] // (4 if self.style == "improvised" else 2)


def aim_at(attacker: Combatant, square: Square, manner: Manner = PLAIN) -> Modifiers:
    modifiers = attacker.modifiers("attack")
    increment = attacker.stats.range_increment
    if increment and (beyond_first := (distance(attacker.at, square) - 1) // increment):
        modifiers["range"] = PER_INCREMENT * beyond_first
    if manner.charge:
        modifiers["charge"] = CHARGE
    return modifiers


def strike(
    fight: Fight, attacker: Combatant, target: Combatant, kind: Kind, manner: Manner = PLAIN
) -> Attacked:
    """Roll a blow and tell of it. The caller deals the damage, since some blows land together."""
    blow = Blow.between(attacker, target, manner)
    dice = [fight.roll(attacker.id, kind) for _ in range(2 if blow.edge else 1)]
    natural = min(dice) if blow.edge == "disadvantage" else max(dice)
    rolled = blow.boosted(fight.roll(attacker.id, f"{kind}-damage", blow.damage))
    outcome = blow.outcome(natural)
    damage = blow.dealt(outcome, rolled)
    verb = "shot at" if attacker.shoots else "charged" if manner.charge else _VERB[kind]
    event = Attacked(
        text=f"{attacker.name} {verb} {target.name}: {_RESULT[outcome].format(damage)}",
        rule=_RULE[kind],
        kind=kind,
        attacker=attacker.id,
        target=target.id,
        edge=blow.edge,
        natural=natural,
        modifiers=aim_at(attacker, target.at, manner),
        total=natural + blow.bonus,
        defense=blow.defense,
        defense_modifiers=target.modifiers("defense"),
        outcome=outcome,
        rolled=rolled,
        damage_modifiers=attacker.modifiers("damage") or None,
        damage=damage,
    )
    fight.tell(event)
    return event


def deal(fight: Fight, id: Id, damage: int) -> None:
    """Take damage from a unit's HP, with no morale check."""
    if not damage:
        return
    unit = fight[id].hurt(damage)
    fight.play.put_unit(id, unit.unit)
    fight.put(id, unit.fighter)
    fight.update(replace(fight.battle, last_damage_in=fight.battle.round))
    if not unit.unit.hp:
        wipe_out(fight, id)


def wipe_out(fight: Fight, id: Id) -> None:
    fight.leave(id, "destroyed")
    fight.tell(Destroyed(text=f"{fight.name(id)} fell, wiped out.", unit=id))


def most_dangerous(enemies: list[Combatant]) -> tuple[Id, ...]:
    """The two to get clear of: those with a melee attack and the highest average damage (B10)."""
    ranked = sorted(enemies, key=lambda it: (not it.melees, -parse(it.damage).average, it.id))
    return tuple(enemy.id for enemy in ranked[:FREE_OF_AT_MOST])


def parting_attackers(enemies: list[Combatant], free_of: tuple[Id, ...]) -> list[Combatant]:
    return [enemy for enemy in enemies if enemy.melees and enemy.id not in free_of]


def parting_attacks(fight: Fight, id: Id, attackers: list[Combatant]) -> int:
    """They are simultaneous: all meet the same defense, and the damage is totalled (B8)."""
    target = fight[id]
    return sum(strike(fight, attacker, target, "parting").damage for attacker in attackers)
