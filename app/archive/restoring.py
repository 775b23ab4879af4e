"""Restoring a backup over a SQLite file, or copying its games and drafts to PostgreSQL."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import IntegrityError

from app.drafts.queries import list_drafts
from app.games.queries import list_games
from app.storage.backups import back_up, copy, new_backup_path, read_only
from app.storage.database import Database
from app.storage.errors import Unusable
from app.storage.migrations import versions
from app.storage.sqlite import locked


def restore(backup: Path, file: Path) -> Path | None:
    """Replace `file` with the backup. Returns where the old database is kept, if there was one."""
    lock, staged = locked(file), file.with_name(f"{file.name}.restoring")
    try:
        _check(backup)
        copy(backup, staged)
        kept = _set_aside(file) if file.exists() else None
        # SQLite would apply the old database's journal to the new one.
        for suffix in ("-wal", "-shm"):
            Path(f"{file}{suffix}").unlink(missing_ok=True)
        staged.replace(file)
    finally:
        staged.unlink(missing_ok=True)
        lock.release()
    return kept


def move_into(backup: Path, url: str) -> tuple[int, int]:
    """Add a backup to a shared database, keeping ids and links. Counts its games and drafts."""
    _check(backup)
    with TemporaryDirectory() as folder, closing(Database(url)) as shared:
        staged = Path(folder, "games.db")
        copy(backup, staged)
        with closing(Database(f"sqlite:///{staged}")) as migrated:
            games, drafts = asyncio.run(list_games(migrated)), asyncio.run(list_drafts(migrated))
        try:
            shared.backend.import_tables(staged)
        except IntegrityError as error:
            what = "games or drafts" if drafts else "games"
            raise Unusable(f"{shared.backend.name} has some of these {what} already.") from error
    return len(games), len(drafts)


def _check(backup: Path) -> None:
    try:
        with read_only(backup) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not {"alembic_version", "games", "entries"} <= tables:
                raise Unusable(f"{backup} is not a War Council database.")
            found = {version for (version,) in connection.execute("SELECT * FROM alembic_version")}
    except sqlite3.Error as error:
        raise Unusable(f"{backup} is damaged, or is not a database: {error}.") from error
    if verdict != "ok" or not found:
        raise Unusable(f"{backup} is damaged: {verdict if found else 'it has no version'}.")
    if not found <= set(versions()):
        raise Unusable(f"{backup} is from a newer War Council. Upgrade this one.")


def _set_aside(file: Path) -> Path:
    try:
        return back_up(file, "replaced")
    except sqlite3.Error:  # A damaged database cannot be backed up, so copy its files.
        kept = new_backup_path(file, "replaced")
        for suffix in ("", "-wal"):
            if (part := Path(f"{file}{suffix}")).exists():
                Path(f"{kept}{suffix}").touch(mode=0o600)
                shutil.copyfile(part, f"{kept}{suffix}")
        return kept
