import sys
from contextlib import ExitStack

import pytest

from tests.support.battle_api import skirmish
from tests.support.server import WARCOUNCIL, Server


@pytest.mark.skipif(sys.platform != "linux", reason="Only there is the limit raised.")
def test_a_server_holds_more_sockets_than_the_limit_that_it_started_with(tmp_path):
    command = ("sh", "-c", 'ulimit -Sn 64; exec "$@"', "sh", *WARCOUNCIL)
    with Server(tmp_path, command=command) as server, ExitStack() as sockets:
        game = server.new_game(skirmish())
        for _ in range(70):
            assert sockets.enter_context(game.gm.stream()).next()["type"] == "snapshot"
