"""Choosing the best attack that a unit can make from any of some squares."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.battle.combat.attack import Assault, Attack, reach
from engine.battle.combat.attack_roll import Blow, Manner
from engine.battle.combat.odds import expected_damage
from engine.battle.combat.retaliation import retaliates, retaliation_blow
from engine.battle.combat.siege import Bombard, Breach, bombard_blow, breach_blow, strays
from engine.battle.combatant import Combatant
from engine.computer.battle.appraisal import appraise, worth, worth_of_hp
from engine.computer.battle.outlook import Outlook
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.model.battle.board import STEPS, Facing, Square, bearing

INITIATIVE = 1.0
"""Any attack is worth this much more than standing by, or even fights would never start."""
SILENCING = 2.0
"""For engaging a shooter, which spoils its next shot."""
GANGING_UP = 0.5
DARING = 0.7
"""Harm taken counts for less than harm done, since holding back has its price too."""
BREACH = 20.0
"""What it is worth to bring down the wall that is in the way."""
OTHER_WALL = 0.4
NEXT_TURN = 0.4
"""Artillery that moves into line has to wait for its shot."""


class Strike(NamedTuple):
    score: float
    origin: Square
    facing: Facing
    command: Attack | Bombard | Breach


class Strikes:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.field, self.unit = outlook, outlook.field, outlook.unit

    def best(self, standings: dict[Square, float]) -> Strike | None:
        """Each square's standing is added to the score of an attack from it."""
        hopes = sorted(self._hopes(standings), key=lambda it: -it.score)
        if not hopes or not self._is_able(Assault):
            return None
        best: Strike | None = None
        # Vetting costs the most, so it stops at the first hope that a vetted strike has met.
        for hope in hopes:
            if best and best.score >= hope.score:
                break
            gain = self._gain(hope)
            if gain is not None and (not best or standings[hope.origin] + gain > best.score):
                best = hope._replace(score=standings[hope.origin] + gain)
        return best

    def _is_able(self, kind: type[Assault]) -> bool:
        try:
            kind.check_able(self.field, self.unit)
        except Illegal:
            return False
        return True

    def _hopes(self, standings: dict[Square, float]) -> Iterator[Strike]:
        """Attacks that may be legal, each scored as if nothing hindered or answered it."""
        unit, far = self.unit, reach(self.unit)
        (x, y), within = unit.at, far + (unit.speed if len(standings) > 1 else 0)
        for id, at in () if unit.is_artillery else self.outlook.enemies.items():
            if abs(at[0] - x) + abs(at[1] - y) > within:
                continue
            origins = _in_line(standings, at, far)
            if origins and not (target := self.field[id]).is_sheltered:
                beside = self._point_blank(at)
                manner = Manner(charge=any(map(self._may_charge, origins)))
                gain = self._gain_on(beside, target, manner)[0]
                for origin in origins:
                    charge = self._may_charge(origin) or None
                    attack = Attack(unit=unit.id, target=id, charge=charge)
                    yield Strike(standings[origin] + gain, origin, bearing(origin, at), attack)
        if Bombard.suits(self.field, unit) and self._is_able(Bombard):
            yield from self._hopes_on_squares(Bombard, standings, far)
        elif Breach.suits(self.field, unit) and self._is_able(Breach):
            yield from self._hopes_on_squares(Breach, standings, 1)

    def _hopes_on_squares(
        self, kind: type[Bombard] | type[Breach], standings: dict[Square, float], far: int
    ) -> Iterator[Strike]:
        marks = set(self.field.structure_at)
        if self.unit.is_artillery:
            marks.update(self.outlook.enemies.values())
        for at in sorted(marks):
            if origins := _in_line(standings, at, far):
                command = kind(unit=self.unit.id, at=at)
                if (gain := self._gain_at(self._point_blank(at), command)) > 0:
                    for origin in origins:
                        yield Strike(standings[origin] + gain, origin, bearing(origin, at), command)

    def _may_charge(self, origin: Square) -> bool:
        unit = self.unit
        moved = origin != unit.at or unit.fighter.advanced
        return moved and not unit.shoots and unit.can("charge")

    def _standing(self, at: Square, facing: Facing) -> Combatant:
        """The unit as it would stand there."""
        unit = self.unit
        if at == unit.at and facing == unit.fighter.facing:
            return unit
        if at == unit.at:
            return unit._replace(fighter=replace(unit.fighter, facing=facing))
        fighter = replace(unit.fighter, at=at, facing=facing, engaged=(), advanced=True)
        return unit._replace(fighter=fighter, structure=self.field.structure_on(at))

    def _point_blank(self, mark: Square) -> Combatant:
        """The unit at its best range, whether or not it could stand there."""
        return self.unit._replace(fighter=replace(self.unit.fighter, at=(mark[0] - 1, mark[1])))

    def _gain(self, hope: Strike) -> float | None:
        """What the attack would really be worth, if it is legal."""
        command, unit = hope.command, self._standing(hope.origin, hope.facing)
        if "facing" in unit.fighter.spent and hope.facing != self.unit.fighter.facing:
            return None
        try:
            command.check_details(self.field, unit)
        except Illegal:
            return None
        if isinstance(command, Attack):
            return self.exchange(unit, self.field[command.target], command.manner(unit))
        gain = self._gain_at(unit, command)
        if isinstance(command, Bombard):
            gain -= self._friendly_fire(unit, command.at)
        if gain <= 0:
            return None
        return gain * NEXT_TURN if unit.is_artillery and unit.at != self.unit.at else gain

    def exchange(self, unit: Combatant, target: Combatant, manner: Manner) -> float:
        """What an attack is worth, less the retaliation that it may draw."""
        gain, out = self._gain_on(unit, target, manner)
        if not unit.shoots and retaliates(target, unit, self.field.battle.round):
            exposed = unit.gaining("charged") if manner.charge else unit
            target = target.engaging(unit.id)
            answer = retaliation_blow(target, exposed)
            gain -= (1 - out) * expected_damage(answer) * worth_of_hp(unit) * DARING
        return gain

    def _gain_on(self, unit: Combatant, target: Combatant, manner: Manner) -> tuple[float, float]:
        gain, out = appraise(target, Blow.between(unit, target, manner))
        if not target.has("broken"):
            if not unit.shoots and not target.melees and not target.fighter.engaged:
                gain += SILENCING
            gain += GANGING_UP * any(it != unit.id for it in target.fighter.engaged)
        return INITIATIVE + gain, out

    def _gain_at(self, unit: Combatant, command: Bombard | Breach) -> float:
        field, at = self.field, command.at
        structure, holder = field.structure_on(at), field.holder(at)
        if holder == unit.side:
            return 0
        if not holder and not (structure and structure.is_wall and self.outlook.obstacle):
            return 0
        blow, _ = bombard_blow(unit, at) if isinstance(command, Bombard) else breach_blow(unit, at)
        inside = [field[id] for id in field.occupants.get(at, ())]
        if not structure:
            return INITIATIVE + appraise(inside[0], blow)[0]
        share = min(1, expected_damage(blow) / structure.hp)
        if inside:
            return INITIATIVE + share * sum(map(worth, inside))
        if at == self.outlook.obstacle:
            return INITIATIVE + share * BREACH
        far_off = isinstance(command, Bombard) and structure.side != unit.side
        return share * BREACH * OTHER_WALL if far_off else 0

    def _friendly_fire(self, unit: Combatant, at: Square) -> float:
        blow, _ = bombard_blow(unit, at)
        hit = ((self.field[id], it) for id, it in strays(self.field, unit, at, blow).items())
        at_risk = sum(chance * worth_of_hp(it) for it, chance in hit if it.side == unit.side)
        return at_risk * expected_damage(blow)


def _in_line(squares: dict[Square, float], mark: Square, far: int) -> list[Square]:
    x, y = mark
    if far == 1:
        return [it for dx, dy in STEPS.values() if (it := (x + dx, y + dy)) in squares]
    return [
        it
        for it in squares
        if (it[0] == x) != (it[1] == y) and abs(it[0] - x) + abs(it[1] - y) <= far
    ]
