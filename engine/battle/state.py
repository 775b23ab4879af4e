"""What the rules remember about a battle."""

from dataclasses import field, replace
from typing import Literal, Self

from engine.battle.board import Board, Facing, Square
from engine.battle.conditions import LADDER_OF, Condition, Ladder
from engine.record import Record, without
from engine.roster import Unit
from engine.values import Count, Id

SideName = Literal["initiator", "defender"]
SIDES: tuple[SideName, SideName] = ("initiator", "defender")
OPPONENT: dict[SideName, SideName] = {"initiator": "defender", "defender": "initiator"}

Stage = Literal["setup", "fighting", "aftermath", "closed"]
Part = Literal["move", "facing", "action"]
Status = Literal[
    "reserve",
    "fielded",
    "retreated",
    "fled",
    "shattered",
    "destroyed",
    "prisoner",
    "reformed",
    "released",
    "hunted",
]
Ending = Literal["wiped_out", "abandoned", "rout", "ceasefire"]


class Moment(Record):
    """The start of a champion's turn."""

    round: int
    champion: Id


class Fighter(Record):
    """A unit on the field."""

    at: Square
    facing: Facing
    conditions: tuple[Condition, ...] = ()
    expires: dict[Condition, Moment] = field(default_factory=dict)
    engaged: tuple[Id, ...] = ()
    spent: tuple[Part, ...] = ()
    """What it has used of this turn."""
    began_engaged: bool = False
    retaliated_in: int = 0
    """The round of its last retaliation."""

    def spending(self, *parts: Part) -> Self:
        return replace(self, spent=(*self.spent, *parts))

    def gaining(self, condition: Condition, until: Moment | None = None) -> Self:
        rest = self.losing(*LADDER_OF.get(condition, (condition,)))
        return replace(
            rest,
            conditions=tuple(sorted((*rest.conditions, condition))),
            expires=rest.expires | {condition: until} if until else rest.expires,
        )

    def losing(self, *conditions: Condition) -> Self:
        kept = tuple(held for held in self.conditions if held not in conditions)
        return replace(self, conditions=kept, expires=without(self.expires, *conditions))

    def rung(self, ladder: Ladder) -> Condition | None:
        return next((held for held in self.conditions if held in ladder), None)


class Muster(Record):
    """A unit's part in a battle, on the field or off it."""

    side: SideName
    champion: Id
    start_hp: int
    status: Status = "reserve"
    retaliates: bool = True
    """A standing order (B7)."""
    pursues: bool = False
    """A standing order (B10)."""
    final: Unit | None = None
    """The unit as it was when the battle closed."""


class Preparation(Record):
    """What a side is allowed to have done to the field beforehand (B3)."""

    traps: Count = 0


class Side(Record):
    factions: tuple[Id, ...]
    zones: tuple[Square, ...]
    area: tuple[Square, ...] = ()
    """If any, the only squares on which it may deploy."""
    waive_distance: bool = False
    """It may deploy nearer to an enemy zone than to its own."""
    preparation: Preparation | None = None
    offers_ceasefire: bool = False
    leaderless: bool = False
    """Its champions are all defeated, so that all its units are Diminished (B9)."""
    turns_absent: int = 0
    """Turns begun since it last had a unit on the field (B16)."""


class Post(Record):
    """A champion's part in a battle."""

    side: SideName
    initiative: int
    deployed: bool = False


class Prompt(Record):
    """Something for the GM to weigh, while play goes on (B16)."""

    text: str
    dismissed: bool = False


class Result(Record):
    ending: Ending
    victor: SideName | None = None


class Battle(Record):
    name: str
    board: Board
    sides: dict[SideName, Side]
    stage: Stage = "setup"
    deploying: SideName | None = None
    """Absent at set-up while the GM has yet to place zones."""
    round: int = 0
    turn: Id | None = None
    order: tuple[Id, ...] = ()
    """The champions, by initiative."""
    champions: dict[Id, Post] = field(default_factory=dict)
    roster: dict[Id, Muster]
    units: dict[Id, Fighter] = field(default_factory=dict)
    take_backs: dict[Id, tuple[Fighter, ...]] = field(default_factory=dict)
    """How each unit stood before each command that can still be taken back."""
    last_damage_in: int = 0
    prompts: dict[str, Prompt] = field(default_factory=dict)
    result: Result | None = None
    dice_hash: str
    """SHA-256 of the battle's dice key, published before the first roll."""
    dice_key: str | None = None
    """Revealed when the battle closes."""

    @property
    def victor(self) -> SideName | None:
        return self.result.victor if self.result else None

    def side_of(self, faction: Id | None) -> SideName | None:
        return next((name for name in SIDES if faction in self.sides[name].factions), None)
