"""The orders that are offered, and "same as last cycle"."""

from engine.campaign.orders.planning import RepeatOrders
from engine.core.record import dump
from tests.support.text_battle import RUBY
from tests.support.text_campaign import RED, at, attack, go, hold, refused, remove, war


def test_the_moves_offered_are_those_in_reach_with_attack_where_it_is_needed():  # C4
    game = war("p-q-r-s p-t-u p~v", red="t", A=at("p", speed=2), a="t").order(A=hold("dig_in"))
    moves = {it.to: it for it in game.menu("A").moves}
    assert moves.keys() == set("qrt")
    assert ([it.type for it in moves["t"].order.actions], moves["t"].drops) == (
        ["attack"],
        ("Dig In",),
    )
    assert (moves["r"].order.move, moves["r"].drops) == (("q", "r"), ())


def test_only_legal_actions_are_offered_and_the_rest_say_why():  # C5
    menu = war("p-q", A="p").menu("A")
    assert {it.action.type for it in menu.actions} == {"attack", "dig_in", "recon", "ready_action"}
    assert {it.label: it.code for it in menu.unavailable} == {
        "Entrench": "not_enough_cp",
        "Hide": "no_hiding_place",
        "Build": "not_a_builder",
        "Recover": "not_safe",
        "Rally": "nothing_to_rally",
    }


def test_a_march_needs_an_open_way():  # C4
    with refused("no_way", "C4"):
        war("p~q", A="p").menu("A", to="q")


def test_repeating_keeps_what_is_still_legal_and_leaves_new_orders_alone():  # C1
    game = war("p-q", A="p", B="p").cycle(A=go("q", "dig_in"), B=hold("dig_in"))
    game.order(B=go("q")).do(RepeatOrders, RED)
    assert [game.filed(id).text for id in "AB"] == ["Hold Q. Dig In.", "Move to Q."]
    with refused("nothing_to_repeat"):
        game.do(RepeatOrders, RED)


def test_a_repeated_attack_on_a_unit_that_fell_can_still_be_sent():  # C8
    game = war("p", A=at("p", offense=10), a="p", b="p").cycle(A=hold(attack("a")))
    assert game.order(A=dump(game.menu("A").repeat)).filed("A").text == "Hold P. Attack."


def test_an_order_whose_target_was_removed_can_still_be_added_to():  # C8
    game = war("p", A=at("p", cp=2), a="p").order(A=hold(attack("a"))).edit(remove("unit", "a"))
    dig_in = next(it for it in game.menu("A").actions if it.label == "Dig In")
    assert game.order(A=dump(dig_in.order)).filed("A").text == "Hold P. Attack. Dig In."


def test_the_path_offered_is_the_cheapest_and_then_the_one_through_friendly_land():  # C4
    game = war("p-q-t p-r-t p-s-t", red="qs", q={"cost": 2}, A=at("p", speed=3))
    assert game.menu("A", to="t").moves[0].order.move == ("s", "t")


def test_a_champion_repeats_only_the_orders_of_their_own_units():  # C1
    game = war("p", A=at("p", champion="ruby"), B="p").cycle(A=hold("dig_in"), B=hold("dig_in"))
    assert list(game.do(RepeatOrders, RUBY).state.plans["red"].orders) == ["A"]
