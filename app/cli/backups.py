"""`warcouncil backup` and `warcouncil restore`."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from app.archive import restoring
from app.cli.output import fail
from app.settings import Settings, describe_errors
from app.storage.backups import back_up, copy
from app.storage.database import parse_location
from app.storage.errors import Unusable
from engine.core.wording import counted

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", help="sqlite:///PATH or postgresql://...", show_default="in the data folder"
    ),
]
DataDir = Annotated[Path | None, typer.Option(help="The data folder.", show_default="your own")]


def backup(
    to: Annotated[
        Path | None, typer.Argument(help="A new file.", show_default="in the backups folder")
    ] = None,
    database: DatabaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Copy the database, safely even while the server runs, and print where to."""
    with _failing_with("Cannot back up."):
        file = parse_location(
            Settings.from_flags(database=database, data_dir=data_dir).database_url()
        )
        if not isinstance(file, Path):
            raise Unusable("Back up PostgreSQL with its own pg_dump.")
        if not file.exists():
            raise Unusable(f"There is no database at {file}.")
        if to and to.exists():
            raise Unusable(f"{to} exists. Name a new file.")
        if to:
            copy(file, to)
        print(to or back_up(file, "manual"))


def restore(
    backup: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    database: DatabaseUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Put a backup in the database's place. Stop the server first.

    PostgreSQL keeps the games and drafts that it has, and gains those of the backup.
    """
    with _failing_with("Cannot restore."):
        url = Settings.from_flags(database=database, data_dir=data_dir).database_url()
        if not isinstance(file := parse_location(url), Path):
            games, drafts = restoring.move_into(backup, url)
            moved = counted(games, "game") + (f" and {counted(drafts, 'draft')}" if drafts else "")
            print(f"Added {moved}. Links work as they did when the backup was made.")
            return
        kept = restoring.restore(backup, file)
    print(f"Restored {file}. Links work as they did when the backup was made.")
    if kept:
        print(f"What it replaced is kept as {kept}")


@contextmanager
def _failing_with(prefix: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        fail(f"{prefix} {describe_errors(invalid)}")
    except (Unusable, OSError, sqlite3.Error, SQLAlchemyError) as error:
        fail(f"{prefix} {error}")
