"""One row of a roster, and what it makes of a unit."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.imports.core.names import as_seen
from app.imports.core.target_scenario import value_at, with_value
from app.imports.rosters.cells import quoted, says_nothing, written
from app.imports.rosters.columns import (
    CHAMPION,
    COLUMNS,
    COUNT,
    FACTION,
    HP,
    ID,
    MAX_HP,
    NAME,
    PROVINCE,
    RANGE,
    TAGS,
    TYPE,
    Column,
)
from app.imports.rosters.name_resolver import Names
from engine.core.record import Json, dump, load
from engine.core.validation import message_of
from engine.core.values import Name, OwnId
from engine.model.units.roster import UnitSheet

MOST_OF_A_KIND = 100
MISSING = "it gives nothing, and {} needs it"

_NAME = TypeAdapter[str](Name)
_OWN_ID = TypeAdapter[str](OwnId)


def with_defaults(unit: Json) -> Json:
    """An unfinished unit stays as it is."""
    with suppress(ValidationError):
        return dump(load(UnitSheet, unit))
    return unit


def figure(unit: Json, column: Column) -> Any:
    """What a unit has for a column, even where it leaves that unsaid."""
    value = value_at(unit, *column.path)
    if value is None and column is MAX_HP:
        return unit.get("hp")
    if value is None and "skills" in column.path and unit.get("campaign"):
        return 0
    return value


class Entry:
    """The values in a row. Each of its cells is blamed once at most."""

    def __init__(self, cells: dict[Column, str], names: Names) -> None:
        self.faults: dict[Column, str] = {}
        self.needs: set[Column] = set()
        """The figures that a new unit must have, and that the row does not give."""
        self._cells = {
            column: text
            for column, text in cells.items()
            if column is NAME or not says_nothing(text)
        }
        self._split_hit_points()
        self._values: dict[Column, Any] = {}
        for column, text in self._cells.items():
            self._set(column, column.read, text)
        self._name_to_id(FACTION, names.faction)
        self._name_to_id(PROVINCE, names.province)
        self.faction: str | None = self._values.get(FACTION)
        if self.faction:
            self._name_to_id(CHAMPION, partial(names.champion, faction=self.faction))
        elif FACTION not in self._cells:
            self.faults[FACTION] = MISSING.format("every unit")
        self.name: str = self._values.get(NAME, "")
        self.id = self._own_id()
        self.count = self._count()

    def applied_to(self, unit: Json, name: str) -> Json:
        """The unit with this row's values. A new unit is given as `{}`."""
        merged = unit
        values = self._values | ({NAME: name} if name else {})
        for column in self._untouched(unit):
            values.pop(column, None)
            self.faults.pop(column, None)
        for column, value in values.items():
            if not unit or value != self._before(unit, column):
                merged = with_value(merged, column.path, value)
        if not unit and HP not in self._cells and MAX_HP in values:
            merged = merged | {"hp": values[MAX_HP]}
        merged = self._with_fitting_range(merged)
        self._check_blanks(unit)
        self._check_hit_points(merged)
        self._check_figures(merged)
        return merged

    def _untouched(self, unit: Json) -> list[Column]:
        """Text as it was exported is no change, though a cell cannot hold a comma within a tag."""
        return [
            column
            for column in (NAME, TAGS)
            if self._cells.get(column) == as_seen(written(value_at(unit, *column.path)))
        ]

    def _before(self, unit: Json, column: Column) -> object:
        if column is MAX_HP and self._values.get(HP, unit.get("hp")) != unit.get("hp"):
            return unit.get("max_hp")  # Left unsaid, it would follow the new HP.
        return figure(unit, column)

    def _set(self, column: Column, read: Callable[[str], object], text: str) -> None:
        self._values.pop(column, None)
        try:
            self._values[column] = read(text)
        except ValidationError as invalid:
            self._blame(column, invalid.errors()[0])
        except ValueError as error:
            self.faults[column] = str(error)

    def _blame(self, column: Column, error: Mapping[str, Any]) -> None:
        cause = message_of(error).removesuffix(".")
        self.faults.setdefault(column, f"{quoted(self._cells[column])} will not do. {cause}")

    def _split_hit_points(self) -> None:
        """9/14 is 9 HP of 14."""
        text = self._cells.get(HP, "")
        hp, slash, most = (part.strip() for part in text.removeprefix("'").partition("/"))
        if slash and hp.isdecimal() and most.isdecimal():
            self._cells[HP] = hp
            if self._cells.setdefault(MAX_HP, most) != most:
                self.faults[HP] = f"{quoted(text)} does not agree with its Max HP"

    def _name_to_id(self, column: Column, find: Callable[[str], str]) -> None:
        if column in self._values:
            self._set(column, lambda name: find(_NAME.validate_python(name)), self._values[column])

    def _own_id(self) -> str | None:
        if ID not in self._values:
            return None
        id = self._values.pop(ID)
        try:
            return _OWN_ID.validate_python(id)
        except ValidationError:
            rule = "up to 64 of a to z, digits, - and _, starting with a letter or a digit"
            self.faults[ID] = f"{quoted(id)} is no id, which is {rule}"
            return None

    def _count(self) -> int:
        count: int = self._values.pop(COUNT, 1)
        if 0 <= count <= MOST_OF_A_KIND:
            return count
        self.faults[COUNT] = (
            f"a row makes 0 to {MOST_OF_A_KIND} units, not {count}. "
            "If the column counts soldiers, give it another heading"
        )
        return 1

    def _with_fitting_range(self, unit: Json) -> Json:
        if {TYPE, RANGE} & self.faults.keys() or not {TYPE, RANGE} & self._values.keys():
            return unit
        type = value_at(unit, *TYPE.path) or "infantry"
        if type in ("infantry", "cavalry"):
            if self._values.get(RANGE):  # A 0 is how spreadsheets say that there is none.
                self.faults[RANGE] = (
                    f"{type} has no range. Make its Type ranged, hybrid or artillery"
                )
            return with_value(unit, RANGE.path, None)
        if value_at(unit, *RANGE.path) is None:
            self.faults[TYPE] = f"a unit of type {type} needs a Range increment"
        return unit

    def _check_blanks(self, unit: Json) -> None:
        joins = {column.game for column in self._cells if column.game and not unit.get(column.game)}
        for column in COLUMNS:
            is_new = column.game in joins if column.game else not unit
            if is_new and column.required and column not in {*self._cells, *self.faults}:
                self.needs.add(column)
        if not unit and HP not in self._cells and MAX_HP not in self._cells:
            self.needs.add(HP)

    def _check_hit_points(self, unit: Json) -> None:
        hp, most = unit.get("hp"), unit.get("max_hp")
        if isinstance(hp, int) and isinstance(most, int) and hp > most:
            if HP in self._values:
                self.faults[HP] = f"{hp} is more than its Max HP of {most}"
            elif MAX_HP in self._values:
                self.faults[MAX_HP] = f"{most} is less than the {hp} HP that it has"

    def _check_figures(self, unit: Json) -> None:
        """The engine judges each figure. Only those of this row are this row's faults."""
        sources = {column.path: column for column in self._values}
        if (
            HP not in self._cells
            and MAX_HP in self._values
            and unit.get("hp") == unit.get("max_hp")
        ):
            sources[HP.path] = MAX_HP
        try:
            load(UnitSheet, unit)
        except ValidationError as invalid:
            for error in invalid.errors():
                if column := sources.get(tuple(it for it in error["loc"] if isinstance(it, str))):
                    self._blame(column, error)
