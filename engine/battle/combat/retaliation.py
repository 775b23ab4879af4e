"""Striking back (B7), and the standing orders that a unit follows off its turn."""

from typing import Literal

from engine.battle.base import UnitCommand
from engine.battle.combat.attack_roll import Manner, strike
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


def answer_to(target: Combatant, attacker: Combatant) -> Manner:
    """A braced unit has advantage against cavalry and chargers (B13)."""
    rushed = attacker.stats.type == "cavalry" or attacker.has("charged")
    return Manner(braced=rushed and target.has("braced"))


def retaliate(fight: Fight, id: Id, attacker: Id) -> None:
    round = fight.battle.round
    if id not in fight or attacker not in fight[id].fighter.engaged:
        return
    if retaliates(fight[id], fight[attacker], round):
        fight.put(id, replace(fight[id].fighter, retaliated_in=round))
        manner = answer_to(fight[id], fight[attacker])
        suffer(
            fight, attacker, strike(fight, fight[id], fight[attacker], "retaliation", manner).damage
        )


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
