"""Who sees what."""

import pytest

from engine.campaign.sheets import Glimpse, Sheet
from tests.support.war import (
    BLUE,
    GREEN,
    RED,
    SPECTATOR,
    act,
    amend,
    at,
    go,
    hold,
    refused,
    war,
)

SCOUT = hold(act("recon", province="q"))
HIDDEN = at("q", hidden=True)


def sees(game, actor=RED, unit="a"):
    seen = game.seen(actor).units.get(unit)
    return type(seen.campaign) if seen else None


@pytest.mark.parametrize(
    ("position", "shown"),
    [
        ({}, None),
        ({"red": "q"}, Glimpse),
        ({"A": "q"}, Glimpse),
        ({"A": at("p", vision=1)}, Glimpse),
        ({"A": at("p", vision=1), "a": "r"}, None),
        ({"A": at("p", vision=1), "red": "q", "a": HIDDEN}, None),
        ({"A": "q", "a": HIDDEN}, Glimpse),
        ({"x": "q", "allied": "red green"}, Glimpse),
        ({"green": "q", "allied": "red green"}, Glimpse),
        ({"x": "q", "neutral": "red green"}, None),
        ({"rules": {"fog": False}}, Sheet),
        ({"rules": {"fog": False}, "a": HIDDEN}, None),
    ],
)
def test_a_faction_sees_what_it_and_its_allies_own_occupy_or_have_in_vision(position, shown):  # C12
    assert sees(war("p-q-r", **{"A": "p", "a": "q"} | position)) is shown


def test_recon_shows_hidden_units_and_sheets_to_the_side_through_the_next_planning():  # C5
    game = war("p-q", allied="red green", A="p", a=HIDDEN).cycle(A=SCOUT)
    assert (sees(game), sees(game, GREEN)) == (Sheet, Sheet)
    assert "found a (Blue)" in game.report(RED).text
    assert sees(game.cycle()) is None


def test_recon_is_of_a_province_next_to_where_the_unit_ends():  # C5
    game = war("p-q-r", A="p", a="r")
    with refused("not_adjacent", "C5"):
        game.order(A=hold(act("recon", province="r")))
    assert sees(game.cycle(A=go("q", act("recon", province="r")))) is Sheet


def test_combat_shows_the_sheet():  # C12
    assert sees(war("p", A="p", a="p").cycle()) is Sheet


def test_a_lapsed_sighting_stays_as_it_was_until_the_unit_is_seen_again():  # C12
    game = war("p-q-r", A=at("p", vision=1), a="q").cycle(a=go("r")).edit(amend("a", hp=3)).cycle()
    last = game.seen(RED).campaign.sightings["a"]
    assert (sees(game), last.cycle, last.campaign.province, last.hp) == (None, 1, "q", 10)
    assert not game.cycle(a=go("q")).seen(RED).campaign.sightings


def test_a_unit_that_passes_through_sight_leaves_a_sighting():  # C12
    game = war("p-q-r", red="q", a=at("p", speed=2)).cycle(a=go("qr"))
    assert game.seen(RED).campaign.sightings["a"].campaign.province == "q"


def test_a_unit_seen_to_fall_leaves_no_sighting():  # C12
    game = war("p", A=at("p", offense=10), a="p").cycle()
    assert (sees(game), game.seen(RED).campaign.sightings) == (None, {})


def test_those_who_see_a_retreat_are_not_told_where_it_ends():  # C12
    game = war("p-q", A="p", a=at("p", offense=5)).cycle({"A/combat-morale": 1})
    assert game.heard(BLUE).one("withdrew").text == "A (Red) retreated from P."
    assert game.seen(BLUE).campaign.sightings["A"].campaign.province == "p"


def test_spectators_learn_who_fought_where_and_who_owns_what_and_no_more():  # C12
    game = war("p", A=at("p", offense=10), a="p").cycle()
    world = game.seen(SPECTATOR)
    assert (world.units, world.campaign.plans, world.champions) == ({}, {}, {})
    assert (world.campaign.clashes, world.provinces["p"].owner) == ({"p": ("blue", "red")}, "red")
    assert set(game.heard(SPECTATOR).types) == {"phase", "clash", "conquered", "report"}


@pytest.mark.parametrize(("what", "id"), [("unit", "a"), ("province", "q")])
def test_the_gm_reveals_to_one_faction_or_to_everyone(what, id):  # C12
    game = war("p-q", a=HIDDEN).edit(act("reveal", what=what, id=id, to="red"))
    assert [sees(game, it) for it in (RED, GREEN, SPECTATOR)] == [Sheet, None, None]
    assert sees(game.edit(act("reveal", what=what, id=id)), SPECTATOR) is Sheet


def test_a_relation_runs_both_ways_and_is_known_only_to_the_pair():  # C12
    game = war("p", A=at("p", offense=3), a="p").edit(
        act("relate", factions=["red", "blue"], relation="neutral")
    )
    assert game.seen(BLUE).campaign.relations == {"blue": {"red": "neutral"}}
    assert not game.seen(GREEN).campaign.relations
    assert game.cycle().hp["a"] == 10
