"""Which of the scenario's units a row is about. A unit is the same only within its faction."""

from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import chain, count

from app.imports.core.names import Ids, as_typed
from app.imports.core.target_scenario import Table, name_of, text_at
from app.imports.rosters.cells import quoted
from app.imports.rosters.columns import ID
from app.imports.rosters.unit_rows import Entry
from engine.core.values import Id

_LONGEST_STEM = 58  # Leaves room in an id for a number.


@dataclass
class Match:
    row: int
    entry: Entry
    name: str
    id: Id = ""
    """That of one of the scenario's units, or a new one."""


def matched(entries: dict[int, Entry], units: Table) -> list[Match]:
    """One for each unit in the file. Rows with an Id choose first, and the others go by name."""
    matches = []
    factions = {id: text_at(unit, "faction") for id, unit in units.items()}
    claimed: dict[Id, int] = {}
    for row, entry in entries.items():
        for number in range(1, entry.count + 1):
            name = f"{entry.name} {number}" if entry.name and number > 1 else entry.name
            matches.append(match := Match(row, entry, name))
            if entry.id and entry.faction:
                given = f"{entry.id[:_LONGEST_STEM]}-{number}" if number > 1 else entry.id
                match.id = _id_within(entry.faction, given, factions)
                if (first := claimed.setdefault(match.id, row)) != row:
                    entry.faults[ID] = f"row {first} has the id {quoted(given)} too"

    namesakes = defaultdict[tuple[str | None, str], deque[Id]](deque)
    for id, unit in units.items():
        if id not in claimed:
            namesakes[factions[id], _plain(name_of(unit))].append(id)
    ids = Ids("unit", factions)
    for match in matches:
        if not match.id:
            same = namesakes[match.entry.faction, _plain(match.name)]
            match.id = same.popleft() if same else ids.new(match.name)
    return matches


def _id_within(faction: Id, given: Id, factions: dict[Id, Id]) -> Id:
    """Where Red has the unit 1, Blue's 1 is blue-1, in this import and in the next."""
    stem = f"{faction}-{given}"[:_LONGEST_STEM]
    candidates = chain([given, stem], (f"{stem}-{number}" for number in count(2)))
    return next(id for id in candidates if factions.setdefault(id, faction) == faction)


def _plain(name: str) -> str:
    """Punctuation counts in a unit's name: 1-1 Foot is not 11 Foot."""
    return " ".join(as_typed(name).casefold().split())
