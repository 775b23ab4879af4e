"""Starting a campaign: faults in its document, and maps that come without shapes."""

from itertools import combinations
from math import dist
from statistics import fmean

import pytest

from engine.core.refusal import Malformed
from tests.support.text_campaign import Table, act, at, scenario, war


@pytest.mark.parametrize(
    ("position", "where"),
    [
        ({"A": "w"}, "units.A.campaign.province"),
        ({"A": at("p", morale=1)}, "units.A.campaign.morale"),
        ({"A": at("p", traits=[{"name": "Odd", "terrain": ["lava"]}])}, "units.A.campaign.traits"),
        ({"p": {"terrain": "lava"}}, "provinces.p.terrain"),
        ({"p": {"core": "pink"}}, "provinces.p.core"),
        ({"p": {"neighbors": ["p"]}}, "provinces.p.neighbors"),
        ({"p": {"closed": ["w"]}}, "provinces.p.closed"),
        ({"p": {"shape": [[0, 0], [1, 1]]}}, "provinces.p.shape"),
        ({"allied": "red pink"}, "relations.0"),
        ({"ruby": {"unit": "a"}, "a": "p"}, "champions.ruby.commander.unit"),
    ],
)
def test_a_scenario_that_contradicts_itself_says_where(position, where):
    with pytest.raises(Malformed) as refusal:
        war("p", **position)
    assert [error.field for error in refusal.value.errors] == [where]


def mapped(borders):
    provinces = {id: {"name": id, "neighbors": it} for id, it in borders.items()}
    return Table(scenario("p") | {"provinces": provinces}).game.provinces


def grid(side):
    return {
        f"{x}-{y}": [f"{x - 1}-{y}"] * bool(x) + [f"{x}-{y - 1}"] * bool(y)
        for x in range(side)
        for y in range(side)
    }


def assert_apart(provinces):
    for one, other in combinations(provinces.values(), 2):
        reach = dist(one.at, one.shape[0]) + dist(other.at, other.shape[0])
        assert dist(one.at, other.at) >= reach


@pytest.mark.parametrize(
    "borders",
    [grid(7), {str(n): [] for n in range(9)}, {str(n): ["0"] * bool(n) for n in range(20)}],
)
def test_provinces_that_are_laid_out_do_not_overlap(borders):
    assert_apart(mapped(borders))


def test_neighbours_are_laid_out_near_one_another():
    provinces = mapped(grid(7))
    borders = [dist(it.at, provinces[id].at) for it in provinces.values() for id in it.neighbors]
    assert max(borders) <= 3 * min(borders)
    assert fmean(borders) <= 1.6 * min(borders)


def test_added_provinces_move_no_other_and_overlap_none():
    game = war("p-q-r-p")
    before = game.game.provinces
    for _ in range(3):
        game.edit(act("add_province", province={"name": "New", "neighbors": ["p"]}))
    assert all(game.game.provinces[id].shape == it.shape for id, it in before.items())
    assert_apart(game.game.provinces)
