"""Who sees a battle, and twin games that differ only in what a battle must not show."""

import pytest

from engine.battle.options import options
from engine.core.record import dump
from engine.core.refusal import Refusal, Unknown
from tests.support.text_battle import STATS
from tests.support.text_campaign import (
    BLUE,
    GM,
    GREEN,
    RED,
    SPECTATOR,
    Table,
    amend,
    at,
    go,
    refused,
    scenario,
    war,
)

ONE, OTHER = "q:1", "t:1"
SEATS = (GM, RED, BLUE, GREEN, SPECTATOR)


def watchers(game, battle=ONE):
    seeing = [it.name for it in SEATS if battle in game.seen(it).battles]
    assert seeing == [it.name for it in SEATS if any(e.battle == battle for e in game.heard(it))]
    return seeing


@pytest.mark.parametrize(
    ("more", "others"),
    [
        ({}, []),
        ({"neutral": "red green"}, []),
        ({"allied": "red green"}, ["Green"]),
        ({"rules": {"fog": False}}, ["Green", "Spectator"]),
    ],
)
def test_under_fog_a_battle_is_for_its_sides_their_allies_and_the_gm(more, others):  # J1, C12
    game = war("p-q", A="q", a="q", **more).to_board("q")
    assert watchers(game) == ["GM", "Red", "Blue", *others]


def test_a_battle_that_a_campaign_starts_with_is_under_its_fog():  # J1, C12
    document = scenario("p-q", A=at("p", battle=STATS), a=at("q", battle=STATS))
    sides = {"initiator": {"factions": ["red"]}, "defender": {"factions": ["blue"]}}
    game = Table(document | {"battles": {"raid": {"width": 4, "height": 4, **sides}}})
    assert watchers(game, "raid") == ["GM", "Red", "Blue"]


def test_opening_a_battle_shows_all_the_field_but_not_reserves_or_the_map():  # J1, B3
    game = war("p-q", A="q", B="q", a="q").to_board("q").fight(ONE, "place", unit="A", at=(0, 0))
    with refused("unknown_battle", kind=Unknown):
        game.fight(ONE, "open_to_all", by=GREEN)
    assert len(watchers(game.fight(ONE, "open_to_all"))) == len(SEATS)
    assert {id: it.campaign for id, it in game.seen(SPECTATOR).units.items()} == {"A": None}


def test_the_enemys_champion_is_not_named_on_the_map_once_the_battle_is_closed():  # C12
    game = war("p-q", A=at("q", champion="ruby"), a="q").to_board("q").settle(ONE)
    assert game.seen(BLUE).units["A"].champion is None


def experience(game, actor):
    world = game.seen(actor)
    menus = []
    for id in (ONE, OTHER):
        try:
            menus.append(options(world, id, actor))
        except Refusal as refusal:
            menus.append(refusal.detail)
    return dump(world), game.heard(actor), menus


def fronts():
    return war("p-q-r-s-t-u", A="p", B="p", a="q", b=at("t", offense=3), x="t", c="s")


def assert_twins(one, other, secret=lambda game: None):
    secret(other)
    assert (one.game, one.told) != (other.game, other.told)
    for type, fields in (
        ("place", {"unit": "a", "at": (0, 0)}),
        ("finish_deployment", {"side": "initiator"}),
        ("declare_ceasefire", {}),
        ("close", {}),
    ):
        for game in (one, other):
            game.fight(ONE, type, **fields)
        for actor in (RED, SPECTATOR):
            assert experience(one, actor) == experience(other, actor)


@pytest.mark.parametrize("provinces", ["q", "qt"])
def test_a_battle_shows_nothing_of_the_cycles_other_results(provinces):  # J1, C1
    one = fronts().to_board("q", A=go("q"))
    assert_twins(one, fronts().to_board(provinces, A=go("q"), c=go("r")))


SECRETS = {
    "its result": lambda game: game.settle(OTHER, "defender", b=0),
    "a wound in it": lambda game: game.fight(OTHER, "set_hp", unit="b", hp=1),
    "a parley in it": lambda game: game.fight(OTHER, "parley", side="defender", text="Yield"),
    "an edit beside it": lambda game: game.edit(amend("B", hp=1)),
}


@pytest.mark.parametrize("secret", SECRETS)
def test_another_battle_leaves_no_trace(secret):  # J1, C12
    assert_twins(*(fronts().to_board("qt", A=go("q")) for _ in range(2)), SECRETS[secret])
