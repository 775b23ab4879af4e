import pytest

from tests.support.battle_api import located, skirmish
from tests.support.map_files import as_file


@pytest.fixture
def review(server):
    def send(scenario):
        files = {"file": as_file(scenario)}
        return server.as_host("POST", "/api/scenarios/review", files=files).json()

    return send


def campaign():
    return {
        "name": "A war",
        "factions": {"red": {"name": "Red"}},
        "provinces": {
            "home": {"name": "Home", "owner": "red", "core": "red", "hub": "capital"},
            "pass": {"name": "Pass", "neighbors": ["home"]},
            "far": {"name": "Far", "closed": ["pass"]},
        },
        "units": {
            "pikes": {
                "name": "Pikes",
                "faction": "red",
                "hp": 9,
                "campaign": {"province": "home", "offense": "1d6"},
            }
        },
    }


def changed(scenario, path, value):
    *steps, last = path.split(".")
    table = scenario
    for step in steps:
        table = table[step]
    table[last] = value
    return scenario


def test_a_sound_scenario_draws_no_advice(review):
    assert review(campaign()) == review(skirmish()) == {"advice": []}


@pytest.mark.parametrize(
    ("path", "value", "where", "text"),
    [
        ("provinces.isle", {"name": "Isle"}, "provinces.isle", "rest of the map to Isle"),
        ("provinces.pass.impassable", True, "provinces.far", "rest of the map to Far"),
        ("provinces.home.impassable", True, "units.pikes", "in an impassable province"),
        ("provinces.far.name", "home", "provinces", "provinces that share a name: home"),
        ("factions.blue", {"name": "Red"}, "factions", "factions that share a name: Red"),
        ("provinces.home.core", None, "provinces", "supply is ignored"),
        ("factions.blue", {"name": "Blue"}, "units", "Blue: no unit on the map"),
        ("units.pikes.campaign.province", "far", "units.pikes", "Out of supply"),
        ("units.pikes.campaign.province", None, "units.pikes", "Neither on the map nor"),
    ],
)
def test_a_slip_on_the_map_is_pointed_out(review, path, value, where, text):
    advice = review(changed(campaign(), path, value))["advice"]
    assert any(it["where"] == where and text in it["text"] for it in advice), advice


@pytest.mark.parametrize(
    ("path", "value", "text"),
    [
        ("battles.ford.defender.zones", [], "has no zone"),
        ("battles.ford.terrain", ["..~..."] * 3, "impassable ground parts"),
        ("battles", {}, "neither a map nor a battle"),
    ],
)
def test_a_slip_on_a_board_is_pointed_out(review, path, value, text):
    scenario = skirmish()
    del scenario["battles"]["ford"]["placed"]
    assert text in review(changed(scenario, path, value))["advice"][0]["text"]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("provinces.pass.owner", "green", "provinces.pass.owner"),
        ("units.pikes.hp", "many", "units.pikes.hp"),
        ("pictures", {"land": "AAAA"}, "pictures.land"),
    ],
)
def test_what_would_stop_the_game_is_an_error(review, path, value, cause):
    assert cause in located(review(changed(campaign(), path, value)))


def test_each_field_at_fault_gets_a_sentence_with_no_id(review):
    def problems(scenario):
        return {problem["where"]: problem["text"] for problem in review(scenario)["problems"]}

    scenario = changed(campaign(), "units.pikes.hp", "many") | {"rules": {"campaign": {"cp": ""}}}
    sides = {"initiator": {"factions": ["red"]}, "defender": {"factions": []}}
    assert problems(scenario | {"battles": {"ford": {"width": 4, "height": 4} | sides}}) == {
        "rules.campaign.cp": "Rules, campaign, CP: Give a whole number.",
        "units.pikes.hp": "Pikes, HP: Give a whole number.",
        "battles.ford.defender.factions": "Unnamed battle, defender, factions: Add at least one.",
    }
    assert problems(changed(campaign(), "units.pikes.faction", "blue-17256")) == {
        "units.pikes.faction": "Pikes, faction: There is no such faction. Choose another."
    }
