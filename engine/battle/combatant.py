"""A unit on the field, with its sheet, its conditions and its surroundings brought together."""

from typing import Literal, NamedTuple, Self

from engine.core.record import replace
from engine.core.values import Id, Modifiers
from engine.model.battle.board import Square, distance, in_line
from engine.model.battle.features import SideName, Structure
from engine.model.battle.state import Fighter, Muster
from engine.model.house_rules import BattleRules
from engine.model.units.conditions import HEART, Bonuses, Condition
from engine.model.units.roster import BattleStats, Quality, Unit

Stat = Literal["attack", "defense", "morale", "damage", "speed"]

ENGAGED_SHOOTER = {"attack": -10, "morale": -5}  # B13
CREW = {"attack": -5, "defense": -5}  # B14


def battle_stats(unit: Unit, muster: Muster) -> BattleStats:
    stats = muster.stats or unit.battle
    assert stats, "only units with battle stats are mustered"
    return stats


class Combatant(NamedTuple):
    """How a unit stands at one moment. Odds ask "what if" by changing a copy."""

    id: Id
    unit: Unit
    fighter: Fighter
    muster: Muster
    rules: BattleRules
    bonuses: Bonuses | None
    """Its champion's (B15)."""
    structure: Structure | None
    """The one that it occupies."""

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def stats(self) -> BattleStats:
        return battle_stats(self.unit, self.muster)

    @property
    def side(self) -> SideName:
        return self.muster.side

    @property
    def at(self) -> Square:
        return self.fighter.at

    @property
    def melees(self) -> bool:
        """Whether it has a melee attack at all."""
        return self.stats.type not in ("ranged", "artillery")

    @property
    def shoots(self) -> bool:
        """Whether its attack would be a shot just now. A hybrid's is, until it is engaged."""
        return not self.melees or (self.stats.type == "hybrid" and not self.fighter.engaged)

    @property
    def is_artillery(self) -> bool:
        return self.stats.type == "artillery"

    @property
    def is_sheltered(self) -> bool:
        """In a protective structure, where it is neither targeted nor engaged (B14)."""
        return bool(self.structure and self.structure.protective)

    @property
    def equipment(self) -> Structure | None:
        return self.structure if self.structure and self.structure.speed else None

    @property
    def damage(self) -> str:
        stats = self.stats
        return stats.damage if self.shoots else stats.melee_damage or stats.damage

    @property
    def speed(self) -> int:
        """Nothing slows it to a standstill."""
        return max(min(1, self.stats.speed), min(20, sum(self.modifiers("speed").values())))

    def can(self, *qualities: Quality) -> bool:
        return any(quality in self.stats.qualities for quality in qualities)

    def has(self, condition: Condition) -> bool:
        return condition in self.fighter.conditions

    def faces(self, other: "Combatant") -> bool:
        return in_line(self.at, self.fighter.facing, other.at)

    def distance_to(self, other: "Combatant") -> int:
        return distance(self.at, other.at)

    def modifiers(self, stat: Stat) -> Modifiers:
        """Damage has no base here, since that is rolled."""
        stats = self.stats
        parts: Modifiers = {} if stat == "damage" else {"base": getattr(stats, stat)}
        if stat == "attack" and stats.melee_attack is not None and not self.shoots:
            parts["base"] = stats.melee_attack
        sources: dict[str, object] = {**self.muster.modifiers, "champion": self.bonuses}
        for condition in self.fighter.conditions:
            if not (condition in HEART and self.has("broken")):  # B10
                sources[condition] = self.rules.conditions.get(condition)
        if self.structure:
            sources["structure"] = self.structure.modifiers
        parts.update(
            (source, amount) for source, it in sources.items() if (amount := getattr(it, stat, 0))
        )
        if self.equipment and stat in CREW:
            parts["crew"] = CREW[stat]
        if self.fighter.engaged and not self.melees and stat in ENGAGED_SHOOTER:
            parts["engaged"] = ENGAGED_SHOOTER[stat]
        return parts

    def engaging(self, enemy: Id) -> Self:
        engaged = tuple(sorted({*self.fighter.engaged, enemy}))
        return self._replace(fighter=replace(self.fighter, engaged=engaged))

    def gaining(self, condition: Condition) -> Self:
        return self._replace(fighter=self.fighter.gaining(condition))

    def hurt(self, damage: int) -> Self:
        """After the damage, and Diminished if that leaves half its HP or less (B9)."""
        after = self._replace(unit=replace(self.unit, hp=max(0, self.unit.hp - damage)))
        return after.gaining("diminished") if after.unit.at_half_or_less else after
