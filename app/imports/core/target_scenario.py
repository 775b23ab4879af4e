"""The scenario that an import joins. It may be unfinished, so nothing in it is relied on."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic_core import PydanticSerializationError, to_json

from app.imports.core.json_files import parsed
from app.imports.core.names import tidied
from app.imports.core.schemas import UnitOutcome, unreadable
from engine.core.record import Json, Record, dump
from engine.core.values import Id, Name

Table = dict[Id, Json]
_TABLES = ("factions", "champions", "provinces", "units", "notes")


class Namesake(Record):
    name: Name
    faction: Id | None = None
    """A champion's."""


class Known(Record):
    """A scenario's names alone, for matching a roster's names without merging its units."""

    factions: dict[Id, Namesake] = field(default_factory=dict)
    champions: dict[Id, Namesake] = field(default_factory=dict)
    provinces: dict[Id, Namesake] = field(default_factory=dict)


@dataclass(frozen=True)
class TargetScenario:
    document: Json | None = None
    """Absent when the caller gave no scenario, or only its names."""
    factions: Table = field(default_factory=dict)
    champions: Table = field(default_factory=dict)
    provinces: Table = field(default_factory=dict)
    units: Table = field(default_factory=dict)
    notes: Table = field(default_factory=dict)

    @classmethod
    def of(cls, document: Json) -> "TargetScenario":
        return cls(document, **_tables(document))

    @classmethod
    def named(cls, known: Known) -> "TargetScenario":
        return cls(None, **_tables(dump(known)))

    @classmethod
    def read(cls, file: bytes) -> "TargetScenario":
        target = cls.of(parsed(file, "a scenario"))
        try:
            to_json([getattr(target, table) for table in _TABLES])
        except PydanticSerializationError as error:
            raise unreadable("The scenario has text that is not Unicode.") from error
        return target

    @property
    def has_map(self) -> bool:
        """Provinces with no border among them are placeholders, such as a roster leaves."""
        if self.document is None:
            return bool(self.provinces)
        return any(province.get("neighbors") for province in self.provinces.values())


def _tables(document: Json) -> dict[str, Table]:
    return {name: _records(document.get(name)) for name in _TABLES}


def _records(table: object) -> Table:
    entries = table.items() if isinstance(table, dict) else ()
    return {id: record for id, record in entries if isinstance(record, dict) and 0 < len(id) <= 160}


def value_at(record: object, *path: str) -> Any:
    for step in path:
        record = record.get(step) if isinstance(record, dict) else None
    return record


def text_at(record: object, *path: str) -> str:
    value = value_at(record, *path)
    return value if isinstance(value, str) else ""


def with_value(record: object, path: tuple[str, ...], value: object) -> Json:
    """A copy. `None` takes the field out."""
    step, *rest = path
    copy = dict(record) if isinstance(record, dict) else {}
    copy[step] = with_value(copy.get(step), tuple(rest), value) if rest else value
    if copy[step] is None:
        del copy[step]
    return copy


def name_of(record: object) -> str:
    return tidied(text_at(record, "name")) or "(no name)"


def outcome_of(
    id: Id,
    unit: Json,
    factions: Table,
    outcome: Literal["added", "changed", "left_alone"],
    *details: str,
) -> UnitOutcome:
    faction = name_of(factions.get(text_at(unit, "faction")))
    return UnitOutcome(id=id, name=name_of(unit), faction=faction, outcome=outcome, details=details)
