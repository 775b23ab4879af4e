"""Copies of a SQLite file, made by SQLite itself so that a server may be writing meanwhile."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

Kind = Literal["daily", "migration", "manual", "replaced"]

KEPT: dict[Kind, int] = {"daily": 7, "migration": 3}
"""The other kinds were asked for by a person, and stay until one removes them."""


def read_only(file: Path) -> closing[sqlite3.Connection]:
    """Such a connection never checkpoints, which must be left to the server's one writer."""
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))


def copy(file: Path, target: Path) -> None:
    """The target is one private file, which appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with read_only(file) as source, closing(sqlite3.connect(partial)) as copied:
            source.backup(copied)
            copied.execute("PRAGMA journal_mode = DELETE")
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def backups(file: Path, kind: Kind) -> list[Path]:
    """The oldest first."""
    start = f"{file.stem}-{kind}-"
    return sorted(it for it in (file.parent / "backups").glob("*.db") if it.name.startswith(start))


def new_backup_path(file: Path, kind: Kind) -> Path:
    folder = file.parent / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{file.stem}-{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


def back_up(file: Path, kind: Kind) -> Path:
    """Older ones go only once the new one is safe."""
    target = new_backup_path(file, kind)
    copy(file, target)
    if kind in KEPT:
        for old in backups(file, kind)[: -KEPT[kind]]:
            if old != target:  # The clock may have been set back.
                old.unlink()
    return target
