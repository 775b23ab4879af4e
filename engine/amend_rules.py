"""The GM changes the house rules of a running game."""

from typing import Literal, Self

import json_merge_patch

from engine.actor import Actor
from engine.campaign.decrees import take_effect
from engine.campaign.sheets import Formation
from engine.game import World
from engine.house_rules import HouseRules
from engine.patch import diff, in_words
from engine.play import Command, Event, Play
from engine.record import Json, dump, load_or_refuse, replace
from engine.refusal import Illegal


class RulesChanged(Event):
    type: Literal["rules_changed"] = "rules_changed"


class AmendRules(Command):
    heavy = True
    patch: Json

    def _amended(self, rules: HouseRules) -> HouseRules:
        return load_or_refuse(HouseRules, json_merge_patch.merge(dump(rules), self.patch), "rules")

    def vet(self, world: World, actor: Actor) -> Self:
        rules = self._amended(world.rules)
        actor.must_be_gm()
        on_boards = {
            it for battle in world.battles.values() for it in "".join(battle.board.terrain)
        }
        on_map = {province.terrain for province in world.provinces.values()}
        for unit in world.units.values():
            if isinstance(unit.campaign, Formation):
                on_map.update(*(trait.terrain for trait in unit.campaign.traits))
        if lost := (on_boards - rules.battle.terrain.keys()) | (
            on_map - rules.campaign.cover.keys()
        ):
            raise Illegal("terrain_in_use", f"The terrain {min(lost)!r} is in use.")
        allowed = {
            it
            for battle in world.battles.values()
            for side in battle.sides.values()
            for it in side.preparation
        }
        if lost := allowed - rules.battle.structures.keys() - rules.battle.traps.keys():
            raise Illegal("feature_in_use", f"A side has an allowance of {min(lost)!r}.")
        return self

    def apply(self, play: Play) -> None:
        before, rules = play.game.rules, self._amended(play.game.rules)
        if changes := diff(before, rules):
            play.game = replace(play.game, rules=rules)
            text = f"The GM changed the house rules: {in_words(dump(before), changes)}."
            play.tell(RulesChanged(text=text), play.game.audiences)
            if play.game.campaign:
                take_effect(play)
