import pytest

from engine.core.refusal import NotYours
from tests.support.text_battle import BLUE, RED, STATS, built, field, refused

LINE = "+  A>  z<  .  -\n+  B>  .  y<  -"
LEVY = {"name": "Levy", "faction": "red", "hp": 6, "battle": STATS}
COMMANDS = {
    "set_hp": {"unit": "A", "hp": 3},
    "set_conditions": {"unit": "A", "conditions": []},
    "affect": {"unit": "A", "effect": "fear"},
    "place": {"unit": "A", "at": (0, 0)},
    "assign": {"unit": "z", "champion": "ruby"},
    "add_unit": {"unit": LEVY, "champion": "ruby"},
    "remove_unit": {"unit": "z"},
    "set_champion_hp": {"champion": "slate", "hp": 0},
    "duel": {"hp": {"ruby": 1, "slate": 1}},
    "add_feature": {"kind": "wall", "at": (2, 1)},
    "remove_feature": {"feature": "keep-D1"},
    "set_structure_hp": {"structure": "keep-D1", "hp": 1},
    "set_terrain": {"at": (2, 1), "terrain": "f"},
    "enter_result": {"hp": {}},
}


def keep(**more):
    return field(LINE, plan=built(("keep", (3, 0))), **more)


@pytest.mark.parametrize("type", COMMANDS)
def test_only_the_gm_has_the_hand_and_everyone_concerned_is_told(type):  # B2
    battle = keep()
    with refused("gm_only", kind=NotYours):
        battle.do(type, by=RED, **COMMANDS[type])
    battle.do(type, **COMMANDS[type])
    assert battle.heard(RED)


@pytest.mark.parametrize("type", sorted(COMMANDS.keys() - {"add_unit"}))
def test_nothing_is_taken_back_past_what_the_gm_does_in_the_open(type):  # B4
    battle = keep()
    battle.face("B", "north")
    battle.do(type, **COMMANDS[type])
    assert not battle.state.take_backs


def test_placing_a_reserve_ends_take_backs_too():  # B4
    battle = keep(r={})
    battle.face("B", "north")
    battle.do("place", unit="r", at=(2, 1))
    assert not battle.state.take_backs


def test_placing_a_unit_ends_its_engagements_and_turning_it_does_not():  # B5
    battle = field(LINE)
    battle.engage("A", "z")
    battle.do("place", unit="A", at=(1, 0), facing="south")
    assert (battle["A"].facing, battle["z"].engaged) == ("south", ("A",))
    with refused("occupied"):
        battle.do("place", unit="A", at=(1, 1))
    battle.do("place", unit="A", at=(3, 0), dice=[])
    assert (battle["A"].at, battle["A"].facing, battle["z"].engaged) == ((3, 0), "south", ())


def test_a_fallen_unit_is_placed_again_once_it_has_hp():  # B9
    battle = field(LINE)
    battle.do("set_hp", unit="A", hp=0)
    with refused("no_hp"):
        battle.do("place", unit="A", at=(0, 0))
    battle.do("set_hp", unit="A", hp=4)
    battle.do("place", unit="A", at=(0, 0))
    assert (battle.status("A"), battle["A"].conditions) == ("fielded", ("diminished",))


def test_a_unit_that_fell_at_set_up_cannot_be_deployed_again():  # B3
    battle = field("+  .  -", A={}, z={})
    battle.do("deploy", unit="A", at=(0, 0))
    battle.do("set_hp", unit="A", hp=0)
    with refused("not_in_reserve", "B3"):
        battle.do("deploy", unit="A", at=(0, 0))


def test_diminished_follows_hp_whatever_conditions_are_set():  # B9
    battle = field(LINE, A={"hp": 10, "conditions": ["winded"]})
    battle.do("set_conditions", unit="A", conditions=["inspired"])
    battle.do("set_conditions", unit="B", conditions=["diminished"])
    assert [battle[id].conditions for id in "AB"] == [("diminished", "inspired"), ()]


def test_a_unit_made_broken_flees_on_its_own_turn():  # B10
    battle = field(LINE)
    for unit in "Az":
        battle.do("set_conditions", unit=unit, conditions=["broken"])
    assert (battle.status("A"), battle.status("z")) == ("fled", "fielded")
    battle.end_turn()
    assert battle.status("z") == "fled"


@pytest.mark.parametrize(
    ("type", "fields"), [("remove_unit", {}), ("assign", {"champion": "slate"})]
)
def test_play_goes_on_when_a_joined_and_engaged_unit_on_turn_is_taken_away(type, fields):  # B15
    battle = field(LINE)
    battle.do("join", champion="ruby", unit="A")
    battle.engage("A", "z")
    battle.do(type, unit="A", dice=[], **fields)
    assert (battle.state.champions["ruby"].joined, battle["z"].engaged) == (None, ())
    assert (battle.hp("A"), battle.game.champions["ruby"].hp) == (20, 20)
    assert battle.offered("move", "B", by=RED)
    assert battle.end_turn(by=RED).one("turn").champion == "slate"


def test_a_unit_that_changes_sides_obeys_its_new_faction_alone():  # B2
    battle = field(LINE)
    battle.move("A", (0, 0))
    battle.do("assign", unit="A", champion="slate")
    with refused("not_your_unit", kind=NotYours):
        battle.face("A", "north", by=RED)
    battle.end_turn()
    battle.move("A", (1, 0), by=BLUE)
    assert (battle.game.units["A"].faction, battle.state.roster["A"].side) == ("blue", "defender")


def test_an_engaged_unit_given_to_the_champion_on_turn_may_disengage():  # B8
    battle = field(LINE, champions={"ash": {"faction": "red"}})
    battle.engage("A", "z")
    battle.pass_turns(2)
    battle.do("assign", unit="A", champion="ash")
    assert battle.offered("disengage", "A")


def test_a_unit_given_to_an_absent_side_stops_its_clock():  # B16
    battle = field(LINE, r={})
    for unit in "yz":
        battle.do("remove_unit", unit=unit)
    battle.end_turn()
    battle.do("assign", unit="A", champion="slate")
    assert battle.state.sides["defender"].turns_absent == 0


@pytest.mark.parametrize(
    ("type", "fields"), [("remove_unit", {}), ("assign", {"champion": "slate"})]
)
def test_taking_away_a_sides_last_unit_ends_the_battle(type, fields):  # B16
    battle = field("A>  z<")
    battle.do(type, unit="A", **fields)
    assert (battle.state.stage, battle.state.victor) == ("aftermath", "defender")


def test_a_shared_structure_is_never_left_with_enemies_inside_or_pulled_from_under_two():  # B14
    battle = keep()
    for unit in "yz":
        battle.do("place", unit=unit, at=(3, 0))
    for type in ("assign", "remove_feature"):
        with refused("shares_structure", "B14"):
            battle.do(type, **COMMANDS[type])


def test_an_added_unit_waits_in_reserve_unseen():  # B3, B12
    battle = field(LINE)
    with refused("wrong_faction", "B2"):
        battle.do("add_unit", champion="slate", unit=LEVY)
    id = battle.do("add_unit", champion="ruby", unit=LEVY).one("gm_hand").unit
    assert (battle.heard(BLUE), id in battle.seen(BLUE).units) == ([], False)
    battle.end_turn(reserves=[{"unit": id, "at": (0, 0)}], by=RED)
    assert battle.seen(BLUE).units[id].hp == 6


def test_a_removed_unit_can_be_added_again_but_not_twice():  # J1
    battle = field(LINE)
    battle.do("remove_unit", unit="A")
    battle.do("add_unit", champion="ruby", unit="A")
    with refused("already_fighting", "J1"):
        battle.do("add_unit", champion="ruby", unit="A")


@pytest.mark.parametrize(
    ("type", "fields", "hp", "ground"),
    [
        ("remove_feature", {"feature": "keep-D1"}, 20, "."),
        ("set_structure_hp", {"structure": "keep-D1", "hp": 0}, 0, "x"),
    ],
)
def test_a_structure_is_lifted_harmlessly_or_brought_down_on_its_occupant(
    type, fields, hp, ground
):  # B14
    battle = keep()
    battle.do("place", unit="z", at=(3, 0))
    battle.do(type, **fields)
    assert not battle.state.structures
    assert (battle.hp("z"), battle.state.board.terrain[0][3]) == (hp, ground)


def test_ground_in_use_stays_passable_and_other_ground_changes_play():  # B1
    battle = keep()
    for at in ((1, 0), (3, 0), (0, 0)):
        with refused("occupied", "B1"):
            battle.do("set_terrain", at=at, terrain="~")
    battle.do("set_terrain", at=(2, 1), terrain="~")
    with refused("impassable", "B1"):
        battle.move("B", (2, 1))
