"""Choosing a character action by what its row in the table does, so that a GM's own work too."""

from engine.battle.combatant import Combatant
from engine.battle.context import Field
from engine.battle.rounds.champions import Act
from engine.computer.battle.appraisal import punch, worth, worth_of_hp
from engine.core.dice import parse
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.battle.board import distance
from engine.model.battle.state import OPPONENT
from engine.model.units.character_actions import CharacterAction
from engine.model.units.conditions import FEAR

PER_POINT = 0.06
"""What +1 for a round is worth, as a share of a unit's attack."""
FRIGHT = 0.3
"""The same for making an enemy Unsettled or Winded. More fear is worth double."""
FORCED_CHECK = 0.3
"""The share of a Diminished unit that is lost with each further morale check."""
FADING = 0.7
"""Later rounds are worth less, as the unit may be out of the fight by then."""


def character_action(field: Field, champion: Id) -> Act | None:
    post, units = field.battle.champions[champion], field.battle.units
    if post.acted or post.commanded or any(units[id].spent for id in field.led_by(champion)):
        return None
    weigher = _Weigher(field, champion)
    gains = [(weigher.gain(it), it) for acts in Act.candidates(field, champion) for it in acts]
    for gain, act in sorted(gains, key=lambda it: -it[0]):
        if gain <= 0:
            break
        try:
            act.check(field)
        except Illegal:
            continue
        return act
    return None


class _Weigher:
    def __init__(self, field: Field, champion: Id) -> None:
        self.field, self.side = field, field.battle.champions[champion].side
        self.enemies = [field.battle.units[id].at for id in field.fielded(OPPONENT[self.side])]

    def gain(self, act: Act) -> float:
        field = self.field
        action = field.rules.actions[act.action]
        if not act.unit:
            targets = field.led_by(act.champion)
        elif action.target == "engaged_enemies":
            targets = list(field.battle.units[act.unit].engaged)
        else:
            targets = [act.unit]
        units = (field[id] for id in targets)
        return sum(self._good(action, it) * (1 if it.side == self.side else -1) for it in units)

    def _good(self, action: CharacterAction, unit: Combatant) -> float:
        """How much better off the unit would be."""
        good = 0.0
        if action.healing:
            missing = unit.unit.max_hp - unit.unit.hp
            good += min(missing, parse(action.healing).average) * worth_of_hp(unit)
        if action.damage:
            good -= min(unit.unit.hp, parse(action.damage).average) * worth_of_hp(unit)
            good -= FORCED_CHECK * worth(unit) * unit.has("diminished")
        if action.effect in ("fear", "exertion"):
            worse = 2 if action.effect == "fear" and unit.fighter.rung(FEAR) else 1
            good -= 0 if unit.has("broken") else FRIGHT * worse * punch(unit.stats)
        elif action.effect and not unit.has("inspired") and self._is_near_the_fight(unit):
            points = unit.rules.conditions[action.effect].attack
            rounds = 1 + FADING * (parse(action.rounds).average - 1)
            good += PER_POINT * points * rounds * punch(unit.stats)
        return good

    def _is_near_the_fight(self, unit: Combatant) -> bool:
        stats, at = unit.stats, unit.at
        within = stats.speed + 1 + 2 * (stats.range_increment or 0)
        return any(distance(at, it) <= within for it in self.enemies)
