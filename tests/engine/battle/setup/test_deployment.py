import pytest

from engine.core.refusal import NotYours
from tests.support.text_battle import BLUE, RED, RUBY, field, refused

EMPTY = """
    +  .  .  .  -
    .  ~  .  .  .
"""


def setting_up(**more):
    return field(EMPTY, **({"A": {}, "B": {}, "z": {}} | more))


def test_the_initiator_deploys_and_then_the_defender():  # B3
    battle = setting_up()
    with refused("not_deploying", "B3"):
        battle.do("deploy", unit="z", at=(4, 0), by=BLUE)
    battle.do("deploy", unit="A", at=(0, 0), by=RED)
    battle.do("finish_deployment", side="initiator", by=RED)
    for late in ({"type": "deploy", "at": (1, 0)}, {"type": "recall"}):
        with refused("not_deploying", "B3"):
            battle.do(unit="A", by=RED, **late)
    battle.do("deploy", unit="z", at=(4, 0), by=BLUE)
    battle.do("finish_deployment", side="defender", by=BLUE)
    assert (battle.state.stage, battle.state.round, battle.state.turn) == ("fighting", 1, "ruby")
    assert [battle.status(id) for id in "ABz"] == ["fielded", "reserve", "fielded"]
    assert (battle["A"].facing, battle["z"].facing) == ("east", "west")


def test_an_equal_distance_is_allowed_but_no_nearer_the_enemy():  # B3
    battle = setting_up()
    assert set(battle.menu(by=RED).squares) == {(0, 0), (1, 0), (2, 0), (0, 1), (2, 1)}
    battle.do("deploy", unit="A", at=(2, 1))
    with refused("too_far_forward", "B3"):
        battle.do("deploy", unit="B", at=(3, 0))


def test_the_nearest_of_several_zones_counts():  # B3
    battle = field("+  .  -  .  .  .  +", A={}, z={})
    assert {x for x, _ in battle.menu().squares} == {0, 1, 4, 5, 6}


def test_the_gm_can_waive_the_distance_or_restrict_further():  # B3
    battle = setting_up()
    battle.do("arrange", side="initiator", waive_distance=True)
    battle.do("deploy", unit="A", at=(3, 0))
    battle.do("arrange", side="initiator", area=[(0, 1)])
    with refused("outside_area", "B3"):
        battle.do("deploy", unit="B", at=(0, 0))
    assert battle.menu().squares == [(0, 1)]


@pytest.mark.parametrize(
    ("at", "code"), [((0, 0), "occupied"), ((1, 1), "impassable"), ((0, 2), "off_board")]
)
def test_a_unit_needs_a_free_square(at, code):  # B1
    battle = setting_up()
    battle.do("deploy", unit="A", at=(0, 0))
    with refused(code, "B1"):
        battle.do("deploy", unit="B", at=at)


def test_a_deployed_unit_can_be_turned_shifted_or_recalled():  # B3
    battle = setting_up()
    battle.do("deploy", unit="A", at=(0, 0))
    battle.do("deploy", unit="A", at=(0, 0), facing="south")
    assert battle["A"].facing == "south"
    battle.do("deploy", unit="A", at=(1, 0))
    assert battle["A"].at == (1, 0)
    battle.do("recall", unit="A")
    assert (battle.status("A"), battle.state.units) == ("reserve", {})


def test_a_side_is_done_when_all_its_champions_are():  # B3
    battle = setting_up(champions={"rust": {"faction": "red"}})
    with refused("not_your_champion", kind=NotYours):
        battle.do("finish_deployment", side="initiator", champions=["rust"], by=RUBY)
    battle.do("finish_deployment", side="initiator", by=RUBY)
    with refused("already_deployed"):
        battle.do("finish_deployment", side="initiator", by=RUBY)
    assert battle.state.deploying == "initiator"
    battle.do("finish_deployment", side="initiator", by=RED)
    assert battle.state.deploying == "defender"


def test_deployment_waits_for_the_gm_to_place_missing_zones():  # B3
    battle = setting_up(blue={"zones": []})
    with refused("zones_missing", "B3"):
        battle.do("deploy", unit="A", at=(0, 0))
    for zones, code in (([], "no_zones"), ([(0, 0)], "enemy_zone"), ([(1, 1)], "impassable")):
        with refused(code):
            battle.do("arrange", side="defender", zones=zones)
    battle.do("arrange", side="defender", zones=[(4, 1)])
    assert battle.state.deploying == "initiator"


@pytest.mark.parametrize(("slate", "initiator"), [(9, "red"), (11, "blue")])
def test_the_highest_initiative_can_name_the_initiator(slate, initiator):  # B3
    battle = setting_up(
        plan={"initiator_by_initiative": True}, initiative={"ruby": [10], "slate": [slate]}
    )
    assert battle.state.sides["initiator"].factions == (initiator,)
    assert bool(battle.menu(by=BLUE).options) == (initiator == "blue")
    assert ((4, 0) in battle.menu().squares) == (initiator == "blue")


def test_the_gms_own_placing_is_free_of_the_distance_rule():  # B3
    battle = field("+  z>  .  A<  -")
    assert (battle.state.stage, battle["A"].at) == ("fighting", (3, 0))


def test_nobody_fights_at_set_up_or_deploys_after_it():  # B3
    with refused("wrong_stage"):
        setting_up().move("A", (1, 0))
    with refused("wrong_stage"):
        field("A>  .  z<", B={}).do("deploy", unit="B", at=(1, 0))
