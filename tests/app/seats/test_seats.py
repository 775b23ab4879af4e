import pytest

from tests.support.battle_api import ATTACK, END_TURN, MOVE, play, refused, send
from tests.support.server import Seat

WATCHER = {"name": "Cy", "role": "spectator"}


def add(game, **actor):
    answer = game.gm.request("POST", "/seats", json={"name": "Cy", **actor})
    assert answer.status_code == 201, answer.text
    return answer.json()["id"], Seat(game, answer.json()["token"])


def listed(game):
    return {seat["id"]: seat for seat in game.gm.get("/seats")["seats"]}


def test_a_new_seat_commands_the_champions_chosen_with_their_factions_view(game):
    id, cy = add(game, role="champion", champions=["ada", "abe"])
    assert cy.get() == game["faction:red"].get()
    assert cy.get("/me") == listed(game)[id]
    assert list(listed(game))[-1] == id
    play(cy, END_TURN)
    play(cy, END_TURN | {"champion": "abe"})
    refused(send(cy, END_TURN | {"champion": "bo"}), 403)


def test_a_spectator_may_be_given_a_factions_view(game):
    _, cy = add(game, role="spectator", faction="red")
    assert cy.get() == game["faction:red"].get()
    refused(send(cy, MOVE), 403)


def test_the_log_names_who_acted_even_after_they_have_gone(game):
    seq = game.gm.get()["seq"]
    id, cy = add(game, role="faction", faction="red")
    play(cy, MOVE)
    play(game.gm, ATTACK)
    assert game.gm.request("DELETE", f"/seats/{id}").status_code == 204
    told = {(event["seq"] - seq, event["by"]) for event in game["spectator"].events(seq)}
    assert told == {(1, "Cy"), (2, "GM")}
    assert id not in listed(game)
    refused(cy.request("GET"), 401)


def test_a_changed_seat_keeps_its_link(game, ada):
    turncoat = {"name": "Turncoat", "role": "faction", "faction": "blue"}
    answer = game.gm.request("PUT", "/seats/champion:ada", json=turncoat)
    assert answer.json().items() >= turncoat.items()
    assert ada.get() == game["faction:blue"].get()
    refused(send(ada, MOVE), 403)


def test_a_revoked_link_is_dead_and_a_reissued_one_lives(game, ada):
    first = play(ada, MOVE, "k")
    assert game.gm.request("DELETE", "/seats/champion:ada/link").status_code == 204
    refused(send(ada, MOVE, "k"), 401)
    assert [id for id, seat in listed(game).items() if seat["revoked"]] == ["champion:ada"]
    new = game.gm.request("POST", "/seats/champion:ada/link").json()
    assert new["link"].endswith(f"#token={new['token']}")
    assert play(Seat(game, new["token"]), MOVE, "k") == first
    refused(ada.request("GET"), 401)


def test_reissuing_ends_the_old_link_and_no_other(game, ada):
    game.gm.request("POST", "/seats/champion:ada/link").raise_for_status()
    refused(ada.request("GET"), 401)
    assert play(game["faction:red"], MOVE)["events"]


def test_the_host_reissues_the_gms_link(server, game):
    refused(game.gm.request("POST", "/gm-link"), 401)
    new = server.as_host("POST", f"/api/games/{game.id}/gm-link").json()
    refused(game.gm.request("GET"), 401)
    assert Seat(game, new["token"]).get("/me")["role"] == "gm"


@pytest.mark.parametrize("call", ["DELETE /seats/gm", "DELETE /seats/gm/link", "PUT /seats/gm"])
def test_a_game_cannot_lose_its_gm(game, call):
    refused(game.gm.request(*call.split(), json=WATCHER), 409)
    assert game.gm.get("/me")["role"] == "gm"


def test_only_a_gm_manages_seats(game):
    before = listed(game)
    calls = ["GET ", "POST ", "PUT /spectator", "DELETE /spectator"]
    for call in (*calls, "POST /gm/link", "DELETE /spectator/link"):
        method, path = call.split(" ")
        for seat in ("faction:red", "champion:ada", "spectator"):
            refused(game[seat].request(method, f"/seats{path}", json=WATCHER), 403)
    assert listed(game) == before


@pytest.mark.parametrize(
    ("actor", "status"),
    [
        ({"name": "  "}, 422),
        ({"role": "champion"}, 422),
        ({"role": "faction"}, 422),
        ({"role": "gm", "faction": "red"}, 422),
        ({"champions": ["ada"]}, 422),
        ({"role": "champion", "champions": ["ada", "bo"]}, 422),
        ({"role": "champion", "champions": ["ada"], "faction": "blue"}, 422),
        ({"role": "champion", "champions": ["zed"]}, 404),
        ({"role": "faction", "faction": "green"}, 404),
    ],
)
def test_a_seat_that_makes_no_sense_is_refused_whoever_asks(game, ada, actor, status):
    before = listed(game)
    for seat in (game.gm, ada):
        refused(seat.request("POST", "/seats", json=WATCHER | actor), status)
        refused(seat.request("PUT", "/seats/spectator", json=WATCHER | actor), status)
    assert listed(game) == before


def test_the_list_shows_who_is_online_and_no_secret(game, ada):
    with ada.stream() as stream:
        assert stream.next()["seat"]["id"] == "champion:ada"
        seats = listed(game)
    assert [id for id, seat in seats.items() if seat["online"]] == ["champion:ada"]
    assert "token" not in str(seats)


@pytest.mark.parametrize(
    ("host", "local"),
    [
        ("127.0.0.1:8000", True),
        ("localhost", True),
        ("[::1]:8000", True),
        ("0.0.0.0:8000", True),
        ("192.0.2.7:8000", False),
        ("den.example", False),
    ],
)
def test_the_gm_is_told_when_links_work_only_on_this_computer(game, host, local):
    players = game.gm.request("GET", "/seats", {"Host": host}).json()
    assert ("local_only" in players) == local
    assert not local or players["local_only"]["listening_on_network"] is False
