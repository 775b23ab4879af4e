"""Who is in supply, the line that shows it, and what hunger does."""

import pytest

from tests.support.text_campaign import at, change, hold, war

HOME = {"hub": "capital", "core": "red"}
PORT = {"hub": "port"}


def realm(borders="p-q-r", **position):
    return war(borders, **{"red": "pqr", "p": HOME, "A": "r"} | position)


def cut_off(cycles, rules=None, a=None, **sheet):
    return realm(
        "p q r-s", rules=rules, A=at("r", out_of_supply=cycles, **sheet), **{"a": a} if a else {}
    )


@pytest.mark.parametrize(
    ("position", "supplied"),
    [
        ({}, True),
        ({"red": "pq", "blue": "r", "a": "r"}, True),
        ({"a": "r"}, True),
        ({"a": "q"}, False),
        ({"a": at("q", hidden=True)}, True),
        ({"x": "q", "neutral": "red green"}, True),
        ({"red": "pr"}, False),
        ({"green": "q", "allied": "red green"}, True),
        ({"green": "q", "neutral": "red green"}, False),
        ({"q": {"impassable": True}}, False),
        ({"borders": "p~q-r"}, False),
        ({"borders": "p-q~r"}, False),
        ({"p": {"core": "red"}}, False),
        ({"p": {"core": "red"}, "r": {"hub": "base"}}, True),
        ({"borders": "p q-r", "q": {"hub": "base"}}, False),
        ({"green": "p", "allied": "red green"}, False),
        ({"A": "p", "a": "p"}, True),
        ({"borders": "p q r", "p": {}}, True),
    ],
)
def test_supply_runs_through_friendly_land_to_a_hub_joined_to_the_core(position, supplied):  # C14
    game = realm(**position)
    assert game.line("A").supplied == supplied
    assert game.cycle()["A"].out_of_supply == (not supplied)


@pytest.mark.parametrize(("blockaded", "supplied"), [("", True), ("q", False), ("p", False)])
def test_a_port_cut_off_by_land_is_supplied_by_sea_unless_blockaded(blockaded, supplied):  # C14
    game = realm("p q-r", p=PORT | {"core": "red"}, q=PORT)
    for id in blockaded:
        game.edit(change("province", id, set={"blockaded": True}))
        assert game.line("A").cut.reason == f"{id.upper()} is blockaded."
    assert game.cycle()["A"].out_of_supply == (not supplied)


def test_a_line_shows_its_route_and_where_it_is_cut():  # C14
    assert realm().line("A").route == ("r", "q", "p")
    assert realm(a="q").line("A").cut.province == "q"


def test_supply_is_counted_after_ownership():  # C1
    assert realm(red="pr", B="q").cycle()["A"].out_of_supply == 0


@pytest.mark.parametrize(
    ("cycles", "morale", "damage", "speed"), [(0, 0, 3, 3), (1, -1, 3, 3), (2, -1, 2, 2)]
)
def test_hunger_costs_morale_and_then_damage_and_speed(cycles, morale, damage, speed):  # C14
    game = cut_off(cycles, a="r", offense=3, speed=3)
    game.gm("check", unit="A", skill="morale", dc=8, dice={"A/called-morale": 10})
    assert (game.heard().one("check").total, game.menu("A").speed) == (10 + morale, speed)
    assert (game.cycle().hp["a"], game["A"].out_of_supply) == (10 - damage, cycles + 1)


@pytest.mark.parametrize("speed", [0, 1])
def test_hunger_does_not_take_speed_under_one(speed):  # C14
    assert cut_off(2, speed=speed).menu("A").speed == speed


@pytest.mark.parametrize(
    "waiver", [{"supply_waived": True}, {"rules": {"supply_penalties": False}}]
)
def test_the_gm_can_waive_the_penalties(waiver):  # C14
    assert cut_off(2, speed=3, **waiver).menu("A").speed == 3


def test_the_first_cycle_back_in_supply_ends_the_count_but_heals_nothing():  # C14
    game = realm(A=at("r", out_of_supply=2, hp=6, cp=2)).until("resolution", A=hold("recover"))
    assert not game.state.requests
    assert (game.cycle()["A"].out_of_supply, game.hp["A"]) == (0, 6)


@pytest.mark.parametrize(("roll", "count"), [(10, 1), (9, 2)])
def test_a_logistics_check_can_stop_the_count_rising(roll, count):  # C14
    game = cut_off(1, logistics_dc=12, skills={"logistics": 2})
    assert game.cycle({"A/supply-logistics": roll})["A"].out_of_supply == count


@pytest.mark.parametrize(
    ("choice", "where", "fate"),
    [
        ("hold_on", "r", None),
        ("retreat", "s", None),
        ("disband", None, "disbanded"),
        ("surrender", None, "surrendered"),
    ],
)
def test_the_third_cycle_without_supply_raises_a_request(choice, where, fate):  # C14
    game = cut_off(1).until("resolution")
    assert not game.state.requests
    assert game.cycle().until("resolution").state.requests["supply:A"].suggestion == "hold_on"
    assert (game.answer("supply:A", choice).cycle()["A"].province, game["A"].fate) == (where, fate)


def test_a_line_names_the_penalties_and_has_no_cut_where_a_commander_supplies_the_unit():  # C14
    ruby = {"unit": "A", "abilities": {"feed": {"name": "Feed", "effect": {"supplied": True}}}}
    starving = {"A": at("r", out_of_supply=2), "B": at("r", out_of_supply=1)}
    game = war("p-q-r", red="p", p={"hub": "capital", "core": "red"}, ruby=ruby, **starving)
    assert game.line("B").penalties == ("\N{MINUS SIGN}1 Morale",)
    assert (game.line("A").cut.province, game.line("A").penalties[-1]) == ("q", "no healing")
    line = game.use(("feed", "A")).line("A")
    assert (line.supplied, line.by_commander, line.cut, line.penalties) == (True, True, None, None)
