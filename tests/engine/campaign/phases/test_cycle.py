"""The phases, who may give orders and when, command points, dice keys and the end."""

import hashlib
import hmac

import pytest

from engine.campaign.orders.planning import GiveOrder, SetReady
from engine.core.dice import Dice
from engine.core.refusal import NotYours
from engine.encounters.commands import Advance
from tests.support.text_battle import RUBY
from tests.support.text_campaign import RED, SPECTATOR, act, at, go, hold, refused, war


def test_the_four_phases_come_in_turn_and_then_the_next_cycle():  # C1
    phases = war("p").cycle().heard(SPECTATOR).of("phase")
    assert [(it.cycle, it.phase) for it in phases] == [
        (1, "planning"),
        (1, "execution"),
        (1, "resolution"),
        (1, "narration"),
        (2, "planning"),
    ]


def test_only_the_gm_advances_and_a_doubled_advance_advances_once():  # C1
    game = war("p")
    with refused("gm_only", kind=NotYours):
        game.do(Advance, RED, leaving="planning", accept_suggestions=True)
    game.until("execution")
    with refused("wrong_phase", "C1"):
        game.do(Advance, leaving="planning", accept_suggestions=True)


@pytest.mark.parametrize("phase", ["execution", "resolution", "narration"])
def test_orders_are_given_only_in_planning(phase):  # C1
    with refused("wrong_phase", "C1"):
        war("p-q", A="p").until(phase).order(A=go("q"))


def test_an_order_for_a_past_cycle_is_refused():  # C1
    with refused("wrong_cycle", "C1"):
        war("p-q", A="p").cycle().do(GiveOrder, RED, cycle=1, unit="A", order=go("q"))


def test_a_player_orders_only_own_units_and_a_champion_only_theirs():  # C1
    game = war("p-q", allied="red green", A=at("p", champion="ruby"), B="p", x="p")
    for actor, unit in ((RED, "x"), (RUBY, "B")):
        with refused("not_your_unit", kind=NotYours):
            game.order(actor, **{unit: go("q")})
    assert game.order(RUBY, A=go("q")).filed("A").author == "Ruby"


def test_a_new_order_replaces_the_old_and_can_be_taken_back():  # C1
    game = war("p-q p-r", A="p", B="p").order(A=go("q"), B=go("q"))
    assert game.cycle(A=go("r"), B=None).where == {"A": "r", "B": "p"}


def test_ready_is_for_each_seat_and_lasts_until_withdrawn_or_the_next_cycle():  # C1
    game = war("p").do(SetReady, RED, seat="1", ready=True).do(SetReady, RUBY, seat="2", ready=True)
    assert game.do(SetReady, RED, seat="1", ready=False).state.plans["red"].ready == {"2": "Ruby"}
    assert game.cycle().state.plans["red"].ready == {}


def test_players_see_no_result_until_narration():  # C1
    game = war("p-q", A="p").until("resolution", A=go("q"))
    assert (game["A"].province, game.seen(RED).units["A"].campaign.province) == ("q", "p")
    assert not game.heard(RED).of("marched")
    assert game.until("narration").seen(RED).units["A"].campaign.province == "q"
    assert game.heard(RED).one("marched").path == ("p", "q")


def test_a_phase_cannot_be_left_with_a_request_open():  # C1
    game = war("p", A=at("p", actions={"raid": {"name": "Raid"}}))
    game.until("execution", A=hold(act("special", action="raid")))
    with refused("requests_open", "C1"):
        game.do(Advance, leaving="execution", accept_suggestions=False)
    with refused("not_a_choice"):
        game.answer("special:A", "retreat")
    game.gm("accept_suggestions", cycle=1).do(
        Advance, leaving="execution", accept_suggestions=False
    )
    assert game.heard().one("ruling").text == "A carried out Raid."


def test_a_units_own_action_has_its_own_cost_and_the_gm_rules_on_it():  # C3
    game = war("p", A=at("p", actions={"raid": {"name": "Raid", "cost": 2}}))
    with refused("not_enough_cp", "C3"):
        game.order(A=hold(act("special", action="raid")))
    with refused("no_such_action", "C3"):
        game.order(A=hold(act("special", action="fly")))
    game.cycle().until("execution", A=hold(act("special", action="raid")))
    game.answer("special:A", "approve").answer("special:A", "refuse", words="Rain.").cycle()
    assert "A could not carry out Raid. Rain." in game.report(RED).text


@pytest.mark.parametrize(
    ("order", "cp"), [(None, 2), (hold("dig_in"), 2), (go("q"), 1), (hold("entrench"), 1)]
)
def test_a_unit_that_neither_moves_nor_entrenches_has_one_more_cp_next_cycle(order, cp):  # C3
    assert war("p-q", A=at("p", cp=2)).cycle(A=order)["A"].cp == cp


def test_unspent_cp_is_lost():  # C3
    assert war("p", A="p").cycle().cycle().cycle()["A"].cp == 2


def test_each_action_is_ordered_once_and_all_must_be_paid_for():  # C3
    game = war("p-q", A=at("p", cp=2))
    with refused("repeated_action", "C3"):
        game.order(A=hold("dig_in", "dig_in"))
    with refused("not_enough_cp", "C3"):
        game.order(A=hold("dig_in", "entrench"))
    assert (game.order(A=hold("dig_in")).filed("A").cp_left, game["A"].cp) == (1, 2)


def test_a_units_own_cp_and_costs_come_before_the_house_rules():  # C3
    game = war(
        "p-q",
        rules={"cp": 3, "costs": {"dig_in": 3}},
        A="p",
        B=at("p", base_cp=2, costs={"dig_in": 0}),
    )
    game.order(A=go("q", "dig_in"), B=go("q", "dig_in"))
    assert [game.filed(id).cp_left for id in "AB"] == [0, 2]
    assert [game.cycle()["A"].cp, game["B"].cp] == [3, 2]


def test_a_cycles_key_is_revealed_only_once_it_is_over_and_matches_its_hash():  # C1
    game = war("p")
    promised = game.seen(SPECTATOR).campaign.dice["1"].hash
    with refused("not_past"):
        game.gm("reveal_dice", cycle=1)
    assert game.cycle().seen(SPECTATOR).campaign.dice["1"].key is None
    keys = game.gm("reveal_dice", cycle=1).seen(SPECTATOR).campaign.dice
    assert hashlib.sha256(bytes.fromhex(keys["1"].key)).hexdigest() == promised
    assert keys["2"].key is None
    assert keys["2"].hash != promised


def test_the_revealed_key_gives_the_same_roll_again():  # C1
    game = war("p", A="p")
    game.dice = Dice(b"secret")  # Unscripted.
    (roll,) = game.gm("check", unit="A", skill="culture", dc=10).heard().one("check").rolls
    key = bytes.fromhex(game.gm("end").state.dice["1"].key)
    digest = hmac.digest(key, f"{roll.label}/0".encode(), "sha256")
    assert roll.faces == (int.from_bytes(digest) % 20 + 1,)


def test_ending_releases_what_was_held_reveals_every_key_and_stops_play():  # C1
    game = war("p-q", A="p").cycle().until("execution", A=go("q")).gm("end", text="Peace.")
    assert game.seen(RED).units["A"].campaign.province == "q"
    assert game.heard(SPECTATOR).one("news").text.endswith("Peace.")
    assert [it.of_cycle for it in game.heard(SPECTATOR).of("dice_key")] == [1, 2]
    with refused("campaign_over"):
        game.until("resolution")
