"""What an actor may do in a battle just now, and why not the rest."""

from collections.abc import Iterator
from typing import Literal

from engine.actor import Actor
from engine.battle.aftermath import CloseBattle, CountAsCasualties
from engine.battle.attack import Attack, Engage
from engine.battle.board import Square, distances
from engine.battle.command import champions_played, plays
from engine.battle.commands import AnyBattleCommand, field_of
from engine.battle.deployment import Deploy, FinishDeployment, Recall, deployment_ground
from engine.battle.effects import Rest
from engine.battle.ending import CallRout, DeclareCeasefire, OfferCeasefire, RefuseCeasefire
from engine.battle.field import Field
from engine.battle.movement import Disengage, Face, Move
from engine.battle.prospect import Prospect
from engine.battle.state import SIDES, SideName
from engine.battle.take_back import TakeBack
from engine.battle.turns import EndTurn, Reinforcement, free_zone_squares, toward_the_enemy
from engine.game import World
from engine.record import Record
from engine.refusal import Refusal, Unknown
from engine.values import Id

Ability = Literal["move", "face", "engage", "attack", "disengage", "rest", "retreat", "take_back"]
MANOEUVRES = (Move, Face, Engage, Attack, Disengage, Rest)


class Option(Prospect):
    command: AnyBattleCommand
    """Ready to post."""


class Hindrance(Record):
    """Why a unit cannot do something."""

    unit: Id
    ability: Ability
    code: str
    detail: str
    rule: str | None = None


class Options(Record):
    options: list[Option]
    """What moves the battle on. There are none unless it is the caller's move."""
    extras: list[Option]
    """What else the caller may do: take something back, talk of a ceasefire, call a rout."""
    unavailable: list[Hindrance]
    squares: list[Square]
    """The free squares on which the caller may now deploy a unit, or bring on a reserve."""


def options(world: World, battle: Id, actor: Actor, unit: Id | None = None) -> Options:
    """`world` is the one that the actor knows. With `unit`, only what concerns that unit."""
    field = field_of(world, battle)
    if unit is not None and unit not in field.battle.roster:
        raise Unknown("unknown_unit", f"You know of no unit {unit!r} in this battle.")
    menu = _Menu(field, actor, unit)
    if (turn := field.battle.turn) and plays(field, actor, turn):
        menu.add_turn(turn)
    elif side := field.battle.deploying:
        menu.add_deployment(side)
    menu.offer(CloseBattle(), menu.found.options)
    for command in _extras(field):
        menu.offer(command, menu.found.extras)
    return menu.found


def _extras(field: Field) -> Iterator[AnyBattleCommand]:
    for side in SIDES:
        yield OfferCeasefire(side=side)
        yield RefuseCeasefire(side=side)
        yield CallRout(side=side)
        yield CallRout(side=side, forced=True)
    yield DeclareCeasefire()
    for id, muster in field.battle.roster.items():
        if muster.status == "prisoner":
            yield CountAsCasualties(unit=id)


class _Menu:
    def __init__(self, field: Field, actor: Actor, only: Id | None) -> None:
        self.field, self.actor, self.only = field, actor, only
        self.found = Options(options=[], extras=[], unavailable=[], squares=[])

    def offer(self, command: AnyBattleCommand, among: list[Option]) -> Refusal | None:
        """Offer the command if it would be accepted. Otherwise, give the refusal."""
        if self.only and self.only not in command.units_named():
            return None
        try:
            command.vet(self.field, self.actor)
        except Refusal as refusal:
            return refusal
        among.append(Option(command=command))
        return None

    def hinder(self, unit: Id, ability: Ability, why: Refusal | None) -> None:
        if why:
            self.found.unavailable.append(
                Hindrance(
                    unit=unit, ability=ability, code=why.code, detail=why.detail, rule=why.rule
                )
            )

    def add_deployment(self, side: SideName) -> None:
        field, found = self.field, self.found
        champions = champions_played(field, self.actor, side)
        if not champions:
            return
        from_zones = distances(field.battle.board, field.battle.sides[side].zones)
        free = (
            square for square in deployment_ground(field, side) if square not in field.occupants
        )
        found.squares.extend(sorted(free, key=from_zones.__getitem__))
        self.offer(FinishDeployment(side=side), found.options)
        for champion in champions:
            for id in field.led_by(champion, "reserve"):
                for at in found.squares[:1]:
                    facing = toward_the_enemy(field, side, at)
                    self.offer(Deploy(unit=id, at=at, facing=facing), found.options)
            for id in field.led_by(champion):
                self.offer(Recall(unit=id), found.extras)

    def add_turn(self, champion: Id) -> None:
        field, found, round = self.field, self.found, self.field.battle.round
        units = [id for id in field.led_by(champion) if self.only in (None, id)]
        for id in units:
            self._add_manoeuvres(id)
        self.offer(EndTurn(champion=champion, round=round), found.options)
        for id in units:
            retreat = EndTurn(champion=champion, round=round, retreat=(id,))
            self.hinder(id, "retreat", self.offer(retreat, found.options))
            self.hinder(id, "take_back", self.offer(TakeBack(unit=id), found.extras))
        found.squares.extend(free_zone_squares(field, field.battle.champions[champion].side))
        for id in field.led_by(champion, "reserve"):
            for at in found.squares[:1]:
                arrival = Reinforcement(unit=id, at=at)
                self.offer(
                    EndTurn(champion=champion, round=round, reserves=(arrival,)), found.options
                )

    def _add_manoeuvres(self, id: Id) -> None:
        for kind in MANOEUVRES:
            offers, why_not = kind.offers(self.field, self.field[id])
            self.found.options.extend(
                Option(command=it, **vars(prospect)) for it, prospect in offers
            )
            self.hinder(id, kind.type, why_not)
