"""A spreadsheet of units, as a part of a scenario: all of them, or none and the reasons."""

from collections.abc import Iterator

from app.imports.result import Imported, Known, Part, unreadable
from app.imports.rosters.cells import folded, quoted
from app.imports.rosters.columns import FACTION, GAMES, ID, NAME, Column
from app.imports.rosters.header import Table, find_table, place_columns, why_unused
from app.imports.rosters.names import Ids, Names, Register
from app.imports.rosters.problems import Problems
from app.imports.rosters.sheets import Row, open_sheets
from app.imports.rosters.units import Draft
from engine.roster import ChampionSheet, Faction, UnitSheet
from engine.values import Id
from engine.wording import counted, listed, titled

MOST_UNITS = 5000
MOST_ASIDES = 1000
MOST_LISTED = 10


def read_roster(file: bytes, filename: str, known: Known) -> Imported:
    sheets = open_sheets(file)
    table = find_table(sheets)
    problems = Problems(table.sheet.name)
    places = place_columns(table, problems)
    problems.refuse_if_any()

    rows, asides = _sort_rows(table, places)
    names = Names(known)
    units = _read_units(table, places, rows, names, problems)

    factions = {id: Faction(name=it.name) for id, it in names.factions.new.items()}
    champions = {
        id: ChampionSheet(name=it.name, faction=it.faction)
        for id, it in names.champions.new.items()
        if it.faction
    }
    filled = {place for row in (table.header, *rows) for place in row.cells}
    return Imported(
        part=Part(factions=factions or None, champions=champions or None, units=units),
        understood=(
            f"{counted(len(units), 'unit')} in {filename or 'the file'}, "
            f"from {table.sheet.description}.",
            *_columns_read(table, places),
            *_names_met(names),
        ),
        left_out=(
            *(why_unused(table, place) for place in sorted(filled - set(places.values()))),
            *_rows_skipped([*table.above, *asides]),
            *(
                f"The {'hidden ' if it.hidden else ''}sheet {quoted(it.name or '')}."
                for it in sheets
                if it is not table.sheet
            ),
        ),
    )


def _sort_rows(table: Table, places: dict[Column, int]) -> tuple[list[Row], list[Row]]:
    """Those that are units, and those that are not."""
    units: list[Row] = []
    asides: list[Row] = []
    for row in table.body:
        (asides if _is_aside(row, table.header, places) else units).append(row)
        if len(units) > MOST_UNITS:
            raise unreadable(f"Row {row.number}: a roster has {MOST_UNITS:,} units at most.")
        if len(asides) > MOST_ASIDES:
            raise unreadable(f"Row {row.number}: over {MOST_ASIDES:,} rows so far hold no unit.")
    if not units:
        raise unreadable(f"There are no units below the header in row {table.header.number}.")
    return units, asides


def _is_aside(row: Row, header: Row, places: dict[Column, int]) -> bool:
    """A subheading or a note, a sum, or the header again."""
    if row.cells == header.cells:
        return True
    if places[FACTION] not in row.cells or places[NAME] not in row.cells:
        first = folded(next(iter(row.cells.values()))).rstrip(":")
        if first in ("total", "totals", "subtotal", "grandtotal", "sum"):
            return True
    if len(row.cells) == 1:
        # A whole unit in one cell has the wrong separators, and must not be lost as a note.
        (text,) = row.cells.values()
        return max(map(text.count, ",;\t")) < len(header.cells) - 1
    return row.cells.keys().isdisjoint(places.values())


def _read_units(
    table: Table, places: dict[Column, int], rows: list[Row], names: Names, problems: Problems
) -> dict[Id, UnitSheet]:
    read: list[tuple[Id | None, UnitSheet]] = []
    claimed: dict[Id, int] = {}
    for row in rows:
        if problems.overflowing:
            break
        if misfit := _misfit(row, table):
            problems.add(row.number, None, misfit)
            continue
        draft = Draft({it: row.cells[at] for it, at in places.items() if at in row.cells}, names)
        if draft.id and (first := claimed.setdefault(draft.id, row.number)) != row.number:
            draft.faults[ID] = f"row {first} has the id {quoted(draft.id)} too"
        for column in sorted(draft.faults, key=lambda it: places.get(it, -1)):
            label = table.label(places[column]) if column in places else column.title
            problems.add(row.number, label, draft.faults[column])
        if draft.unit:
            read.append((draft.id, draft.unit))
    problems.refuse_if_any()
    ids = Ids("unit", claimed)
    return {id or ids.new(unit.name): unit for id, unit in read}


def _misfit(row: Row, table: Table) -> str | None:
    """Why its cells cannot be trusted to stand under their headings."""
    if len(row.cells) == 1:
        return "all of it is in one cell. Separate its cells as the header's are"
    if (last := max(row.cells)) >= table.header.width:
        return (
            f"it runs to column {table.label(last)}, past the end of the header. "
            "Put quotation marks around a cell that holds a list"
        )
    return None


def _columns_read(table: Table, places: dict[Column, int]) -> Iterator[str]:
    for game in (None, *GAMES):
        headings = {it: table.header.cells[at] for it, at in places.items() if it.game == game}
        if headings:
            read = (
                it.title if folded(it.title) in folded(text) else f"{it.title} (as {quoted(text)})"
                for it, text in headings.items()
            )
            yield f"{titled(game or 'unit')} columns: {listed(read)}."


def _names_met(names: Names) -> Iterator[str]:
    for register in (names.factions, names.champions):
        if register.new:
            new = [_with_lookalike(register, it.name) for it in register.new.values()]
            yield f"{counted(len(new), f'new {register.kind}')}: {_some(new)}."
    if names.provinces.new:
        yield f"The map will need provinces with these ids: {_some(list(names.provinces.new))}."


def _with_lookalike(register: Register, name: str) -> str:
    near = register.near(name, cutoff=0.75)
    return f"{name} (not the same as {near[0]})" if near else name


def _some(names: list[str]) -> str:
    more = len(names) - MOST_LISTED
    return listed([*names[:MOST_LISTED], f"{more:,} more"] if more > 0 else names)


def _rows_skipped(rows: list[Row]) -> Iterator[str]:
    for row in rows[:MOST_LISTED]:
        yield f"Row {row.number}, which is no unit: {quoted(', '.join(row.cells.values()))}."
    if rest := rows[MOST_LISTED:]:
        yield f"More rows that are no units: {_some([str(row.number) for row in rest])}."
