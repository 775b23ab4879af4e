"""Morale checks, retreats and who ends up owning the ground."""

import pytest

from engine.encounters.commands import SetEncounter
from tests.support.text_campaign import amend, at, change, go, hold, refused, war

FAILS = {"A/combat-morale": 1}
STRONG = {"offense": 5}


@pytest.mark.parametrize(
    ("sheet", "damage", "checks"),
    [
        ({}, 4, 0),
        ({}, 5, 1),
        ({"hp": 11}, 5, 0),
        ({"hp": 3}, 0, 0),
        ({}, 10, 0),
        ({"shaken": True}, 0, 1),
        ({"shaken": True}, 5, 1),
    ],
)
def test_a_survivor_checks_once_if_hurt_to_half_or_shaken_in_a_fight(sheet, damage, checks):  # C10
    game = war("p", A=at("p", **sheet), a=at("p", offense=damage))
    assert len(game.cycle({"A/combat-morale": [20] * checks}).heard().of("check")) == checks


def test_a_shaken_unit_that_does_not_fight_does_not_check():  # C10
    assert not war("p", A=at("p", shaken=True)).cycle().heard().of("check")


@pytest.mark.parametrize(
    ("roll", "rules", "passed"), [(6, {}, True), (5, {}, False), (6, {"morale_dc": 9}, False)]
)
def test_the_check_is_d20_and_morale_points_against_the_dc(roll, rules, passed):  # C10
    game = war("p", rules=rules, A=at("p", skills={"morale": 5}, morale=2), a=at("p", **STRONG))
    assert bool(game.until("resolution", {"A/combat-morale": roll}).state.requests) != passed


def test_the_gm_sets_an_encounters_dc_and_it_outlasts_an_edit():  # C10
    game = (
        war("p", A="p", a=at("p", **STRONG))
        .until("execution")
        .do(SetEncounter, province="p", morale_dc=0)
    )
    assert game.edit(amend("A", speed=2)).cycle(FAILS).heard().one("check").passed


def test_an_entrenched_unit_checks_with_advantage():  # C5
    game = war("p", A=at("p", stance="entrenched"), a=at("p", offense=7))
    assert game.cycle({"A/combat-morale": [1, 8]}).heard().one("check").passed


@pytest.mark.parametrize(
    ("borders", "refuge"), [("p-q p-r p-s", "s"), ("p-q p-r", "r"), ("p-q", "q"), ("p-q p~s", "q")]
)
def test_a_retreat_goes_to_friendly_land_else_unowned_else_any(borders, refuge):  # C10
    game = war(f"q r s {borders}", blue="q", red="s", A="p", a=at("p", **STRONG))
    assert game.cycle(FAILS).where["A"] == refuge


def test_a_retreat_goes_first_of_all_back_the_way_the_unit_came():  # C10
    game = war("q-p-r", red="q", A="r", a=at("p", **STRONG))
    assert game.cycle(FAILS, A=go("p")).where["A"] == "r"


def test_with_nowhere_to_go_a_unit_is_suggested_shaken():  # C10
    game = war("p-q p-r p~s p-t", r={"impassable": True}, A="p", a=at("q", **STRONG), b="t")
    request = game.until("resolution", FAILS, a=go("p")).state.requests["morale:A"]
    assert (request.suggestion, request.choices) == ("shaken", ("shaken", "break", "surrender"))


def test_the_way_that_an_enemy_came_stays_barred_though_that_enemy_fell():  # C10
    game = war("p-q", A=at("p", offense=10), a=at("q", **STRONG))
    assert game.cycle(FAILS, a=go("p")).where == {"A": "p", "a": None}


def test_enemies_may_retreat_to_one_province_take_nothing_and_fight_next_cycle():  # C10
    game = war("p-q", A=at("p", **STRONG), a=at("p", **STRONG)).cycle(
        FAILS | {"a/combat-morale": 1}
    )
    assert (game.where, game.owner("p"), game.owner("q")) == ({"A": "q", "a": "q"}, None, None)
    assert game.cycle().hp == {"A": 0, "a": 0}


def test_a_retreat_counts_as_moving_and_captures_nothing():  # C10
    game = war("p-q", red="p", A="p", a=at("p", offense=6)).cycle(FAILS, A=hold("dig_in"))
    assert (game["A"].cp, game.owner("q"), game.owner("p")) == (1, None, "blue")


def test_shaken_costs_a_point_and_digs_in_through_the_next_resolution():  # C10
    game = war("p-q", A=at("p", skills={"morale": 2}), a=at("p", **STRONG))
    game.until("resolution", FAILS).answer("morale:A", "shaken").cycle()
    assert (game["A"].shaken, game["A"].morale, game["A"].province) == (True, 1, "p")
    assert game.until("resolution", a=go("q"))["A"].stance == "dug_in"
    assert (game.cycle()["A"].stance, game["A"].shaken) == (None, True)


@pytest.mark.parametrize(("choice", "fate"), [("break", "broken"), ("surrender", "surrendered")])
def test_a_broken_or_surrendered_unit_leaves_the_map_and_stays_on_the_roster(choice, fate):  # C10
    game = (
        war("p", A="p", a=at("p", **STRONG)).until("resolution", FAILS).answer("morale:A", choice)
    )
    assert game["A"].province == "p"
    assert (game.cycle()["A"].province, game["A"].fate, game.hp["A"]) == (None, fate, 5)
    with refused("off_the_map"):
        game.order(A=hold())


@pytest.mark.parametrize(
    ("position", "owner"),
    [
        ({}, "red"),
        ({"blue": "p"}, "red"),
        ({"blue": "p", "a": "p"}, "blue"),
        ({"green": "p", "allied": "red green"}, "green"),
        ({"green": "p", "neutral": "red green"}, "green"),
        ({"A": at("p", hidden=True)}, None),
        ({"allied": "red green", "x": at("p", hp=9)}, "red"),
        ({"allied": "red green", "x": at("p", hp=6), "y": at("p", hp=6)}, "green"),
        ({"neutral": "red green", "x": "p"}, "green"),
    ],
)
def test_unowned_or_enemy_land_passes_to_the_strongest_unopposed_faction(position, owner):  # C13
    assert war("p", **{"A": "p"} | position).cycle().owner("p") == owner


def test_passing_through_captures_nothing():  # C13
    game = war("p-q-r", blue="qr", A=at("p", speed=2)).cycle(A=go("qr"))
    assert [game.owner(id) for id in "pqr"] == [None, "blue", "red"]


def test_an_encounters_dc_is_for_one_cycle():  # C10
    game = war("p", A="p", a=at("p", offense=3)).until("execution")
    assert not game.do(SetEncounter, province="p", morale_dc=0).cycle().state.encounters
    assert game.cycle(FAILS).heard().one("check").dc == 8


def test_a_shaken_unit_stays_entrenched():  # C10
    game = war("p", A=at("p", stance="entrenched"), a=at("p", offense=7))
    assert (game.cycle({"A/combat-morale": [1, 1]})["A"].shaken, game["A"].stance) == (
        True,
        "entrenched",
    )


def test_a_retreat_whose_way_has_since_closed_leaves_the_unit_shaken():  # C10
    game = war("p-q", A="p", a=at("p", **STRONG)).until("resolution", FAILS)
    game.edit(change("province", "q", set={"impassable": True})).cycle()
    assert (game["A"].province, game["A"].shaken) == ("p", True)
