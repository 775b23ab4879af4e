"""Migrates the database's schema with Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from app.storage.errors import Unusable

# A wheel has the migrations inside the package, and a checkout has them beside it.
_APP = Path(__file__).parents[1]
MIGRATIONS = _APP / "alembic" if (_APP / "alembic").is_dir() else _APP.parent / "alembic"


def versions() -> list[str]:
    """The schema versions that this program can open, the newest first."""
    return [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


def _version(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def is_older(connection: Connection) -> bool:
    """Whether the database has the schema of an earlier War Council."""
    return _version(connection) in versions()[1:]


def upgrade(connection: Connection, to: str = "head") -> None:
    if _version(connection) not in (None, *versions()):
        raise Unusable("It is from a newer War Council. Upgrade this one.")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
