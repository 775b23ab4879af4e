"""When the database fails, the answer is 503, and memory still agrees with the disk."""

from contextlib import contextmanager

import pytest

from tests.support.battle_api import ATTACK, MOVE, everything, play, refused, send, skirmish, sql


@contextmanager
def failing(server, table):
    """The database itself refuses to add a row."""
    if server.database:
        start = f"ALTER TABLE {table} ADD CONSTRAINT fail CHECK (1 / length(left(game, 0)) = 0)"
        start, end = f"{start} NOT VALID", f"ALTER TABLE {table} DROP CONSTRAINT fail"
    else:
        start = f"CREATE TRIGGER fail BEFORE INSERT ON {table} BEGIN SELECT json('no'); END"
        end = "DROP TRIGGER fail"
    sql(server, start)
    try:
        yield
    finally:
        sql(server, end)


@contextmanager
def unreadable(server, table):
    sql(server, f"ALTER TABLE {table} RENAME TO elsewhere")
    try:
        yield
    finally:
        sql(server, f"ALTER TABLE elsewhere RENAME TO {table}")


def test_nobody_hears_of_a_command_that_was_not_stored_and_a_retry_acts_once(server, game, ada):
    before = everything(game)
    with ada.stream() as stream:
        stream.next()
        with failing(server, "updates"):
            refused(send(ada, ATTACK, "k"), 503)
        assert stream.drain() == []
        assert everything(game) == before
        assert sql(server, "SELECT position FROM entries WHERE game = ?", game.id) == [(0,)]
        answer = play(ada, ATTACK, "k")
        assert [update["seq"] for update in stream.drain()] == [answer["seq"]]
    untroubled = server.new_game(skirmish())
    play(untroubled["champion:ada"], ATTACK)
    assert everything(game) == everything(untroubled)
    server.kill()
    server.start()
    assert everything(game) == everything(untroubled)
    assert "could not be stored" in server.errors


def test_a_game_that_was_not_stored_leaves_nothing_behind(server):
    before = server.as_host("GET", "/api/games").json()
    with failing(server, "updates"):
        refused(server.as_host("POST", "/api/games", json={"scenario": skirmish()}), 503)
    assert server.as_host("GET", "/api/games").json() == before


def test_a_link_whose_successor_was_not_stored_goes_on_working(server, game, ada):
    with failing(server, "seats"):
        refused(game.gm.request("POST", "/seats/champion:ada/link"), 503)
    assert play(ada, MOVE)["events"]


def test_a_database_that_cannot_even_be_read_is_503_until_it_is_back(server, game, ada):
    before = everything(game)
    with unreadable(server, "updates"):
        refused(send(ada, MOVE, "k"), 503)
        refused(ada.request("GET", "/events"), 503)
    assert everything(game) == before
    assert play(ada, MOVE, "k")["seq"] == before["faction:red"][0]["seq"] + 1


@pytest.mark.parametrize("loaded", [False, True], ids=["loading", "resuming"])
def test_a_socket_is_told_to_reconnect_while_the_database_fails(server, game, loaded):
    if loaded:
        game.gm.get()
    with unreadable(server, "updates"), game.gm.stream(after=0) as stream:
        assert stream.close_code() == 1013
