"""One row of a roster, as a unit."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from app.imports.rosters.cells import quoted, says_nothing
from app.imports.rosters.columns import (
    CHAMPION,
    COLUMNS,
    FACTION,
    HP,
    ID,
    MAX_HP,
    NAME,
    PROVINCE,
    RANGE,
    TYPE,
    Column,
)
from app.imports.rosters.names import Names
from engine.record import Json, load
from engine.roster import UnitSheet
from engine.values import Name, OwnId

_NAME = TypeAdapter[str](Name)
_OWN_ID = TypeAdapter[str](OwnId)
_PLAINLY = {
    "greater_than_equal": "is too low: the least is {ge}",
    "less_than_equal": "is too high: the most is {le}",
    "string_too_long": "is too long: the most is {max_length} characters",
    "too_long": "is too long a list: the most is {max_length}",
    "string_pattern_mismatch": "has a control character in it",
    "value_error": "will not do: {error}",
}


class Draft:
    """A row on its way to being a unit. Each of its cells is blamed once at most."""

    def __init__(self, cells: dict[Column, str], names: Names) -> None:
        self.faults: dict[Column, str] = {}
        self._cells = {
            column: text
            for column, text in cells.items()
            if column is NAME or not says_nothing(text)
        }
        self._values: dict[Column, Any] = {}
        for column, text in self._cells.items():
            self._set(column, column.read, text)
        self._check_blanks()
        self._check_hit_points()
        self._check_range()
        self._match(names)
        self.id: str | None = self._own_id()
        self.unit: UnitSheet | None = self._loaded()

    def _set(self, column: Column, read: Callable[[str], object], text: str) -> None:
        self._values.pop(column, None)
        try:
            self._values[column] = read(text)
        except ValidationError as invalid:
            self._blame(column, invalid.errors()[0])
        except ValueError as error:
            self.faults[column] = str(error)

    def _blame(self, column: Column, error: Mapping[str, Any]) -> None:
        wording = _PLAINLY.get(error["type"])
        cause = wording.format_map(error["ctx"]) if wording else f"will not do: {error['msg']}"
        self.faults.setdefault(column, f"{quoted(self._cells[column])} {cause}")

    def _check_blanks(self) -> None:
        games = {None, *(column.game for column in self._cells)}
        for column in COLUMNS:
            if column.required and column.game in games and column not in self._cells:
                who = f"a unit with {column.game} figures" if column.game else "every unit"
                self.faults[column] = f"it gives nothing, and {who} needs it"

    def _check_hit_points(self) -> None:
        hp, most = self._values.get(HP), self._values.get(MAX_HP)
        if HP not in self._cells and MAX_HP not in self._cells:
            self.faults[HP] = "it gives nothing, and every unit needs it"
        elif hp is not None and most is not None and hp > most:
            self.faults[HP] = f"{hp} is more than its Max HP of {most}"

    def _check_range(self) -> None:
        if TYPE in self.faults or RANGE in self.faults:
            return
        type = self._values.get(TYPE, "infantry")
        if type not in ("infantry", "cavalry"):
            if RANGE not in self._values:
                self.faults[TYPE] = f"a unit of type {type} needs a Range increment"
        elif self._values.pop(RANGE, 0):  # A 0 is how spreadsheets say that there is none.
            self.faults[RANGE] = f"{type} has no range. Make its Type ranged, hybrid or artillery"

    def _match(self, names: Names) -> None:
        self._name_to_id(FACTION, names.faction)
        self._name_to_id(PROVINCE, names.province)
        if faction := self._values.get(FACTION):
            self._name_to_id(CHAMPION, partial(names.champion, faction=faction))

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

    def _loaded(self) -> UnitSheet | None:
        """The engine judges each figure, and its complaints are led back to their cells."""
        sources = {column.path: column for column in self._values}
        if HP not in self._cells and MAX_HP in self._values:
            sources[HP.path] = MAX_HP
        document: Json = {}
        for (*parents, field), column in sources.items():
            holder = document
            for parent in parents:
                holder = holder.setdefault(parent, {})
            holder[field] = self._values[column]
        try:
            return load(UnitSheet, document)
        except ValidationError as invalid:
            for error in invalid.errors():
                if error["type"] != "missing":  # Its cell has been blamed already.
                    path = tuple(step for step in error["loc"] if isinstance(step, str))
                    self._blame(sources[path], error)
            return None
