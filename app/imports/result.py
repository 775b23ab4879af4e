"""What every importer is given, and what it gives back."""

from dataclasses import field

from engine.campaign.province import Province
from engine.record import Record
from engine.refusal import Malformed
from engine.roster import ChampionSheet, Faction, UnitSheet
from engine.scenario import Scenario
from engine.values import Id, Name


class Namesake(Record):
    name: Name
    faction: Id | None = None
    """A champion's."""


class Known(Record):
    """What the scenario has already, so that a roster's names can be matched to it."""

    factions: dict[Id, Namesake] = field(default_factory=dict)
    champions: dict[Id, Namesake] = field(default_factory=dict)
    provinces: dict[Id, Namesake] = field(default_factory=dict)

    @classmethod
    def of(cls, scenario: Scenario) -> "Known":
        return cls(
            factions={id: Namesake(name=it.name) for id, it in scenario.factions.items()},
            champions={
                id: Namesake(name=it.name, faction=it.faction)
                for id, it in scenario.champions.items()
            },
            provinces={id: Namesake(name=it.name) for id, it in scenario.provinces.items()},
        )


class BareBoard(Record):
    """A battle that has yet to get its sides."""

    name: Name
    width: int
    height: int
    picture: Id | None = None


class Part(Record):
    """These have the names and the shapes that they have in a scenario."""

    factions: dict[Id, Faction] | None = None
    champions: dict[Id, ChampionSheet] | None = None
    provinces: dict[Id, Province] | None = None
    units: dict[Id, UnitSheet] | None = None
    battles: dict[Id, BareBoard] | None = None
    pictures: dict[Id, str] | None = None


class Imported(Record):
    part: Part
    understood: tuple[str, ...]
    """In sentences, for the preview."""
    left_out: tuple[str, ...] = ()
    name_properties: tuple[str, ...] = ()
    """For GeoJSON: those that could hold the provinces' names, with the one in use first."""


def unreadable(detail: str) -> Malformed:
    return Malformed("bad_file", detail)
