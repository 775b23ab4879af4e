"""The database: opened once, migrated, read from any thread and written from one."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import Connection, Executable, Table, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from app.storage.backups import back_up
from engine.record import Json

T = TypeVar("T")
Write = Sequence[tuple[Executable, Json]]
"""Statements with their parameters, to be committed together or not at all."""

# A wheel has the migrations inside the package, and a checkout has them beside it.
_APP = Path(__file__).parents[1]
MIGRATIONS = _APP / "alembic" if (_APP / "alembic").is_dir() else _APP.parent / "alembic"


class Unusable(Exception):
    """The database cannot be opened. The message says why."""


def locked(file: Path) -> BaseFileLock:
    """One process writes a file. The caller releases the lock."""
    lock = FileLock(f"{file}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Unusable(f"Another War Council server is using {file}.") from None
    return lock


def revisions() -> list[str]:
    """The versions of the stored format that this program can open, the newest first."""
    return [it.revision for it in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


class Database:
    def __init__(self, url: str) -> None:
        self.file = file = sqlite_file(url)
        self._lock = locked(file)
        self._engine = create_engine(url, hide_parameters=True)
        event.listen(self._engine, "connect", _make_durable)
        try:
            self._writer = self._engine.connect()
            self._migrate()
        except DBAPIError as error:
            raise Unusable(f"{file}: {error.orig}.") from error
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None

    def _migrate(self) -> None:
        config = Config(attributes={"connection": self._writer})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self._writer.begin():
            self._writer.exec_driver_sql("BEGIN")  # The driver begins none for changes of schema.
            if found := MigrationContext.configure(self._writer).get_current_revision():
                self._prepare_to_leave(found)
            command.upgrade(config, "head")

    def _prepare_to_leave(self, revision: str) -> None:
        known = revisions()
        if revision not in known:
            raise Unusable(f"{self.file} is from a newer War Council. Upgrade this one.")
        if revision != known[0] and self._writer.exec_driver_sql("SELECT 1 FROM games").scalar():
            try:
                back_up(self.file, "migration")
            except (OSError, sqlite3.Error) as error:
                cause = f"{self.file} could not be backed up, so it was not migrated: {error}."
                raise Unusable(cause) from error

    def close(self) -> None:
        self._thread.shutdown()
        self._writer.close()
        self._engine.dispose()
        self._lock.release()

    async def read(self, query: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self._engine.connect() as connection:
                return query(connection)

        return await asyncio.to_thread(run)

    async def commit(self, write: Write) -> None:
        """Returns once the write is on disk. Writes that wait together share one sync."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if not self._committer or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        await asyncio.shield(done)

    async def absorb(self, other: Path, tables: Sequence[Table]) -> None:
        """Add all that another database has in these tables, in one transaction."""

        def run() -> None:
            with self._writer.begin():
                self._writer.exec_driver_sql("ATTACH ? AS other", (str(other),))
            try:
                with self._writer.begin():
                    for table in tables:
                        columns = ", ".join(f'"{it.name}"' for it in table.columns)
                        self._writer.exec_driver_sql(
                            f'INSERT INTO main."{table.name}" ({columns}) '
                            f'SELECT {columns} FROM other."{table.name}"'
                        )
            finally:
                with self._writer.begin():
                    self._writer.exec_driver_sql("DETACH other")

        await asyncio.wrap_future(self._thread.submit(run))

    async def _commit_waiting(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            writes = [write for write, _ in batch]
            errors = await asyncio.wrap_future(self._thread.submit(self._commit_all, writes))
            for (_, done), error in zip(batch, errors, strict=True):
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)

    def _commit_all(self, writes: list[Write]) -> list[Exception | None]:
        try:
            self._transact(writes)
        except Exception as error:
            if len(writes) == 1:
                return [error]
            # One game's failure must not be the others'.
            return [error for write in writes for error in self._commit_all([write])]
        return [None] * len(writes)

    def _transact(self, writes: list[Write]) -> None:
        # A game has one write waiting at most, so writes may be merged statement by statement.
        merged: dict[Executable, list[Json]] = defaultdict(list)
        for write in writes:
            for statement, parameters in write:
                merged[statement].append(parameters)
        with self._writer.begin():
            for statement, rows in merged.items():
                self._writer.execute(statement, rows)


def sqlite_file(url: str) -> Path:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if not parsed or not url.startswith("sqlite:///") or parsed.database in (None, "", ":memory:"):
        raise Unusable("Give the database as sqlite:///PATH, with the path of a file.")
    return Path(str(parsed.database)).resolve()


def _make_durable(connection: Any, _: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
