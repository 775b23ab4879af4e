"""One attack roll and its damage (B6), whether an attack, a retaliation or a parting attack."""

from dataclasses import replace
from typing import Literal, NamedTuple

from engine.battle.combatant import Combatant
from engine.battle.field import Fight
from engine.battle.prospect import Outcome
from engine.dice import parse
from engine.play import Event
from engine.values import Id, Modifiers

Kind = Literal["attack", "retaliation", "parting"]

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
    natural: int
    modifiers: Modifiers
    total: int
    defense: int
    defense_modifiers: Modifiers
    outcome: Outcome
    rolled: int
    """The damage before the multiplier."""
    damage: int


class Destroyed(Event):
    type: Literal["destroyed"] = "destroyed"
    rule: str = "B6"
    unit: Id


class Blow(NamedTuple):
    """An attack about to be rolled."""

    bonus: int
    defense: int
    damage: str

    @classmethod
    def between(cls, attacker: Combatant, target: Combatant) -> "Blow":
        bonus = sum(aim(attacker, target).values())
        return cls(bonus, sum(target.modifiers("defense").values()), attacker.stats.damage)

    def outcome(self, natural: int) -> Outcome:
        margin = natural + self.bonus - self.defense
        if natural == 20:
            return "natural_critical"
        if margin >= 10:
            return "critical"
        if margin >= 0:
            return "hit"
        return "glancing" if margin >= -10 else "miss"


def aim(attacker: Combatant, target: Combatant) -> Modifiers:
    modifiers = attacker.modifiers("attack")
    increment = attacker.stats.range_increment
    if increment and (beyond_first := (attacker.distance_to(target) - 1) // increment):
        modifiers["range"] = PER_INCREMENT * beyond_first
    return modifiers


def damage_of(outcome: Outcome, rolled: int) -> int:
    return rolled * _HALVES[outcome] // 2


def strike(fight: Fight, attacker: Combatant, target: Combatant, kind: Kind) -> int:
    """Roll a blow and tell of it. The caller deals the damage, since some blows land together."""
    blow = Blow.between(attacker, target)
    natural = fight.roll(attacker.id, kind)
    rolled = fight.roll(attacker.id, f"{kind}-damage", blow.damage)
    outcome = blow.outcome(natural)
    damage = damage_of(outcome, rolled)
    verb = _VERB[kind] if attacker.melees else "shot at"
    fight.tell(
        Attacked(
            text=f"{attacker.name} {verb} {target.name}: {_RESULT[outcome].format(damage)}",
            rule=_RULE[kind],
            kind=kind,
            attacker=attacker.id,
            target=target.id,
            natural=natural,
            modifiers=aim(attacker, target),
            total=natural + blow.bonus,
            defense=blow.defense,
            defense_modifiers=target.modifiers("defense"),
            outcome=outcome,
            rolled=rolled,
            damage=damage,
        )
    )
    return damage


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
    ranked = sorted(enemies, key=lambda it: (not it.melees, -parse(it.stats.damage).average, it.id))
    return tuple(enemy.id for enemy in ranked[:FREE_OF_AT_MOST])


def parting_attackers(enemies: list[Combatant], free_of: tuple[Id, ...]) -> list[Combatant]:
    return [enemy for enemy in enemies if enemy.melees and enemy.id not in free_of]


def parting_attacks(fight: Fight, id: Id, attackers: list[Combatant]) -> int:
    """They are simultaneous: all meet the same defense, and the damage is totalled (B8)."""
    target = fight[id]
    return sum(strike(fight, attacker, target, "parting") for attacker in attackers)
