"""Small rosters, saved in each way that we read."""

import csv
import io

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from app.imports.core.target_scenario import TargetScenario
from app.imports.rosters.reading import read_roster
from engine.core.dice import Dice
from engine.core.record import load
from engine.core.refusal import Malformed
from engine.scenario.schema import Scenario
from engine.scenario.start import start

CAMPAIGN = [
    ["Name", "Faction", "Province", "HP", "Offense", "Armor", "Defense", "Speed", "Tags", "Morale"],
    ["Légion d'Or", "Hill Clans", "Crag", 12, "2d6+1", 1, 3, 1, "spears, engineer", 3],
    ["Jäger", "Vale", "Salt Pans", 8, 4, 0, -1, 2, "", 2],
]
BATTLE = [
    ["Name", "Faction", "HP", "Attack", "Defense", "Damage", "Speed", "Morale", "Type", "Range"],
    ["Pikes", "Vale", 20, 5, 14, "1d8+2", 3, 8, "", ""],
    ["Bows", "Vale", 12, 4, 11, "1d6", 3, 6, "Ranged", 2],
]
WORLD = {
    "name": "The salt road",
    "factions": {"hill": {"name": "Hill Clans"}, "vale": {"name": "Vale Militia"}},
    "champions": {"una": {"name": "Una the Bold", "faction": "hill"}},
    "provinces": {"crag": {"name": "Crag", "neighbors": ["pans"]}, "pans": {"name": "Salt Pans"}},
}


def known(world=WORLD):
    return TargetScenario.of(world)


def text(rows, **dialect):
    written = io.StringIO()
    csv.writer(written, **dialect).writerows(rows)
    return written.getvalue()


def xlsx(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(repeat_last_row=1, spans=None, **sheets):
    """`spans` gives the height and the width of each merged cell, by its row and column."""
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for y, row in enumerate(rows):
            repeats = repeat_last_row if row is rows[-1] else 1
            table.addElement(line := TableRow(numberrowsrepeated=repeats))
            for x, value in enumerate(row or [""]):
                line.addElement(cell := _ods_cell(value))
                if span := (spans or {}).get((y, x)):
                    cell.setAttribute("numberrowsspanned", span[0])
                    cell.setAttribute("numbercolumnsspanned", span[1])
        # LibreOffice pads a formatted sheet to its full size.
        table.addElement(padding := TableRow(numberrowsrepeated=1_000_000))
        padding.addElement(TableCell(numbercolumnsrepeated=1024))
    book.save(file := io.BytesIO())
    return file.getvalue()


def _ods_cell(value):
    if value == "":
        return TableCell()
    if not isinstance(value, str):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell


def changed(rows, row=1, **cells):
    """With these cells of one row changed. A heading that is new adds a column."""
    headings = [*rows[0], *(heading for heading in cells if heading not in rows[0])]
    records = [dict(zip(rows[0], it, strict=True)) for it in rows]
    records[0] = {heading: heading for heading in headings}
    records[row] |= cells
    return [[record.get(heading, "") for heading in headings] for record in records]


def read(roster, known=None):
    roster = text(roster) if isinstance(roster, list) else roster
    file = roster.encode() if isinstance(roster, str) else roster
    return read_roster(file, "army", known or TargetScenario())


def units(roster, known=None):
    return read(roster, known).part.units


def refusal(roster, known=None):
    with pytest.raises(Malformed) as refused:
        read(roster, known)
    assert refused.value.code == "bad_file"
    return refused.value.detail


def joined(world, part):
    return world | {key: world.get(key, {}) | more for key, more in part.items()}


def started(world, imported):
    game, _ = start(load(Scenario, imported.laid_over(world)), Dice(b""))
    return game
