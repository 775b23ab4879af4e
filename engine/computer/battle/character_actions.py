"""Choosing a character action by its effects, so that the GM's own actions are used too."""

from engine.battle.combatant import Combatant
from engine.battle.context import Field
from engine.battle.rounds.champions import Act, units_have_acted
from engine.computer.battle.evaluation import hp_value, unit_value, usual_damage
from engine.core.dice import parse
from engine.core.refusal import objection
from engine.core.values import Id
from engine.model.battle.board import distance
from engine.model.battle.state import OPPONENT
from engine.model.units.character_actions import CharacterAction
from engine.model.units.conditions import FEAR

PER_POINT = 0.06
"""The value of +1 for a round, as a share of the unit's usual damage."""
FEAR_OR_EXERTION = 0.3
"""The value of Unsettled or Winded, as a share of usual damage. More fear counts double."""
FORCED_CHECK = 0.3
"""The share of a Diminished unit's value that is lost with each further morale check."""
FADING = 0.7
"""Later rounds are worth less, as the unit may be out of the fight by then."""


def character_action(field: Field, champion: Id) -> Act | None:
    """The legal action that gains most, if any gains at all."""
    if field.battle.champions[champion].acted or units_have_acted(field, champion):
        return None
    scorer = _ActionScorer(field, champion)
    gains = {act: scorer.gain(act) for acts in Act.candidates(field, champion) for act in acts}
    for act in sorted((act for act in gains if gains[act] > 0), key=lambda act: -gains[act]):
        if not objection(act.check, field):
            return act
    return None


class _ActionScorer:
    def __init__(self, field: Field, champion: Id) -> None:
        self.field, self.side = field, field.battle.champions[champion].side
        units = field.battle.units
        self.enemies = [units[enemy].at for enemy in field.fielded(OPPONENT[self.side])]

    def gain(self, act: Act) -> float:
        field, action = self.field, self.field.rules.actions[act.action]
        return sum(
            self._benefit(action, unit) * (1 if unit.side == self.side else -1)
            for unit in map(field.__getitem__, act.targets(field))
        )

    def _benefit(self, action: CharacterAction, unit: Combatant) -> float:
        """How much better off the unit would be."""
        benefit = 0.0
        if action.healing:
            missing = unit.unit.max_hp - unit.unit.hp
            benefit += min(missing, parse(action.healing).average) * hp_value(unit)
        if action.damage:
            benefit -= min(unit.unit.hp, parse(action.damage).average) * hp_value(unit)
            benefit -= FORCED_CHECK * unit_value(unit) * unit.has("diminished")
        if action.effect in ("fear", "exertion"):
            worse = 2 if action.effect == "fear" and unit.fighter.rung(FEAR) else 1
            if not unit.has("broken"):
                benefit -= FEAR_OR_EXERTION * worse * usual_damage(unit.stats)
        elif action.effect and not unit.has("inspired") and self._is_near_the_fight(unit):
            points = unit.rules.conditions[action.effect].attack
            rounds = 1 + FADING * (parse(action.rounds).average - 1)
            benefit += PER_POINT * points * rounds * usual_damage(unit.stats)
        return benefit

    def _is_near_the_fight(self, unit: Combatant) -> bool:
        stats, at = unit.stats, unit.at
        within = stats.speed + 1 + 2 * (stats.range_increment or 0)
        return any(distance(at, enemy) <= within for enemy in self.enemies)
