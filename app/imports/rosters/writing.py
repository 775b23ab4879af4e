"""A scenario's units as CSV, for a spreadsheet and for importing again."""

import csv
import io
from typing import Any

from app.imports.result import Known
from app.imports.rosters.cells import guarded
from app.imports.rosters.columns import CHAMPION, COLUMNS, FACTION, PROVINCE, Column
from app.imports.rosters.names import Names
from engine.record import Json, dump
from engine.scenario import Scenario


def write_roster(scenario: Scenario) -> bytes:
    """With every column of each game that some unit is in, so that the rest can be filled in."""
    units = [dump(unit) | {"id": id} for id, unit in scenario.units.items()]
    columns = [it for it in COLUMNS if not it.game or any(it.game in unit for unit in units)]
    names = Names(Known.of(scenario))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.full_title for column in columns)
    writer.writerows([_cell(unit, column, names) for column in columns] for unit in units)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know UTF-8.


def _cell(unit: Json, column: Column, names: Names) -> str | int:
    value: Any = unit
    for step in column.path:
        if (value := value.get(step)) is None:
            return ""
    registers = {FACTION: names.factions, CHAMPION: names.champions, PROVINCE: names.provinces}
    match value:
        case int():
            return value
        case list():
            return ", ".join(map(guarded, value))
        case _:
            return guarded(registers[column].spelling(value) if column in registers else value)
