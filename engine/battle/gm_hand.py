"""What the GM does to units and champions for reasons of the story (B9)."""

from dataclasses import replace
from typing import Annotated, Literal

import pydantic

from engine.battle.blows import wipe_out
from engine.battle.command import BattleCommand
from engine.battle.effects import exert, frighten, hearten, review_leadership
from engine.battle.field import Field, Fight
from engine.play import Event
from engine.refusal import Illegal
from engine.values import Count, HitPoints, Id


class HpSet(Event):
    type: Literal["hp_set"] = "hp_set"
    rule: str = "B9"
    unit: Id | None = None
    champion: Id | None = None
    was: int
    hp: int


def _check_hp(hp: int, max_hp: int) -> None:
    if hp > max_hp:
        raise Illegal("above_maximum", f"HP cannot pass the maximum of {max_hp}.", "B17")


class OnUnit(BattleCommand):
    rule = "B9"
    unit: Id

    def units_named(self) -> tuple[Id, ...]:
        return (self.unit,)

    def check(self, field: Field) -> None:
        field.on_field(self.unit)


class Affect(OnUnit):
    """The GM frightens, tires or heartens a unit."""

    type: Literal["affect"] = "affect"
    effect: Literal["fear", "exertion", "encouraged", "inspired"]
    rounds: Annotated[Count, pydantic.Field(ge=1)] = 1
    """How long it is Encouraged or Inspired."""

    def apply(self, fight: Fight) -> None:
        fight.end_take_backs()
        if self.effect == "fear":
            frighten(fight, self.unit)
        elif self.effect == "exertion":
            exert(fight, self.unit)
        else:
            hearten(fight, self.unit, self.effect, self.rounds)


class SetHp(OnUnit):
    """The GM heals or wounds a unit, with no morale check."""

    type: Literal["set_hp"] = "set_hp"
    hp: HitPoints

    def check(self, field: Field) -> None:
        _check_hp(self.hp, field.on_field(self.unit).unit.max_hp)

    def apply(self, fight: Fight) -> None:
        unit = fight[self.unit]
        fight.end_take_backs()
        fight.set_hp(unit.id, self.hp)
        text = f"The GM set the HP of {unit.name} to {self.hp}, from {unit.unit.hp}."
        fight.tell(HpSet(text=text, unit=unit.id, was=unit.unit.hp, hp=self.hp))
        if not self.hp:
            wipe_out(fight, unit.id)
        elif fight.is_diminished(unit.id):
            fight.put(unit.id, unit.fighter.gaining("diminished"))
        else:
            fight.put(unit.id, unit.fighter.losing("diminished"))


class SetChampionHp(BattleCommand):
    """The GM heals or wounds a champion. At 0 they are defeated, but still command."""

    rule = "B9"
    type: Literal["set_champion_hp"] = "set_champion_hp"
    champion: Id
    hp: HitPoints

    def champions_named(self) -> tuple[Id, ...]:
        return (self.champion,)

    def check(self, field: Field) -> None:
        _check_hp(self.hp, field.world.champions[self.champion].max_hp)

    def apply(self, fight: Fight) -> None:
        game, champion = fight.play.game, fight.world.champions[self.champion]
        champions = game.champions | {self.champion: replace(champion, hp=self.hp)}
        fight.play.game = replace(game, champions=champions)
        text = f"The GM set the HP of {champion.name} to {self.hp}, from {champion.hp}."
        fight.tell(HpSet(text=text, champion=self.champion, was=champion.hp, hp=self.hp))
        # A champion can command in several battles at once.
        for id, battle in sorted(game.battles.items()):
            if self.champion in battle.champions and not battle.result:
                theirs = Fight(fight.play, id)
                theirs.end_take_backs()
                review_leadership(theirs, battle.champions[self.champion].side)
