"""Units and commanders, as the map knows them (C2, C11)."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from engine.core.dice import Expression
from engine.core.record import Record
from engine.core.values import Bonus, Count, Flag, Id, Name, OwnId, Serial

Skill = Literal[
    "morale",
    "discipline",
    "tactics",
    "navigation",
    "investigation",
    "intelligence",
    "engineering",
    "industry",
    "logistics",
    "science",
    "medical",
    "computers",
    "diplomacy",
    "influence",
    "culture",
]
StandardAction = Literal[
    "attack",
    "dig_in",
    "entrench",
    "recon",
    "hide",
    "build",
    "ready_action",
    "recover",
    "transfer",
    "rally",
]
Stance = Literal["dug_in", "entrenched"]
Fate = Literal["destroyed", "broken", "surrendered", "disbanded"]
Reach = Annotated[int, Field(strict=True, ge=0, le=20)]


class Trait(Record):
    name: Name
    damage: Bonus = 0
    defense: Bonus = 0
    speed: Bonus = 0
    terrain: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    """If any, it counts only there."""


class OwnAction(Record):
    """Something that only this unit can do. The GM says what comes of it (C3)."""

    name: Name
    cost: Count = 1


class Glimpse(Record):
    """All that is known of a unit that has only been seen (C12)."""

    province: Id | None = None
    """Absent while it is off the map."""


class Stats(Glimpse):
    offense: Expression
    armor: Count = 0
    defense: Bonus = 0
    speed: Reach = 1
    vision: Reach = 0
    skills: dict[Skill, Bonus] = field(default_factory=dict)
    """Ranks. One that is left out is 0."""
    traits: Annotated[tuple[Trait, ...], Field(max_length=20)] = ()
    stance: Stance | None = None
    shaken: Flag = False
    out_of_supply: Serial = 0
    """Cycles in a row (C14)."""

    @property
    def morale_rank(self) -> int:
        return max(0, self.skills.get("morale", 0))


class Sheet(Stats):
    """What allies know of a unit, and what Recon or combat shows."""

    morale: Count
    """Points, from 0 to the rank."""


class Capabilities(Record):
    base_cp: Count | None = None
    """Left out, the house rule's."""
    costs: dict[StandardAction, Count] = field(default_factory=dict)
    actions: Annotated[dict[OwnId, OwnAction], Field(max_length=20)] = field(default_factory=dict)
    build: Count | None = None
    """Work done by each Build. Left out, 1 with the tag `engineer` and none without."""
    hidden: Flag = False
    supply_waived: Flag = False
    """The GM spares it the penalties of being out of supply."""
    logistics_dc: Count | None = None
    """The GM allows it a Logistics check to stop its count rising."""


class Formation(Sheet, Capabilities):
    """All that there is to know of a unit on the map."""

    cp: Count
    """This cycle's allowance, whatever is ordered."""
    dug_in_through: Serial = 0
    """The last cycle of its Dig In."""
    watching: tuple[Id, ...] = ()
    """The provinces that its Ready Action covers."""
    recovered_in: Serial | None = None
    fate: Fate | None = None
    """Why it left the map."""


class CampaignSheet(Stats, Capabilities):
    """A unit as it enters the campaign."""

    morale: Count | None = None
    """Points. Left out, as many as its rank."""
    cp: Count | None = None
    """For its first cycle."""


class Boon(Record):
    """What a commander's ability does for a unit, for one cycle."""

    cp: Count = 0
    cheaper: dict[StandardAction, Count] = field(default_factory=dict)
    repeat: Annotated[tuple[StandardAction, ...], Field(max_length=10)] = ()
    """Actions that it may take once more."""
    damage: Bonus = 0
    defense: Bonus = 0
    morale: Bonus = 0
    supplied: Flag = False


class Ability(Record):
    name: Name
    cost: Count = 1
    range: Reach = 0
    """In provinces from the commander, before movement."""
    effect: Boon


class Commander(Record):
    unit: Id | None = None
    """The unit that they ride with. Without one they are out of play."""
    cp: Count = 1
    abilities: Annotated[dict[OwnId, Ability], Field(max_length=20)] = field(default_factory=dict)
