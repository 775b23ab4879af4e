from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from app.storage.database import Database
from app.storage.tables import GameRow


@pytest.fixture
def connection(database_url):
    with closing(Database(database_url)) as database, database.backend.reader.connect() as reader:
        yield reader


def test_the_migrations_build_the_tables_that_the_models_describe(connection):
    assert compare_metadata(MigrationContext.configure(connection), GameRow.metadata) == []


def test_the_primary_keys_match_too(connection):
    """Alembic does not compare them."""
    for name, table in GameRow.metadata.tables.items():
        built = inspect(connection).get_pk_constraint(name)
        assert built["constrained_columns"] == table.primary_key.columns.keys()


def test_commits_are_durable_whatever_the_database_would_do_by_default(database_url):
    wanted = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2, "PRAGMA foreign_keys": 1}
    if database_url.startswith("postgresql"):
        database_url += "?options=-c%20synchronous_commit%3Doff"
        wanted = {"SHOW synchronous_commit": "on"}
    with closing(Database(database_url)) as database, database.backend.writer() as writer:
        assert {it: writer.exec_driver_sql(it).scalar() for it in wanted} == wanted
