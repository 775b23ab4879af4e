import asyncio
from importlib import import_module
from pkgutil import iter_modules

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from app import storage
from app.storage.database import Database
from app.storage.tables import GameRow

# A table is in the metadata only once its module has been imported.
for module in iter_modules(storage.__path__, "app.storage."):
    import_module(module.name)


@pytest.fixture
def read(tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'games.db'}")
    yield lambda query: asyncio.run(database.read(query))
    database.close()


def test_the_migrations_build_the_tables_that_the_models_describe(read):
    assert read(lambda it: compare_metadata(MigrationContext.configure(it), GameRow.metadata)) == []


def test_the_primary_keys_match_too(read):
    """Alembic does not compare them."""
    for name, table in GameRow.metadata.tables.items():
        built = read(lambda it, name=name: inspect(it).get_pk_constraint(name))
        assert built["constrained_columns"] == table.primary_key.columns.keys()


@pytest.mark.parametrize(
    ("pragma", "value"), [("journal_mode", "wal"), ("synchronous", 2), ("foreign_keys", 1)]
)
def test_connections_are_durable(read, pragma, value):
    assert read(lambda it: it.exec_driver_sql(f"PRAGMA {pragma}").scalar()) == value
