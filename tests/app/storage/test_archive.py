from app.storage.tables import GameRow
from tests.support.battle_api import BATTLE, END_TURN, eventually, play, refused, send, sql
from tests.support.campaign_api import ok
from tests.support.exports import export, under_way
from tests.support.timers import LATER, set_clock, wake_at

COMPUTER = {"name": "Red", "role": "faction", "faction": "red", "computer": True}


def set_archived(seat, archived):
    return seat.request("PUT", "/archive", json={"archived": archived})


def test_an_archived_game_is_read_but_not_changed(server):
    game = under_way(server)
    ada = game["champion:ada"]
    ok(set_clock(game.gm, deadline=LATER, turn_timer={"seconds": 600}))
    refused(set_archived(ada, True), 403, "gm_only")
    with ada.stream() as stream:
        stream.next()
        ok(set_archived(game.gm, True))
        assert [stream.next()["events"][0]["change"] for _ in range(2)] == ["paused", "paused"]
        assert stream.close_code() == 1013
    assert wake_at(game) is None
    refused(send(ada, END_TURN), 409, "archived")
    refused(game.gm.request("PUT", f"/battles/{BATTLE}/computer"), 409, "archived")
    assert ada.get(f"/battles/{BATTLE}/options")["options"] == []
    published = ada.get()["battles"][BATTLE]["dice_hash"]
    export(game)
    assert ada.get()["battles"][BATTLE]["dice_hash"] != published
    refused(send(ada, END_TURN), 409, "archived")
    assert ada.get("/archive") == {"archived": True}
    ok(set_archived(game.gm, False))
    play(ada, END_TURN)


def test_the_computer_takes_up_a_game_that_comes_back_into_play(game):
    ok(set_archived(game.gm, True))
    ok(game.gm.request("PUT", "/seats/faction:red", json=COMPUTER))
    seq = game.gm.get()["seq"]
    ok(set_archived(game.gm, False))
    eventually(lambda: game.gm.get()["seq"] > seq)
    ok(set_archived(game.gm, True))


def test_deleting_closes_the_sockets_and_leaves_no_row(server):
    game, other = under_way(server), under_way(server)
    export(game)
    refused(game["faction:red"].request("DELETE"), 403, "gm_only")
    with game["spectator"].stream() as stream:
        stream.next()
        assert game.gm.request("DELETE").status_code == 204
        assert stream.close_code() == 4401
    refused(game.gm.request("GET"), 401)
    refused(server.as_host("POST", f"/api/games/{game.id}/gm-link"), 404)
    for table in GameRow.metadata.tables.keys() - {"tallies"}:  # Those expire by themselves.
        assert not any(game.id in row for row in sql(server, f"SELECT * FROM {table}")), table
    play(other["champion:ada"], END_TURN)
