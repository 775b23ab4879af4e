"""Matches a roster's rows to the scenario's units. Only units of the same faction match."""

from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import chain, count

from app.imports.core.json_files import text_at
from app.imports.core.names import IdMaker, plain_text
from app.imports.core.target_scenario import Table, name_of
from app.imports.rosters.cells import quoted
from app.imports.rosters.columns import ID
from app.imports.rosters.unit_rows import UnitRow
from engine.core.values import Id

_LONGEST_STEM = 58  # Leaves room in an id for a number.


@dataclass
class Match:
    entry: UnitRow
    name: str
    id: Id = ""
    """The id of the matching unit in the scenario, or a new id."""


def match_units(entries: dict[int, UnitRow], units: Table) -> list[Match]:
    """One match for each unit in the file. Rows with an Id match first, and the rest by name."""
    matches = []
    factions = {id: text_at(unit, "faction") for id, unit in units.items()}
    claimed: dict[Id, int] = {}
    for row, entry in entries.items():
        for number in range(1, entry.count + 1):
            name = f"{entry.name} {number}" if entry.name and number > 1 else entry.name
            matches.append(match := Match(entry, name))
            if entry.id and entry.faction:
                given = f"{entry.id[:_LONGEST_STEM]}-{number}" if number > 1 else entry.id
                match.id = _id_within(entry.faction, given, factions)
                if (first := claimed.setdefault(match.id, row)) != row:
                    entry.faults[ID] = f"row {first} has the id {quoted(given)} too"

    namesakes = defaultdict[tuple[str | None, str], deque[Id]](deque)
    for id, unit in units.items():
        if id not in claimed:
            namesakes[factions[id], _unit_name_key(name_of(unit))].append(id)
    ids = IdMaker("unit", factions)
    for match in matches:
        if not match.id:
            same = namesakes[match.entry.faction, _unit_name_key(match.name)]
            match.id = same.popleft() if same else ids.new(match.name)
    return matches


def _id_within(faction: Id, given: Id, factions: dict[Id, Id]) -> Id:
    """Make the file's id unique across factions: if Red has unit 1, Blue's 1 is always blue-1."""
    stem = f"{faction}-{given}"[:_LONGEST_STEM]
    candidates = chain([given, stem], (f"{stem}-{number}" for number in count(2)))
    return next(id for id in candidates if factions.setdefault(id, faction) == faction)


def _unit_name_key(name: str) -> str:
    """Unlike `match_key`, this keeps punctuation: 1-1 Foot is not 11 Foot."""
    return " ".join(plain_text(name).casefold().split())
