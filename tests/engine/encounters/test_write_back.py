"""From the board back to the map (J4)."""

import pytest

from engine.battle.options import options
from engine.core.refusal import NotYours
from tests.support.text_campaign import BLUE, GM, RED, at, go, refused, remove, war

ONE = "q:1"


def invasion(borders="p-q-r", **more):
    return war(borders, **{"A": "p", "B": "p", "a": "q", "b": "q"} | more).to_board(
        "q", A=go("q", "attack"), B=go("q", "attack")
    )


def test_hp_and_losses_are_written_back_and_the_victor_takes_the_province():  # J4, C13
    game = invasion().settle(ONE, "initiator", A=4, B=0, a=2).until("narration")
    assert game.hp == {"A": 4, "B": 0, "a": 2, "b": 10}
    assert game.where == {"A": "q", "B": None, "a": "r", "b": "r"}
    assert (game["B"].fate, game.owner("q")) == ("destroyed", "red")
    assert "Red won" in game.report(BLUE).text


def test_a_beaten_invader_goes_back_the_way_it_came():  # J4, C10
    game = invasion().settle(ONE, "defender").until("narration")
    assert game.where == {"A": "p", "B": "p", "a": "q", "b": "q"}


@pytest.mark.parametrize(("borders", "more"), [("p-q", {}), ("p-q-r", {"C": "r"})])
def test_the_beaten_surrender_when_they_cannot_retreat(borders, more):  # J4, C10
    game = invasion(borders, **more).settle(ONE, "initiator").until("narration")
    assert [(game[id].province, game[id].fate) for id in "ab"] == [(None, "surrendered")] * 2


def test_with_no_victor_both_stay_and_can_fight_again_next_cycle():  # J4
    game = invasion().settle(ONE, A=3).until("narration")
    assert set(game.where.values()) == {"q"}
    assert game.until("planning").to_board("q").battle("q:2").roster["A"].start_hp == 3


def test_a_released_prisoner_retreats_with_one_hp_and_the_others_are_gone():  # J4, B17
    game = invasion().fight(ONE, "enter_result", victor="initiator", hp={}, prisoners=["a", "b"])
    game.fight(ONE, "close", release=["a"]).until("narration")
    assert (game.hp["a"], game.where["a"]) == (1, "r")
    assert (game.hp["b"], game.where["b"], game["b"].fate) == (0, None, "surrendered")


def test_the_fallen_of_a_battle_still_open_stay_on_the_map_as_they_may_be_reformed():  # J4, B17
    game = war("p-q", A="p", a="p", B="q", b="q").to_board("pq")
    game.fight(ONE, "place", unit="B", at=(0, 0)).fight(ONE, "set_hp", unit="B", hp=0)
    assert game.settle("p:1").where["B"] == "q"


def test_a_unit_that_changed_sides_stays_with_the_victors_and_drops_its_commander():  # J4, C11
    game = invasion(ruby={"unit": "A"}).fight(ONE, "assign", unit="A", champion="stand-in:blue")
    game.settle(ONE, "defender").until("narration")
    assert (game.game.units["A"].faction, game.where["A"]) == ("blue", "q")
    assert game.game.champions["ruby"].commander.unit is None


def test_a_unit_that_changed_sides_does_not_cut_off_those_it_marched_in_with():  # J4, C10
    game = invasion("p-q").fight(ONE, "assign", unit="A", champion="stand-in:blue")
    assert game.settle(ONE, "defender").until("narration").where["B"] == "p"


def test_survivors_stay_as_the_battle_left_them_while_narration_is_awaited():  # J4, C1
    game = invasion(A=at("p", vision=1)).settle(ONE, "initiator", A=4, a=2)
    assert [game.seen(RED).units[id].hp for id in "Aa"] == [4, 2]


@pytest.mark.parametrize("gone", [False, True])
def test_a_closed_battle_still_answers_when_those_in_it_are_out_of_sight_or_gone(gone):  # J4
    game = invasion().settle(ONE, "initiator", a=0).until("planning")
    if gone:
        game.edit(remove("faction", "blue"))
    assert not any(options(game.seen(it), ONE, it).options for it in (GM, RED))
    for type, fields, code in (
        ("rest", {"unit": "a"}, "not_your_unit"),
        ("end_turn", {"champion": "stand-in:blue", "round": 1}, "not_your_champion"),
        ("leave_unit", {"champion": "stand-in:blue"}, "not_your_champion"),
        ("offer_ceasefire", {"side": "defender"}, "not_your_side"),
    ):
        with refused(code, kind=NotYours):
            game.fight(ONE, type, by=RED, **fields)
        with refused("wrong_stage"):
            game.fight(ONE, type, **fields)
