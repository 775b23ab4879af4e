"""A battle to look at (`Field`) and a battle to change (`Fight`)."""

from engine.battle.combatant import Combatant, battle_stats
from engine.core.actor import GM, audience_of
from engine.core.record import replace, without
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed
from engine.model.battle.board import Facing, Square, Terrain, label
from engine.model.battle.features import SideName, Structure
from engine.model.battle.state import Battle, Fighter, Moment, Muster, Post, Side, Status
from engine.model.game import World
from engine.model.house_rules import BattleRules
from engine.model.play import Event, Play
from engine.model.units.roster import BattleStats

CREW_TYPES = ("infantry", "ranged", "hybrid")


class Field:
    """One battle of a world. Checks and options get the one that the actor knows."""

    def __init__(self, world: World, id: Id) -> None:
        self._world = world
        self.id = id
        self._occupied: tuple[object, dict[Square, tuple[Id, ...]]] = (None, {})
        self._built: tuple[object, dict[Square, Id]] = (None, {})

    @property
    def world(self) -> World:
        return self._world

    @property
    def battle(self) -> Battle:
        return self._world.battles[self.id]

    @property
    def rules(self) -> BattleRules:
        return self.world.rules.battle

    def __getitem__(self, id: Id) -> Combatant:
        world = self.world
        battle = world.battles[self.id]
        fighter, muster = battle.units[id], battle.roster[id]
        bonuses = world.champions[muster.champion].bonuses
        structure = self.structure_on(fighter.at) if battle.structures else None
        return Combatant(
            id, world.units[id], fighter, muster, world.rules.battle, bonuses, structure
        )

    def __contains__(self, id: Id) -> bool:
        return id in self.battle.units

    def on_field(self, id: Id) -> Combatant:
        if id not in self:
            raise Illegal("not_on_field", f"{self.name(id)}: not on the field.", "B4")
        return self[id]

    def name(self, unit: Id) -> str:
        """A closed battle may name units, champions and factions that are gone or out of sight."""
        muster = self.battle.roster.get(unit)
        return (muster.final if muster and muster.final else self.world.units[unit]).name

    def champion_name(self, id: Id) -> str:
        return self.world.champions[id].name if id in self.world.champions else "that champion"

    def stats(self, unit: Id) -> BattleStats:
        return battle_stats(self.world.units[unit], self.battle.roster[unit])

    def side_name(self, side: SideName) -> str:
        factions = self.world.factions
        names = [factions[id].name for id in self.battle.sides[side].factions if id in factions]
        return listed(names) if names else f"the {side}"

    def fielded(self, side: SideName) -> list[Id]:
        roster = self.battle.roster
        return sorted(id for id in self.battle.units if roster[id].side == side)

    def holds_the_field(self, side: SideName) -> bool:
        roster = self.battle.roster
        return any(roster[id].side == side for id in self.battle.units)

    def led_by(self, champion: Id, status: Status = "fielded") -> list[Id]:
        roster = self.battle.roster.items()
        return sorted(id for id, it in roster if it.champion == champion and it.status == status)

    def engagers(self, id: Id) -> list[Combatant]:
        return [self[enemy] for enemy in self.battle.units[id].engaged]

    def is_joined(self, id: Id) -> bool:
        return any(post.joined == id for post in self.battle.champions.values())

    def is_diminished(self, id: Id) -> bool:
        """On the field or off it (B9)."""
        side = self.battle.sides[self.battle.roster[id].side]
        return side.leaderless or self.world.units[id].at_half_or_less

    def rounds_from_now(self, rounds: int) -> Moment:
        assert self.battle.turn, "time passes only during rounds"
        return Moment(round=self.battle.round + rounds, champion=self.battle.turn)

    @property
    def occupants(self) -> dict[Square, tuple[Id, ...]]:
        """Only a structure holds more than one."""
        units = self.battle.units
        if self._occupied[0] is not units:
            found: dict[Square, tuple[Id, ...]] = {it.at: (id,) for id, it in units.items()}
            if len(found) < len(units):
                found = {}
                for id in sorted(units):
                    found[units[id].at] = (*found.get(units[id].at, ()), id)
            self._occupied = (units, found)
        return self._occupied[1]

    @property
    def structure_at(self) -> dict[Square, Id]:
        structures = self.battle.structures
        if self._built[0] is not structures:
            self._built = (structures, {it.at: id for id, it in structures.items()})
        return self._built[1]

    def structure_on(self, square: Square) -> Structure | None:
        structures = self.battle.structures
        id = self.structure_at.get(square) if structures else None
        return structures[id] if id else None

    def holder(self, square: Square) -> SideName | None:
        standing = self.occupants.get(square)
        return self.battle.roster[standing[0]].side if standing else None

    def ground(self, square: Square) -> Terrain:
        world = self.world
        rows = world.battles[self.id].board.terrain
        return world.rules.battle.terrain[rows[square[1]][square[0]]]

    def can_cross(self, square: Square, side: SideName) -> bool:
        """A unit passes through friends, not enemies (B1), and over a wall by a tower (B14)."""
        if self.holder(square) not in (None, side) or self.ground(square).impassable:
            return False
        structure = self.structure_on(square)
        if not structure or not structure.is_wall:
            return True
        beside = (self.structure_on(it) for _, it in self.battle.board.neighbours(square))
        return any(it and it.tower and it.side == side for it in beside)

    def is_full(self, square: Square, side: SideName, *leaving: Id) -> bool:
        structure = self.structure_on(square)
        staying = [id for id in self.occupants.get(square, ()) if id not in leaving]
        enemies = bool(staying) and self.holder(square) != side
        return enemies or len(staying) >= (structure.occupancy if structure else 1)

    def has_room(self, square: Square, unit: Combatant) -> bool:
        return not self.is_full(square, unit.side, unit.id) and self._may_enter(square, unit.id)

    def _may_enter(self, square: Square, unit: Id) -> bool:
        structure = self.structure_on(square)
        return not (structure and structure.speed) or self.stats(unit).type in CREW_TYPES

    def check_passable(self, square: Square) -> None:
        if square not in self.battle.board:
            raise Illegal("off_board", f"{list(square)} is off the board.", "B1")
        if (ground := self.ground(square)).impassable:
            raise Illegal("impassable", f"{label(square)} is impassable ({ground.name}).", "B1")

    def check_room(self, square: Square, unit: Id, *leaving: Id) -> None:
        """Whether a unit can stand there, once it and these others have left their squares."""
        self.check_passable(square)
        if self.is_full(square, self.battle.roster[unit].side, unit, *leaving):
            standing, structure = self.occupants.get(square, ()), self.structure_on(square)
            what = listed(map(self.name, standing)) if standing or not structure else structure.name
            raise Illegal(
                "occupied", f"{label(square)} is held by {what}.", "B14" if structure else "B1"
            )
        if not self._may_enter(square, unit):
            raise Illegal(
                "no_crew", "Only infantry, ranged units and hybrids crew equipment.", "B14"
            )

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
    def battle(self) -> Battle:
        return self.play.game.battles[self.id]

    @property
    def dice_scope(self) -> str:
        return f"battle/{self.id}"

    def roll(self, roller: Id, purpose: str, expression: str = "1d20") -> int:
        self.end_take_backs()
        label = f"{self.battle.round}/{roller}/{purpose}"
        return self.play.roll(self.dice_scope, label, expression)

    def tell(self, event: Event) -> None:
        world, battle = self.world, self.battle
        audiences = [it for it in world.audiences if world.lets_watch(battle, it)]
        self.play.tell(replace(event, battle=self.id), audiences)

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

    def put_post(self, champion: Id, post: Post) -> None:
        self.update(replace(self.battle, champions=self.battle.champions | {champion: post}))

    def put_structure(self, id: Id, structure: Structure) -> None:
        self.update(replace(self.battle, structures=self.battle.structures | {id: structure}))

    def put_terrain(self, square: Square, symbol: str) -> None:
        (x, y), board = square, self.battle.board
        rows = list(board.terrain)
        rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
        self.update(replace(self.battle, board=replace(board, terrain=tuple(rows))))

    def set_status(self, id: Id, status: Status) -> None:
        self.put_muster(id, replace(self.battle.roster[id], status=status))

    def set_hp(self, id: Id, hp: int) -> None:
        self.play.put_unit(id, replace(self.world.units[id], hp=hp))

    def enter(self, id: Id, fighter: Fighter) -> None:
        muster = self.battle.roster[id]
        fighter = fighter.gaining("unsettled") if muster.shaken else fighter
        self.set_status(id, "fielded")
        self.put(id, fighter.gaining("diminished") if self.is_diminished(id) else fighter)
        self.claim(id)
        self.mark_present(muster.side)

    def relocate(self, id: Id, to: Square, facing: Facing) -> None:
        """Leaving a square ends every engagement (B5)."""
        self.unbind(id)
        self.put(id, replace(self.battle.units[id], at=to, facing=facing))
        self.claim(id)

    def claim(self, id: Id) -> None:
        """A structure is its occupant's side's (B14)."""
        unit = self[id]
        if unit.structure and unit.structure.side != unit.side:
            self.put_structure(self.structure_at[unit.at], replace(unit.structure, side=unit.side))
            if unit.structure.ram or unit.structure.tower:  # Taking it back would not return it.
                self.end_take_backs()

    def mark_present(self, side: SideName) -> None:
        """It has a unit on the field again (B16)."""
        if self.battle.sides[side].turns_absent:
            self.put_side(side, replace(self.battle.sides[side], turns_absent=0))

    def mark_commanded(self) -> None:
        """It is too late for a character action, though no unit may show it (B4)."""
        if turn := self.battle.turn:
            self.put_post(turn, replace(self.battle.champions[turn], commanded=True))

    def leave(self, id: Id, status: Status) -> None:
        if self.battle.units[id].spent:
            self.mark_commanded()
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
