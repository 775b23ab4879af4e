import pytest

from tests.support.battle_api import (
    ATTACK,
    END_TURN,
    MOVE,
    everything,
    play,
    refused,
    send,
    skirmish,
)
from tests.support.server import Seat


def test_a_refusal_names_the_rule_in_plain_words_and_changes_nothing(game):
    before = everything(game)
    answer = send(game["champion:bo"], {"type": "rest", "unit": "axes"})
    problem = refused(answer, 409, "not_your_turn")
    assert problem["rule"] == "B4"
    assert "Ada" in problem["detail"]
    assert everything(game) == before


def test_mending_one_fault_at_a_time_goes_401_422_404_403_409(game):
    abe, ada = game["champion:abe"], game["champion:ada"]
    far = {"type": "move", "unit": "scouts", "to": [5, 0]}
    refused(send(Seat(game, "wrong"), far | {"unit": "ghosts", "to": "far"}), 401)
    refused(send(abe, far | {"unit": "ghosts", "to": "far"}), 422)
    refused(send(abe, far | {"unit": "ghosts"}), 404)
    refused(send(abe, far), 403)
    refused(send(ada, far), 409)
    assert send(ada, MOVE).status_code == 200


def test_an_unknown_target_comes_before_a_unit_that_is_not_yours(game):
    refused(send(game["spectator"], ATTACK | {"target": "ghosts"}), 404)


def test_a_malformed_command_comes_before_an_unknown_battle(ada):
    refused(ada.command("nowhere", {"type": "dance"}), 422)
    refused(ada.command("nowhere", MOVE), 404, "unknown_battle")
    refused(ada.request("GET", "/battles/nowhere/options"), 404, "unknown_battle")


@pytest.mark.parametrize("body", [b"{", b" " * 2_000_000], ids=["broken", "too large"])
def test_401_comes_before_the_body_is_read(game, body):
    answer = Seat(game, "wrong").request("POST", "/battles/ford/commands", content=body)
    refused(answer, 401)
    assert answer.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize("header", [None, b"", b"Bearer", b"Basic TOKEN", b"TOKEN", b"Bearer \xff"])
def test_a_token_counts_only_as_a_bearer(server, game, header):
    token = game.gm.token
    headers = {} if header is None else {"Authorization": header.replace(b"TOKEN", token.encode())}
    refused(server.http.get(f"/api/games/{game.id}?token={token}", headers=headers), 401)


def test_a_token_covers_one_game_and_an_unknown_game_looks_no_different(server, game):
    other = Seat(server.new_game(skirmish()), game.gm.token).request("GET")
    game.id = "nothing"
    assert refused(other, 401) == refused(game.gm.request("GET"), 401)


@pytest.mark.parametrize(
    ("seat", "status"),
    [
        ("gm", 200),
        ("faction:red", 200),
        ("champion:ada", 200),
        ("champion:abe", 403),
        ("faction:blue", 403),
        ("champion:bo", 403),
        ("spectator", 403),
    ],
)
def test_who_may_act_for_a_champion(game, seat, status):
    assert bool(game[seat].get("/battles/ford/options")["options"]) == (status == 200)
    assert [send(game[seat], it).status_code for it in (MOVE, END_TURN)] == [status, status]


def test_options_for_one_unit_are_ready_to_post(ada):
    offered = ada.get("/battles/ford/options", unit="scouts")["options"]
    assert {option["command"]["unit"] for option in offered} == {"scouts"}
    assert play(ada, offered[0]["command"])["events"]


@pytest.mark.parametrize("declared", [True, False], ids=["with a length", "in chunks"])
def test_a_body_past_the_limit_is_413(server, ada, declared):
    def body(megabytes):
        chunks = [b" " * 100_000] * (10 * megabytes) + [b"{}"]
        return b"".join(chunks) if declared else iter(chunks)

    refused(ada.request("POST", "/battles/ford/commands", content=body(1)), 413)
    refused(server.as_host("POST", "/api/games", content=body(100)), 413)
    refused(server.as_host("POST", "/api/games", content=body(7)), 422)
