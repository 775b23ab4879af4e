"""Regrouping, prisoners and closing the battle (B17)."""

from typing import Annotated, Literal

import pydantic

from engine.battle.base import BattleCommand, champions_played
from engine.battle.combat.morale import Check
from engine.battle.context import Field, Fight
from engine.core.actor import Actor
from engine.core.record import replace
from engine.core.refusal import Illegal, NotYours
from engine.core.values import Id
from engine.model.battle.features import SideName
from engine.model.battle.state import OPPONENT, Fighter, Status
from engine.model.play import Event

TO_REFORM = -5
FALLEN: tuple[Status, ...] = ("destroyed", "shattered")
SURVIVING: tuple[Status, ...] = ("fielded", "reserve", "retreated", "fled", "survived", "released")


class Settled(Event):
    type: Literal["released", "not_released", "hunted", "casualties"]
    rule: str = "B17"
    unit: Id


class Closed(Event):
    type: Literal["battle_closed"] = "battle_closed"
    rule: str = "B17"
    dice_key: str


def _regrouping(field: Field) -> SideName | None:
    """The victor, unless its regrouping was played out at a real table."""
    result = field.battle.result
    return result.victor if result and result.ending != "entered" else None


def take_stock(fight: Fight) -> None:
    victor = _regrouping(fight)
    for id, muster in sorted(fight.battle.roster.items()):
        if muster.status in FALLEN:
            _count_fallen(fight, id)
        elif muster.status in SURVIVING and muster.side == victor and fight.is_diminished(id):
            _recover(fight, id)
    at_ease = {id: Fighter(at=it.at, facing=it.facing) for id, it in fight.battle.units.items()}
    fight.update(replace(fight.battle, units=at_ease, deploying=None, preparing=()))


def _regroup_check(fight: Fight, id: Id, **modifiers: int) -> Check:
    modifiers = {"base": fight.stats(id).morale, **modifiers}
    return Check(fight.roll(id, "regroup"), modifiers, fight.rules.morale_dc)


def _count_fallen(fight: Fight, id: Id) -> None:
    fight.set_hp(id, 0)
    if fight.battle.roster[id].side != _regrouping(fight):
        return
    check = _regroup_check(fight, id, fallen=TO_REFORM)
    if check.passed:
        fight.set_hp(id, 1)
        fight.set_status(id, "reformed")
    outcome = "reformed, with 1 HP" if check.passed else "could not be reformed"
    fight.tell(check.event(id, "regroup", "B17", f"{fight.name(id)} {outcome}."))


def _recover(fight: Fight, id: Id) -> None:
    unit, check = fight.world.units[id], _regroup_check(fight, id)
    regained = min(fight.stats(id).veterancy, unit.max_hp - unit.hp) if check.passed else 0
    fight.set_hp(id, unit.hp + regained)
    outcome = f"regrouped, regaining {regained} HP" if check.passed else "failed to regroup"
    fight.tell_of(id, check.event(id, "regroup", "B17", f"{unit.name} {outcome}."))


def _check_prisoner(field: Field, id: Id) -> None:
    if field.battle.roster[id].status != "prisoner":
        raise Illegal("not_a_prisoner", f"{field.name(id)}: not held prisoner.", "B17")


class CountAsCasualties(BattleCommand):
    """The GM rules that a trapped unit's survivors were not taken alive."""

    rule = "B10"
    stages = ("fighting", "aftermath")
    type: Literal["count_as_casualties"] = "count_as_casualties"
    unit: Id

    def units_named(self) -> tuple[Id, ...]:
        return (self.unit,)

    def check(self, field: Field) -> None:
        _check_prisoner(field, self.unit)

    def apply(self, fight: Fight) -> None:
        fight.set_status(self.unit, "destroyed")
        text = f"No prisoners were taken from {fight.name(self.unit)}."
        fight.tell(Settled(type="casualties", text=text, rule="B10", unit=self.unit))
        _count_fallen(fight, self.unit)


def _release(fight: Fight, id: Id) -> None:
    fight.set_hp(id, 1)
    fight.set_status(id, "released")
    fight.tell(Settled(type="released", text=f"{fight.name(id)} went free, with 1 HP.", unit=id))


class Release(BattleCommand):
    """The captors let a prisoner go, on whatever terms they have agreed."""

    rule = "B17"
    stages = ("aftermath",)
    type: Literal["release"] = "release"
    unit: Id

    def units_named(self) -> tuple[Id, ...]:
        return (self.unit,)

    def authorize(self, field: Field, actor: Actor) -> None:
        if not champions_played(field, actor, OPPONENT[field.battle.roster[self.unit].side]):
            raise NotYours("not_the_captor", "Only its captors, or the GM, can release it.", "B17")

    def check(self, field: Field) -> None:
        _check_prisoner(field, self.unit)

    def apply(self, fight: Fight) -> None:
        _release(fight, self.unit)


class CloseBattle(BattleCommand):
    """The GM settles the prisoners and closes the battle, which reveals its dice key."""

    rule = "B17"
    stages = ("aftermath",)
    type: Literal["close"] = "close"
    release: Annotated[tuple[Id, ...], pydantic.Field(max_length=1000)] = ()
    """Prisoners parleyed for or rescued. All others are destroyed."""
    hunt: Annotated[tuple[Id, ...], pydantic.Field(max_length=1000)] = ()
    """Survivors of the losing side that are hunted down."""

    def units_named(self) -> tuple[Id, ...]:
        return (*self.release, *self.hunt)

    def check(self, field: Field) -> None:
        for id in self.release:
            _check_prisoner(field, id)
        victor = field.battle.victor
        for id in self.hunt:
            muster = field.battle.roster[id]
            if victor in (None, muster.side) or muster.status not in SURVIVING:
                detail = f"{field.name(id)}: not among the survivors of a losing side."
                raise Illegal("not_a_survivor", detail, "B17")

    def apply(self, fight: Fight) -> None:
        for id, muster in sorted(fight.battle.roster.items()):
            name = fight.name(id)
            if id in self.release:
                _release(fight, id)
            elif id in self.hunt:
                fight.set_hp(id, 0)
                fight.set_status(id, "hunted")
                fight.tell(Settled(type="hunted", text=f"The victors hunted down {name}.", unit=id))
            elif muster.status == "prisoner":
                fight.set_hp(id, 0)
                text = f"{name} never came back from captivity."
                fight.tell(Settled(type="not_released", text=text, unit=id))
        key = fight.play.dice.key(fight.dice_scope).hex()
        fight.play.forget_rolls(fight.dice_scope)
        roster = {
            id: replace(muster, final=replace(fight.world.units[id], campaign=None))
            for id, muster in fight.battle.roster.items()
        }
        fight.update(
            replace(
                fight.battle,
                stage="closed",
                roster=roster,
                units={},
                structures={},
                traps={},
                dice_key=key,
            )
        )
        fight.tell(Closed(text="The battle is closed, and its dice key is revealed.", dice_key=key))
