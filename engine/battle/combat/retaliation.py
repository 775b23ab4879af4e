"""Retaliation (B7), and the standing orders that a unit follows outside its own turn."""

from typing import Literal

from engine.battle.base import UnitCommand
from engine.battle.combat.attack_roll import Blow, Manner, strike
from engine.battle.combat.morale import suffer
from engine.battle.combatant import Combatant
from engine.battle.context import Fight
from engine.core.record import replace
from engine.core.values import Flag, Id
from engine.model.play import Event


def retaliates(target: Combatant, attacker: Combatant, round: int) -> bool:
    return (
        target.melees
        and target.faces(attacker)
        and target.muster.retaliates
        and target.fighter.retaliated_in != round
        and not target.has("broken")
    )


def _manner(target: Combatant, attacker: Combatant) -> Manner:
    """A braced unit has advantage against cavalry and chargers (B13)."""
    rushed = attacker.stats.type == "cavalry" or attacker.has("charged")
    return Manner(braced=rushed and target.has("braced"))


def retaliation_blow(target: Combatant, attacker: Combatant) -> Blow:
    return Blow.between(target, attacker, _manner(target, attacker))


def retaliate(fight: Fight, target_id: Id, attacker_id: Id) -> None:
    if target_id not in fight or attacker_id not in fight[target_id].fighter.engaged:
        return
    target, attacker, round = fight[target_id], fight[attacker_id], fight.battle.round
    if retaliates(target, attacker, round):
        fight.put(target_id, replace(target.fighter, retaliated_in=round))
        blow = strike(fight, target, attacker, "retaliation", _manner(target, attacker))
        suffer(fight, attacker_id, blow.damage)


class OrdersChanged(Event):
    type: Literal["standing_orders"] = "standing_orders"
    rule: str = "B7"
    unit: Id
    retaliates: bool
    pursues: bool


class StandingOrders(UnitCommand):
    """Say whether a unit retaliates (B7) and whether it pursues (B10). Give it at any time."""

    rule = "B7"
    stages = ("setup", "fighting")
    type: Literal["standing_orders"] = "standing_orders"
    retaliates: Flag | None = None
    pursues: Flag | None = None

    def apply(self, fight: Fight) -> None:
        muster = fight.battle.roster[self.unit]
        strikes = muster.retaliates if self.retaliates is None else self.retaliates
        pursues = muster.pursues if self.pursues is None else self.pursues
        fight.put_muster(self.unit, replace(muster, retaliates=strikes, pursues=pursues))
        text = (
            f"{fight.name(self.unit)} will {'' if strikes else 'not '}retaliate, "
            f"and will {'' if pursues else 'not '}pursue."
        )
        event = OrdersChanged(text=text, unit=self.unit, retaliates=strikes, pursues=pursues)
        fight.tell_side(muster.side, event)
