"""`same_turn`: a command that waited is never applied to a later turn or phase."""

from tests.support.battle_api import ATTACK, END_TURN, MOVE, play, refused, send, set_hp
from tests.support.campaign_api import change, ok, run_to, say, small_campaign


def test_a_move_is_refused_in_its_champions_next_turn(game, ada):
    seen = ada.get()["seq"]
    for champion in ("ada", "abe", "bo"):
        play(game.gm, END_TURN | {"champion": champion})
    refused(send(ada, MOVE, since=seen, same_turn=True), 409, "too_late")
    assert play(ada, MOVE, since=seen)["events"][0]["type"] == "moved"


def test_other_commands_of_the_same_turn_do_not_stop_it(game, ada):
    seen = ada.get()["seq"]
    play(game.gm, set_hp(50, "axes"))
    play(ada, MOVE, since=seen, same_turn=True)
    assert play(ada, END_TURN, since=seen, same_turn=True)["seq"] == seen + 3


def test_a_repeat_gets_its_first_answer_though_the_turn_has_ended(game, ada):
    late = {"key": "once", "since": ada.get()["seq"], "same_turn": True}
    first = play(ada, ATTACK, **late)
    play(ada, END_TURN)
    assert play(ada, ATTACK, **late) == first


def test_it_needs_since(ada):
    assert "since" in refused(send(ada, MOVE, same_turn=True), 422)["detail"]


def test_an_edit_is_refused_in_the_next_cycle_and_talk_is_not(server):
    game = server.new_game(small_campaign())
    late = {"since": game.gm.get()["seq"], "same_turn": True}
    run_to(game, "planning")
    decree = {"type": "decree", "edits": [change("unit", "guards", {"hp": 1})]}
    answer = game.gm.request("POST", "/campaign/commands", json=decree, params=late)
    refused(answer, 409, "too_late")
    ok(say(game.gm, "Sorry, I was away.", "everyone", params=late))
