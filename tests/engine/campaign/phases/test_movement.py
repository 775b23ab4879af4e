"""Paths, meetings on the way, and marches over several cycles."""

import pytest

from engine.core.record import dump
from tests.support.text_campaign import GM, RED, at, attack, go, refused, war


@pytest.mark.parametrize(("speed", "path"), [(1, "q"), (2, "qr"), (1, "t"), (4, "qrs")])
def test_a_unit_goes_as_far_as_its_speed_pays_for_and_one_step_ignores_cost(speed, path):  # C4
    game = war("t-p-q-r-s", t={"cost": 9}, s={"cost": 2}, A=at("p", speed=speed))
    assert game.cycle(A=go(path)).where == {"A": path[-1]}


@pytest.mark.parametrize(
    ("speed", "path", "code"),
    [
        (0, "q", "too_far"),
        (1, "qr", "too_far"),
        (3, "qrs", "too_far"),
        (3, "r", "no_border"),
        (3, "p", "no_border"),
        (3, "t", "impassable"),
        (3, "u", "border_closed"),
    ],
)
def test_a_path_that_is_too_dear_or_barred_is_refused(speed, path, code):  # C4
    game = war("t-p-q-r-s u~p", t={"impassable": True}, s={"cost": 2}, A=at("p", speed=speed))
    with refused(code, "C4"):
        game.order(A=go(path))


def test_a_speed_trait_counts_only_in_its_terrain():  # C2
    skis = [{"name": "Skis", "speed": 1, "terrain": ["hills"]}]
    game = war("p-q", p={"terrain": "hills"}, A=at("p", traits=skis), B=at("q", traits=skis))
    assert [game.menu(id).speed for id in "AB"] == [2, 1]


def test_entering_a_seen_enemys_province_needs_attack_and_ends_the_path():  # C4
    game = war("p-q-r", A=at("p", speed=2, vision=1), a="q")
    with refused("needs_attack", "C4"):
        game.order(A=go("q"))
    with refused("through_the_enemy", "C4"):
        game.order(A=go("qr", attack()))
    assert game.cycle(A=go("q", attack())).where["A"] == "q"


@pytest.mark.parametrize("by", [RED, GM])
def test_an_unseen_enemy_forbids_no_order_but_stops_the_move(by):  # C4
    game = war("p-q-r", A=at("p", speed=2, offense=3), a="q").order(by, A=go("qr")).cycle()
    assert (game.where, game.hp["a"]) == ({"A": "q", "a": "q"}, 7)


def test_units_step_together_so_an_enemy_that_leaves_in_the_same_step_is_missed():  # C4
    game = war("p-q-r q-s", A=at("p", speed=2), a="q")
    assert game.cycle(A=go("qr"), a=go("s")).where == {"A": "r", "a": "s"}


def test_three_enemies_that_enter_one_province_all_stop_and_fight():  # C4
    fast = {"speed": 2, "offense": 1}
    game = war("p-s q-s r-s-t", A=at("p", **fast), a=at("q", **fast), x=at("r", **fast))
    game.cycle(A=go("st"), a=go("st"), x=go("st"))
    assert set(game.where.values()) == {"s"}
    assert game.state.clashes == {"s": ("blue", "green", "red")}


@pytest.mark.parametrize("relation", ["allied", "neutral"])
def test_those_who_are_not_enemies_neither_stop_nor_fight_one_another(relation):  # C4
    game = war(
        "p-q-r", **{relation: "red green"}, A=at("p", speed=2, offense=5), x="q", y="q", z="r"
    )
    game.cycle(A=go("qr"), x=go("p"))
    assert game.where == {"A": "r", "x": "p", "y": "q", "z": "r"}
    assert not game.heard().of("shot")


@pytest.mark.parametrize(
    ("red", "blue", "met_in"), [(10, 11, "q"), (10, 13, "p"), ([10, 1], [12, 9], "p")]
)
def test_head_on_the_best_tactics_of_each_side_rolls_and_the_losers_stay(red, blue, met_in):  # C4
    game = war("r-p-q", A="p", B=at("p", skills={"tactics": 2}), a=at("q", speed=2))
    game.cycle({"B/head-on": red, "a/head-on": blue}, A=go("q"), B=go("q"), a=go("pr"))
    assert set(game.where.values()) == {met_in}


def test_a_head_on_loser_earns_nothing_for_holding():  # C3
    game = war("p-q", A="p", a="q").cycle({"A/head-on": 1, "a/head-on": 2}, A=go("q"), a=go("p"))
    assert game["A"].cp == 1


def test_a_neutral_crosses_a_border_on_which_others_meet_head_on():  # C4
    game = war("p-q", allied="red green", neutral="blue green", A="p", x="p", a="q")
    game.cycle({"A/head-on": 1, "a/head-on": 2}, A=go("q"), x=go("q"), a=go("p"))
    assert game.where == {"A": "p", "x": "q", "a": "p"}


def test_a_unit_in_contact_moves_one_step_to_land_that_no_enemy_owns():  # C4
    game = war("s-p-q-r", blue="s", A=at("p", speed=3), a="p")
    for path in ("qr", "s"):
        with refused("in_contact", "C4"):
            game.order(A=go(path))
    assert game.cycle(A=go("q")).where["A"] == "q"


def test_a_march_is_ordered_anew_each_cycle_until_it_arrives():  # C4
    game = war("p-q-r-s-t-u", A=at("p", speed=2))
    (march,) = game.menu("A", to="u").moves
    game.order(A=dump(march.order))
    assert [game.cycle().where["A"] for _ in range(4)] == ["r", "t", "u", "u"]


@pytest.mark.parametrize(("enemy", "vision"), [("q", 0), ("r", 1)])
def test_a_march_is_broken_off_on_contact_or_before_a_seen_enemy(enemy, vision):  # C4
    game = war("p-q-r-s", A=at("p", vision=vision), a=enemy).cycle(A=go("q", onward="rs"))
    assert game.filed("A") is None
    assert "broke off the march to S" in game.heard(RED)[-1].text


def test_a_march_is_broken_off_by_a_fight_that_it_won():  # C4
    game = war("p-q-r", A=at("p", offense=10), a="q").cycle(A=go("q", onward="r"))
    assert game.filed("A") is None


@pytest.mark.parametrize(
    ("order", "code"), [(go("", onward="q"), "no_first_leg"), (go("q", onward="s"), "no_border")]
)
def test_a_march_must_start_now_and_follow_borders(order, code):  # C4
    with refused(code, "C4"):
        war("p-q-r-s", A="p").order(A=order)
