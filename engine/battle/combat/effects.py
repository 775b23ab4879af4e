"""Gaining and losing conditions (B9), and resting (B11)."""

from collections.abc import Iterator
from typing import Literal, Self

from engine.battle.base import Manoeuvre, check_action
from engine.battle.combatant import Combatant
from engine.battle.context import Field, Fight
from engine.battle.previews import Prospect
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed, titled
from engine.model.battle.features import SideName
from engine.model.battle.state import Fighter, Moment
from engine.model.play import Event
from engine.model.units.character_actions import Influence
from engine.model.units.conditions import EXERTION, EXPIRES_INTO, FEAR, HEART, Condition


class ConditionChanged(Event):
    type: Literal["condition_gained", "condition_expired"]
    rule: str = "B9"
    unit: Id
    condition: Condition
    until: Moment | None = None


class Rested(Event):
    type: Literal["rested"] = "rested"
    rule: str = "B11"
    unit: Id


class Leaderless(Event):
    type: Literal["leaderless"] = "leaderless"
    rule: str = "B9"
    side: SideName


def gain(fight: Fight, id: Id, condition: Condition, until: Moment | None = None) -> None:
    fight.put(id, fight[id].fighter.gaining(condition, until))
    text = f"{fight.name(id)} became {titled(condition)}."
    fight.tell(
        ConditionChanged(
            type="condition_gained", text=text, unit=id, condition=condition, until=until
        )
    )


def next_exertion(fighter: Fighter) -> Literal["winded", "debilitated"]:
    return "debilitated" if fighter.rung(EXERTION) else "winded"


def exert(fight: Fight, id: Id) -> None:
    gain(fight, id, next_exertion(fight[id].fighter))


def frighten(fight: Fight, id: Id) -> None:
    fighter = fight[id].fighter
    match fighter.rung(FEAR):
        case None:
            gain(fight, id, "unsettled")
        case "unsettled":
            gain(fight, id, "wavering", fight.rounds_from_now(1))
        case "wavering":
            gain(fight, id, "terrorized", fight.rounds_from_now(1))
        case _:
            until = fighter.expires.get("terrorized")
            gain(fight, id, "terrorized", until and replace(until, round=until.round + 1))


def influence(fight: Fight, id: Id, effect: Influence, rounds: int) -> None:
    """`rounds` is for Encouraged and Inspired, which never cut short what the unit already has."""
    fighter, until = fight[id].fighter, fight.rounds_from_now(rounds)
    if effect == "fear":
        frighten(fight, id)
    elif effect == "exertion":
        exert(fight, id)
    elif fighter.rung(HEART) != effect:
        if "inspired" not in fighter.conditions:
            gain(fight, id, effect, until)
    elif present := fighter.expires.get(effect):
        order = fight.battle.order
        later = max(present, until, key=lambda it: (it.round, order.index(it.champion)))
        if later == until:
            gain(fight, id, effect, until)
    elif effect == "inspired" and fight.is_joined(id):  # It may outlast the champion's stay.
        gain(fight, id, effect, until)


def heal(fight: Fight, id: Id, hp: int) -> None:
    if hp:
        unit = fight.world.units[id]
        fight.set_hp(id, min(unit.max_hp, unit.hp + hp))
        review_diminished(fight, id)


def review_diminished(fight: Fight, id: Id) -> None:
    fighter = fight[id].fighter
    fight.put(
        id,
        fighter.gaining("diminished") if fight.is_diminished(id) else fighter.losing("diminished"),
    )


def set_champion_hp(fight: Fight, id: Id, hp: int) -> None:
    game = fight.play.game
    fight.play.game = replace(
        game, champions=game.champions | {id: replace(game.champions[id], hp=hp)}
    )
    # A champion can command in several battles at once.
    for key, battle in sorted(game.battles.items()):
        if id in battle.champions and not battle.result:
            theirs = Fight(fight.play, key)
            theirs.end_take_backs()
            review_leadership(theirs, battle.champions[id].side)


def expire(fight: Fight) -> None:
    """End the conditions that last until the turn now starting (B4)."""
    now = fight.rounds_from_now(0)
    for id in sorted(id for id, fighter in fight.battle.units.items() if fighter.expires):
        for condition, until in sorted(fight[id].fighter.expires.items()):
            if until != now:
                continue
            if condition == "inspired" and fight.is_joined(id):  # B15
                fight.put(id, fight[id].fighter.gaining(condition))
                continue
            fighter = fight[id].fighter.losing(condition)
            text = f"{titled(condition)} ended for {fight.name(id)}"
            if milder := EXPIRES_INTO.get(condition):
                fighter, text = fighter.gaining(milder), f"{text}, leaving {titled(milder)}"
            fight.put(id, fighter)
            fight.tell(
                ConditionChanged(
                    type="condition_expired", text=f"{text}.", unit=id, condition=condition
                )
            )


def review_leadership(fight: Fight, side: SideName) -> None:
    """When an army's champions are all defeated, all its units are Diminished for the battle."""
    posts = fight.battle.champions
    champions = [fight.world.champions[id] for id in posts if posts[id].side == side]
    hit_points = [champion.hp for champion in champions if not champion.stand_in]
    if not hit_points or any(hit_points) or fight.battle.sides[side].leaderless:
        return
    fight.put_side(side, replace(fight.battle.sides[side], leaderless=True))
    for id in fight.fielded(side):
        fight.put(id, fight[id].fighter.gaining("diminished"))
    text = f"With every champion of {fight.side_name(side)} defeated, the army is Diminished."
    fight.tell(Leaderless(text=text, side=side))


class Rest(Manoeuvre):
    """Spend the unit's action to shed its fear and one step of exertion."""

    rule = "B11"
    type: Literal["rest"] = "rest"

    @classmethod
    def check_able(cls, field: Field, unit: Combatant) -> None:
        super().check_able(field, unit)
        check_action(unit)
        if unit.fighter.engaged:
            raise Illegal("engaged", "A unit cannot rest while it is engaged.", "B11")

    @classmethod
    def candidates(cls, field: Field, unit: Combatant) -> Iterator[tuple[Self, Prospect]]:
        yield cls(unit=unit.id), Prospect()

    def apply(self, fight: Fight) -> None:
        unit = fight[self.unit]
        fighter = unit.fighter.spending("action").losing(*FEAR, *EXERTION)
        shed = [titled(held) for held in unit.fighter.conditions if held not in fighter.conditions]
        text = f"{unit.name} rested" + (f", shaking off {listed(shed)}" if shed else "")
        if unit.has("debilitated"):
            fighter, text = fighter.gaining("winded"), f"{text}, but stayed Winded"
        fight.put(unit.id, fighter)
        fight.tell(Rested(text=f"{text}.", unit=unit.id))


class Brace(Manoeuvre):
    """Spend the action for +2 defense for a round, and advantage against cavalry and chargers."""

    rule = "B13"
    type: Literal["brace"] = "brace"

    @classmethod
    def suits(cls, field: Field, unit: Combatant) -> bool:
        return unit.can("brace")

    @classmethod
    def check_able(cls, field: Field, unit: Combatant) -> None:
        super().check_able(field, unit)
        check_action(unit)
        if not unit.can("brace"):
            raise Illegal("cannot_brace", "The unit does not have that quality.", "B13")
        if unit.fighter.engaged:
            raise Illegal("engaged", "A unit cannot brace while it is engaged.", "B13")

    @classmethod
    def candidates(cls, field: Field, unit: Combatant) -> Iterator[tuple[Self, Prospect]]:
        yield cls(unit=unit.id), Prospect()

    def apply(self, fight: Fight) -> None:
        fight.put(self.unit, fight[self.unit].fighter.spending("action"))
        gain(fight, self.unit, "braced", fight.rounds_from_now(1))
