"""A scenario's units as CSV, for a spreadsheet and for importing again."""

import csv
import io

from app.imports.core.target_scenario import TargetScenario, value_at
from app.imports.rosters.cells import written
from app.imports.rosters.columns import COLUMNS, COUNT, Column
from app.imports.rosters.name_resolver import Names
from engine.core.record import Json, dump
from engine.scenario.schema import Scenario


def write_roster(scenario: Scenario) -> bytes:
    """With every column of each game that some unit is in, so that the rest can be filled in."""
    target = TargetScenario.of(dump(scenario))
    units = [unit | {"id": id} for id, unit in target.units.items()]
    columns = [
        column
        for column in COLUMNS
        if column is not COUNT and (not column.game or any(column.game in unit for unit in units))
    ]
    names = Names(target)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.full_title for column in columns)
    writer.writerows([_cell(unit, column, names) for column in columns] for unit in units)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know UTF-8.


def _cell(unit: Json, column: Column, names: Names) -> str:
    value, register = value_at(unit, *column.path), names.registers.get(column)
    return written(register.spelling(value) if register is not None and value else value)
