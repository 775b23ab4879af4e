"""Putting a backup in the place of a database."""

import shutil
import sqlite3
from pathlib import Path

from app.storage.backups import back_up, copy, new_backup_path, read_only
from app.storage.database import Unusable, locked, revisions


def restore(backup: Path, file: Path) -> Path | None:
    """Where the database that it replaced is kept, if there was one."""
    lock, staged = locked(file), file.with_name(f"{file.name}.restoring")
    try:
        _check(backup)
        copy(backup, staged)
        kept = _keep(file) if file.exists() else None
        # SQLite would apply the old database's journal to the new one.
        for suffix in ("-wal", "-shm"):
            Path(f"{file}{suffix}").unlink(missing_ok=True)
        staged.replace(file)
    finally:
        staged.unlink(missing_ok=True)
        lock.release()
    return kept


def _check(backup: Path) -> None:
    try:
        with read_only(backup) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not {"alembic_version", "games", "entries"} <= tables:
                raise Unusable(f"{backup} is not a War Council database.")
            versions = {it for (it,) in connection.execute("SELECT * FROM alembic_version")}
    except sqlite3.Error as error:
        raise Unusable(f"{backup} is damaged, or is not a database: {error}.") from error
    if verdict != "ok" or not versions:
        raise Unusable(f"{backup} is damaged: {verdict if versions else 'it has no version'}.")
    if not versions <= set(revisions()):
        raise Unusable(f"{backup} is from a newer War Council. Upgrade this one.")


def _keep(file: Path) -> Path:
    try:
        return back_up(file, "replaced")
    except sqlite3.Error:  # It may be for this very damage that it is being replaced.
        kept = new_backup_path(file, "replaced")
        for suffix in ("", "-wal"):
            if (part := Path(f"{file}{suffix}")).exists():
                Path(f"{kept}{suffix}").touch(mode=0o600)
                shutil.copyfile(part, f"{kept}{suffix}")
        return kept
