"""Many rows in one SQLite statement.

The driver lets go of the interpreter's lock at each statement, and a busy server is slow to give it
back. Row by row, the writer would get on only while the server stood idle.
"""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, Table

from app.storage.tables import GameRow
from engine.core.record import Json

_ROWS_TO_A_STATEMENT = 200


def insert(writer: Connection, table: Table, rows: Sequence[Json]) -> None:
    """Each row gives the same columns. No default of SQLAlchemy's is filled in."""
    names = list(rows[0])
    for marks, values in _lots(writer, table, names, rows):
        writer.exec_driver_sql(f"INSERT INTO {table.name} ({', '.join(names)}) {marks}", values)


def claim(writer: Connection, heads: Sequence[Json]) -> int:
    """Set the head of each game that stands at the revision before, and count those games."""
    names = ["id", "revision", "wake_at", "remind_at"]
    return sum(
        writer.exec_driver_sql(
            "UPDATE games SET revision = column2, wake_at = column3, remind_at = column4"
            f" FROM ({marks}) WHERE id = column1 AND revision = column2 - 1",
            values,
        ).rowcount
        for marks, values in _lots(writer, GameRow.metadata.tables["games"], names, heads)
    )


def _lots(
    writer: Connection, table: Table, names: list[str], rows: Sequence[Json]
) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Each is a `VALUES` clause and its parameters, converted as SQLAlchemy would."""
    dialect, marks = writer.dialect, f"({', '.join('?' * len(names))})"
    columns = [(it, table.c[it].type.dialect_impl(dialect).bind_processor(dialect)) for it in names]
    for first in range(0, len(rows), _ROWS_TO_A_STATEMENT):
        lot = rows[first : first + _ROWS_TO_A_STATEMENT]
        values = [
            convert(row[name]) if convert else row[name] for row in lot for name, convert in columns
        ]
        yield f"VALUES {', '.join([marks] * len(lot))}", tuple(values)
