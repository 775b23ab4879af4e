"""Games leave memory when nobody needs them, and are none the worse for it."""

import pytest

from tests.support.battle_api import (
    ATTACK,
    MOVE,
    eventually,
    everything,
    play,
    refused,
    send,
    skirmish,
    sql,
)
from tests.support.campaign_api import ok, small_campaign
from tests.support.chat import settled
from tests.support.computer_seats import hand_over
from tests.support.monitoring import scrape
from tests.support.server import Server
from tests.support.timers import LATER, changes, set_clock


@pytest.fixture(scope="module")
def server(tmp_path_factory, chat):
    settings = {"idle_seconds": 0.1, "computer_pace": 0, "webhook_hosts": chat.origin}
    with Server(tmp_path_factory.mktemp("idle"), **settings) as running:
        yield running
        assert "Traceback" not in running.errors, running.errors


def comes_to(server, count):
    eventually(lambda: scrape(server)("warcouncil_games_in_memory") == count)


def test_a_socket_keeps_its_game_and_no_other(server):
    watched, left = server.new_game(skirmish()), server.new_game(skirmish())
    with watched.gm.stream() as stream:
        stream.next()
        first = play(left.gm, ATTACK, "k")
        refused(send(left.gm, ATTACK), 409)
        refused(send(left.gm, {"type": "dance"}), 422)
        comes_to(server, 1)
        assert play(watched.gm, ATTACK)["seq"] == stream.next()["seq"]
        assert play(left.gm, ATTACK, "k") == first
    comes_to(server, 0)
    assert play(left.gm, MOVE) == play(watched.gm, MOVE)
    assert everything(left) == everything(watched)


def test_a_deadline_a_webhook_and_a_computer_with_no_move_keep_nothing(server, chat):
    game = server.new_game(small_campaign())
    chat.hook(game, "public")
    ok(set_clock(game.gm, deadline=LATER))
    hand_over(game, "faction:blue")
    ok(game.gm.request("POST", "/reminders"))
    settled(game)
    asleep = [(LATER - 24 * 3600,)]
    eventually(lambda: sql(server, "SELECT wake_at FROM games WHERE id = ?", game.id) == asleep)
    comes_to(server, 0)
    assert "faction:blue" in game.gm.get()["campaign"]["plans"]["blue"]["ready"]


def test_a_timer_wakes_a_game_that_has_left(server):
    game = server.new_game(skirmish())
    ok(set_clock(game.gm, turn_timer={"seconds": 2}))
    comes_to(server, 0)
    eventually(
        lambda: sql(server, "SELECT 1 FROM entries WHERE game = ? AND position = 2", game.id)
    )
    ok(set_clock(game.gm))
    assert changes(game.gm)[:2] == ["set", "passed"]
