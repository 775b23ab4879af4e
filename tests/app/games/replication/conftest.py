"""Two servers on one PostgreSQL database."""

import pytest

from tests.support.battle_api import at_once, skirmish
from tests.support.server import Server


@pytest.fixture(scope="package")
def pair(tmp_path_factory, postgres, chat):
    """Both start at once, on an empty database. A test that kills one starts it again."""
    settings = {"webhook_hosts": chat.origin, "computer_pace": 0.02}
    url = postgres.new_database()
    servers = [Server(tmp_path_factory.mktemp(it), database=url, **settings) for it in "ab"]
    try:
        yield at_once(*(it.start for it in servers))
    finally:
        for server in servers:
            server.stop()
    for server in servers:
        assert "Traceback" not in server.errors, server.errors
        assert postgres.password not in server.errors + server.printed


@pytest.fixture
def both(pair):
    """One game, as it is reached through each server. Each has it in memory."""

    def begin(scenario=None, seed=1):
        here = pair[0].new_game(scenario or skirmish(), seed)
        there = here.through(pair[1])
        assert here.gm.get() == there.gm.get()
        return here, there

    return begin
