"""Double clicks, and two seats that command one unit."""

from functools import partial

import pytest

from tests.support.battle_api import ATTACK, END_TURN, MOVE, at_once, play, refused, send

FACE = {"type": "face", "unit": "scouts", "facing": "south"}


@pytest.mark.parametrize("command", [ATTACK, END_TURN], ids=["attack", "end turn"])
@pytest.mark.parametrize("seats", [["gm"] * 4, ["gm", "faction:red", "champion:ada"]])
def test_a_doubled_command_acts_once(game, command, seats):
    seq = game.gm.get()["seq"]
    answers = at_once(*(partial(send, game[seat], command) for seat in seats))
    assert sorted(it.status_code for it in answers) == [200] + [409] * (len(seats) - 1)
    assert game.gm.get()["seq"] == seq + 1


def test_a_late_end_turn_does_not_end_the_next_rounds(game, ada):
    for champion in ("ada", "abe", "bo"):
        play(game.gm, END_TURN | {"champion": champion})
    refused(send(ada, END_TURN), 409)
    assert ada.get()["battles"]["ford"]["turn"] == "ada"


def test_since_refuses_a_unit_that_someone_else_has_ordered(game, ada):
    seen = ada.get()["seq"]
    moved = play(game["faction:red"], MOVE)["seq"]
    refused(send(ada, FACE, since=seen), 409, "out_of_date")
    assert play(ada, FACE, since=moved)["seq"] == moved + 1


def test_since_overlooks_the_seats_own_orders(ada):
    seen = ada.get()["seq"]
    play(ada, MOVE, since=seen)
    assert play(ada, FACE, since=seen)["seq"] == seen + 2


def test_since_overlooks_orders_to_other_units(game, ada):
    seen = ada.get()["seq"]
    play(game.gm, MOVE)
    assert play(ada, ATTACK, since=seen)["seq"] == seen + 2


def test_since_from_the_future_is_out_of_date(ada):
    refused(send(ada, MOVE, since=ada.get()["seq"] + 1), 409, "out_of_date")


def test_out_of_date_comes_after_404_and_403(game, ada):
    seen = ada.get()["seq"]
    play(ada, MOVE)
    refused(send(game["champion:abe"], FACE, since=seen), 403)
    refused(send(ada, FACE | {"unit": "ghosts"}, since=seen + 99), 404)
