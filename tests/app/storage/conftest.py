"""Every test here runs on each database."""

import pytest

from tests.support.server import Server


@pytest.fixture(scope="package", params=["sqlite", "postgresql"])
def new_database(request):
    """A function that gives an empty database's URL, or None for the default SQLite file."""
    if request.param == "sqlite":
        return lambda: None
    return request.getfixturevalue("postgres").new_database


@pytest.fixture
def database_url(new_database, tmp_path):
    return new_database() or f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture(scope="package")
def server(tmp_path_factory, new_database):
    """A test that kills this server starts it again."""
    with Server(tmp_path_factory.mktemp("stored"), database=new_database()) as running:
        yield running
        assert "Traceback" not in running.errors, running.errors


@pytest.fixture(scope="session")
def elsewhere(mortal):
    """A server on SQLite that shares nothing with the one under test."""
    return mortal
