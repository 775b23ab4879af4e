"""A battle to look at (`Field`) and a battle to change (`Fight`)."""

from dataclasses import replace

from engine.actor import GM, audience_of
from engine.battle.board import Square, Terrain, label
from engine.battle.combatant import Combatant, battle_stats
from engine.battle.state import Battle, Fighter, Moment, Muster, Side, SideName, Status
from engine.game import World
from engine.house_rules import BattleRules
from engine.play import Event, Play
from engine.record import without
from engine.refusal import Illegal
from engine.roster import BattleStats
from engine.values import Id
from engine.wording import listed


class Field:
    """One battle of a world. Checks and options get the one that the actor knows."""

    def __init__(self, world: World, id: Id) -> None:
        self._world = world
        self.id = id
        self._occupied: tuple[object, dict[Square, Id]] = (None, {})

    @property
    def world(self) -> World:
        return self._world

    @property
    def battle(self) -> Battle:
        return self.world.battles[self.id]

    @property
    def rules(self) -> BattleRules:
        return self.world.rules.battle

    def __getitem__(self, id: Id) -> Combatant:
        battle = self.battle
        return Combatant(id, self.world.units[id], battle.units[id], battle.roster[id], self.rules)

    def __contains__(self, id: Id) -> bool:
        return id in self.battle.units

    def on_field(self, id: Id) -> Combatant:
        if id not in self:
            raise Illegal("not_on_field", f"{self.name(id)}: not on the field.", "B4")
        return self[id]

    def name(self, unit: Id) -> str:
        return self.world.units[unit].name

    def stats(self, unit: Id) -> BattleStats:
        return battle_stats(self.world.units[unit])

    def side_name(self, side: SideName) -> str:
        return listed(self.world.factions[id].name for id in self.battle.sides[side].factions)

    def fielded(self, side: SideName) -> list[Id]:
        roster = self.battle.roster
        return sorted(id for id in self.battle.units if roster[id].side == side)

    def led_by(self, champion: Id, status: Status = "fielded") -> list[Id]:
        roster = self.battle.roster.items()
        return sorted(id for id, it in roster if it.champion == champion and it.status == status)

    def engagers(self, id: Id) -> list[Combatant]:
        return [self[enemy] for enemy in self.battle.units[id].engaged]

    def is_diminished(self, id: Id) -> bool:
        """On the field or off it (B9)."""
        side = self.battle.sides[self.battle.roster[id].side]
        return side.leaderless or self.world.units[id].at_half_or_less

    def rounds_from_now(self, rounds: int) -> Moment:
        assert self.battle.turn, "time passes only during rounds"
        return Moment(round=self.battle.round + rounds, champion=self.battle.turn)

    @property
    def occupants(self) -> dict[Square, Id]:
        units = self.battle.units
        if self._occupied[0] is not units:
            self._occupied = (units, {fighter.at: id for id, fighter in units.items()})
        return self._occupied[1]

    def ground(self, square: Square) -> Terrain:
        return self.rules.terrain[self.battle.board.terrain[square[1]][square[0]]]

    def can_cross(self, square: Square, side: SideName) -> bool:
        """A unit passes through friends, not enemies (B1)."""
        occupant = self.occupants.get(square)
        if occupant and self.battle.roster[occupant].side != side:
            return False
        return not self.ground(square).impassable

    def check_passable(self, square: Square) -> None:
        if square not in self.battle.board:
            raise Illegal("off_board", f"{list(square)} is off the board.", "B1")
        if (ground := self.ground(square)).impassable:
            raise Illegal("impassable", f"{label(square)} is impassable ({ground.name}).", "B1")

    def check_free(self, square: Square, *leaving: Id) -> None:
        self.check_passable(square)
        if (occupant := self.occupants.get(square)) and occupant not in leaving:
            raise Illegal("occupied", f"{label(square)} is held by {self.name(occupant)}.", "B1")

    def supposing(self, id: Id, fighter: Fighter) -> "Field":
        battle = replace(self.battle, units=self.battle.units | {id: fighter})
        return Field(replace(self.world, battles={self.id: battle}), self.id)


class Fight(Field):
    """The true battle, while a command is carried out."""

    def __init__(self, play: Play, id: Id) -> None:
        super().__init__(play.game, id)
        self.play = play

    @property
    def world(self) -> World:
        return self.play.game

    @property
    def dice_scope(self) -> str:
        return f"battle/{self.id}"

    def roll(self, roller: Id, purpose: str, expression: str = "1d20") -> int:
        self.end_take_backs()
        label = f"{self.battle.round}/{roller}/{purpose}"
        return self.play.roll(self.dice_scope, label, expression)

    def tell(self, event: Event) -> None:
        self.play.tell(replace(event, battle=self.id), self.world.audiences)

    def tell_side(self, side: SideName, event: Event) -> None:
        factions = map(audience_of, self.battle.sides[side].factions)
        self.play.tell(replace(event, battle=self.id), (GM, *factions))

    def tell_of(self, unit: Id, event: Event) -> None:
        """Tell those who know that the unit is in this battle."""
        muster = self.battle.roster[unit]
        if muster.status == "reserve":
            self.tell_side(muster.side, event)
        else:
            self.tell(event)

    def tell_gm(self, event: Event) -> None:
        self.play.tell(replace(event, battle=self.id), (GM,))

    def update(self, battle: Battle) -> None:
        game = self.play.game
        self.play.game = replace(game, battles=game.battles | {self.id: battle})

    def end_take_backs(self) -> None:
        if self.battle.take_backs:
            self.update(replace(self.battle, take_backs={}))

    def put(self, id: Id, fighter: Fighter) -> None:
        self.update(replace(self.battle, units=self.battle.units | {id: fighter}))

    def put_muster(self, id: Id, muster: Muster) -> None:
        self.update(replace(self.battle, roster=self.battle.roster | {id: muster}))

    def put_side(self, name: SideName, side: Side) -> None:
        self.update(replace(self.battle, sides=self.battle.sides | {name: side}))

    def set_status(self, id: Id, status: Status) -> None:
        self.put_muster(id, replace(self.battle.roster[id], status=status))

    def set_hp(self, id: Id, hp: int) -> None:
        self.play.put_unit(id, replace(self.world.units[id], hp=hp))

    def enter(self, id: Id, fighter: Fighter) -> None:
        self.set_status(id, "fielded")
        self.put(id, fighter.gaining("diminished") if self.is_diminished(id) else fighter)

    def leave(self, id: Id, status: Status) -> None:
        self.unbind(id)
        self.update(replace(self.battle, units=without(self.battle.units, id)))
        self.set_status(id, status)

    def bind(self, one: Id, other: Id) -> None:
        """An engagement binds both (B5)."""
        self.put(one, self[one].engaging(other).fighter)
        self.put(other, self[other].engaging(one).fighter)

    def unbind(self, id: Id) -> None:
        for enemy in self.engagers(id):
            others = tuple(other for other in enemy.fighter.engaged if other != id)
            self.put(enemy.id, replace(enemy.fighter, engaged=others))
        if self[id].fighter.engaged:
            self.put(id, replace(self[id].fighter, engaged=()))
