"""One attack roll and its damage (B6), whether an attack, a retaliation or a parting attack."""

from typing import Literal, NamedTuple

from engine.battle.combatant import Combatant
from engine.battle.context import Fight
from engine.battle.previews import Outcome
from engine.core.dice import natural_roll, parse
from engine.core.record import replace
from engine.core.values import Edge, Id, Modifiers
from engine.model.battle.board import Square, distance
from engine.model.play import Event

Kind = Literal["attack", "retaliation", "parting"]
Style = Literal["plain", "artillery", "siege", "improvised"]

CHARGE = 2  # B13
FREE_OF_AT_MOST = 2  # B8
PER_INCREMENT = -2  # B13
_DAMAGE_IN_HALVES: dict[Outcome, int] = {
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
    """The modifiers that are already included in `rolled`."""
    damage: int


class Destroyed(Event):
    type: Literal["destroyed"] = "destroyed"
    rule: str = "B6"
    unit: Id


class Manner(NamedTuple):
    """The circumstances that give an attack advantage or disadvantage (B13)."""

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
    """The figures of an attack before it is rolled. Rolls and odds are both worked out from it."""

    bonus: int
    defense: int
    damage: str
    plus: int = 0
    edge: Edge | None = None
    style: Style = "plain"

    @classmethod
    def between(cls, attacker: Combatant, target: Combatant, manner: Manner = PLAIN) -> "Blow":
        return cls(
            bonus=sum(attack_modifiers(attacker, target.at, manner).values()),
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
        """The damage rolled plus its modifiers, before the outcome multiplies it."""
        return max(0, rolled + self.plus)

    def dealt(self, outcome: Outcome, boosted: int) -> int:
        return boosted * _DAMAGE_IN_HALVES[outcome] // (4 if self.style == "improvised" else 2)


def attack_modifiers(attacker: Combatant, square: Square, manner: Manner = PLAIN) -> Modifiers:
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
    """Roll and tell of an attack. The caller deals the damage, as some attacks land together."""
    blow = Blow.between(attacker, target, manner)
    natural = natural_roll(lambda: fight.roll(attacker.id, kind), blow.edge)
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
        modifiers=attack_modifiers(attacker, target.at, manner),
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


def deal(fight: Fight, unit_id: Id, damage: int) -> None:
    """Take damage from a unit's HP, with no morale check."""
    if not damage:
        return
    unit = fight[unit_id].hurt(damage)
    fight.play.put_unit(unit_id, unit.unit)
    fight.put(unit_id, unit.fighter)
    fight.update(replace(fight.battle, last_damage_in=fight.battle.round))
    if not unit.unit.hp:
        wipe_out(fight, unit_id)


def wipe_out(fight: Fight, unit_id: Id) -> None:
    fight.leave(unit_id, "destroyed")
    fight.tell(Destroyed(text=f"{fight.name(unit_id)} fell, wiped out.", unit=unit_id))


def most_dangerous(enemies: list[Combatant]) -> tuple[Id, ...]:
    """The two enemies best avoided: those that can melee, by highest average damage (B10)."""
    ranked = sorted((not enemy.melees, -parse(enemy.damage).average, enemy.id) for enemy in enemies)
    return tuple(enemy_id for _, _, enemy_id in ranked[:FREE_OF_AT_MOST])


def parting_attackers(enemies: list[Combatant], free_of: tuple[Id, ...]) -> list[Combatant]:
    return [enemy for enemy in enemies if enemy.melees and enemy.id not in free_of]


def parting_attacks(fight: Fight, unit_id: Id, attackers: list[Combatant]) -> int:
    """Roll parting attacks and return their total damage. All meet the same defense (B8)."""
    target = fight[unit_id]
    return sum(strike(fight, attacker, target, "parting").damage for attacker in attackers)
