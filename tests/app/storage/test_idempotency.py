from functools import partial

import pytest

from tests.support.battle_api import (
    ATTACK,
    BATTLE,
    END_TURN,
    MOVE,
    at_once,
    everything,
    play,
    refused,
    send,
    set_hp,
    skirmish,
)


def test_a_repeat_gets_the_first_answer_and_does_nothing(game, ada):
    first = play(ada, ATTACK, "k")
    play(ada, END_TURN)
    before = everything(game)
    assert play(ada, ATTACK, "k") == first
    assert everything(game) == before


def test_a_repeat_that_the_rules_would_accept_again_does_nothing(game):
    first = play(game.gm, set_hp(5), "k")
    last = play(game.gm, set_hp(9))
    with game.gm.stream() as stream:
        stream.next()
        assert play(game.gm, set_hp(5), "k") == first
        assert stream.drain() == []
    assert game.gm.get()["units"]["pikes"]["hp"] == 9
    assert play(game.gm, MOVE)["seq"] == last["seq"] + 1


@pytest.mark.parametrize("command", [ATTACK, set_hp(5)], ids=["once only", "repeatable"])
def test_repeats_sent_at_once_all_get_the_one_answer(game, command):
    seq = game.gm.get()["seq"]
    answers = at_once(*[partial(play, game.gm, command, "k")] * 8)
    assert answers == [{"seq": seq + 1, "events": game.gm.events(seq)}] * 8


def test_a_repeat_in_one_game_does_not_fail_the_commands_of_others(server, game):
    first = play(game.gm, set_hp(5), "k")
    others = [server.new_game(skirmish()).gm for _ in range(6)]
    answers = at_once(*(partial(play, gm, set_hp(5), "k") for gm in [game.gm, *others]))
    assert answers == [first] * 7
    assert all(gm.events(first["seq"] - 1) == first["events"] for gm in others)


def test_a_repeat_may_be_spelt_differently(ada):
    first = play(ada, ATTACK, "k")
    assert play(ada, dict(reversed(ATTACK.items())), "k") == first


def test_a_repeat_is_not_out_of_date(game, ada):
    seq = ada.get()["seq"]
    first = play(ada, MOVE, "k", since=seq)
    play(game.gm, {"type": "take_back", "unit": "scouts"})
    assert play(ada, MOVE, "k", since=seq) == first
    assert ada.get()["battles"]["ford"]["units"]["scouts"]["at"] == [0, 0]


def test_a_key_belongs_to_one_seat(game, ada):
    first = play(ada, MOVE, "k")
    refused(send(game["faction:red"], MOVE, "k"), 409)
    assert play(game["faction:red"], ATTACK, "k")["seq"] == first["seq"] + 1


@pytest.mark.parametrize(
    "other",
    [ATTACK, MOVE | {"to": [2, 0]}, MOVE | {"unit": "axes"}, MOVE | {"unit": "ghosts"}],
    ids=["legal", "illegal", "not yours", "unknown"],
)
def test_the_same_key_on_another_request_is_422(game, ada, other):
    play(ada, MOVE, "k")
    before = everything(game)
    refused(send(ada, other, "k"), 422, "key_reused")
    assert everything(game) == before


def test_the_same_key_in_another_battle_is_another_request(ada):
    play(ada, MOVE, "k")
    refused(ada.command("other", MOVE, headers={"Idempotency-Key": "k"}), 422, "key_reused")


def test_a_refusal_is_not_remembered(game, ada):
    abe, end = game["champion:abe"], END_TURN | {"champion": "abe"}
    refused(send(abe, end, "k"), 409)
    play(ada, END_TURN)
    assert play(abe, end, "k")["events"]


def test_reissuing_a_link_ignores_the_key(game):
    key = {"Idempotency-Key": "k"}
    links = [game.gm.request("POST", "/seats/spectator/link", key).json() for _ in range(2)]
    assert links[0]["token"] != links[1]["token"]


def test_a_command_is_the_same_request_whether_the_route_or_fastapi_reads_it(ada):
    """The route reads only the plain content type itself."""
    first = play(ada, MOVE, "k")
    headers = {"Idempotency-Key": "k", "Content-Type": "application/json; charset=utf-8"}
    assert ada.command(BATTLE, MOVE, headers=headers).json() == first
