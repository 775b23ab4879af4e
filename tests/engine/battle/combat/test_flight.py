import pytest

from tests.support.text_battle import field, shooter

BREAKS, SHATTERS = [10, 10, 14], [10, 10, 5]
THREE = """
    .  .   Bv  .
    +  A>  z>  -
    .  .   C^  y<
"""
FOUR = """
    .  .   Bv  .   .
    +  A>  -z>  D<  .
    .  .   C^  .   y<
"""


def beset(drawing, by, pursuers="", **sheets):
    battle = field(drawing, **sheets)
    for id in by:
        battle.engage(id, "z")
    for id in pursuers:
        battle.do("standing_orders", unit=id, pursues=True)
    return battle


def test_a_broken_unit_stays_until_its_turn_and_then_leaves_with_its_hp():  # B10
    battle = beset(THREE, "AB")
    battle.attack("A", "z", dice=BREAKS)
    assert battle.status("z") == "fielded"
    assert battle.end_turn(dice=[]).of("fled")
    assert (battle.status("z"), battle.hp("z"), battle["A"].engaged) == ("fled", 10, ())


def test_a_broken_unit_waits_for_its_own_champion():  # B10
    battle = beset(THREE, "A", champions={"sky": {"faction": "blue"}}, z={"champion": "sky"})
    battle.attack("A", "z", dice=BREAKS)
    assert not battle.end_turn().of("fled")
    assert battle.end_turn().of("fled")


def test_a_unit_broken_on_its_own_turn_flees_at_once():  # B10
    battle = field("B>  A>  z<  .")
    events = battle.attack("A", "z", dice=[10, 1, *BREAKS])
    assert events.types == ["attack", "attack", "morale", "fled"]


def test_of_three_engagers_the_weakest_gets_an_attack_that_forces_no_check():  # B10
    battle = beset(THREE, "ABC", B={"damage": "1d4+4"}, C={"damage": 6})
    battle.attack("A", "z", dice=BREAKS)
    events = battle.end_turn(dice=[10])
    assert [(blow.attacker, blow.kind) for blow in events.attacks] == [("C", "parting")]
    assert (battle.status("z"), battle.hp("z")) == ("fled", 4)


def test_of_four_equal_engagers_the_last_two_by_id_attack():  # B10
    battle = beset(FOUR, "ABCD")
    battle.attack("A", "z", dice=BREAKS)
    events = battle.end_turn(dice=[10, 5, 10, 5])
    assert [blow.attacker for blow in events.attacks] == ["C", "D"]
    assert battle.status("z") == "destroyed"


def test_getting_free_is_not_wasted_on_a_shooter():  # B10
    battle = beset(THREE.replace("z>", "zv"), "AB", C=shooter(damage=50))
    battle.end_turn()
    battle.engage("z", "C")
    battle.end_turn()
    battle.attack("A", "z", dice=BREAKS)
    assert battle.end_turn(dice=[]).of("fled")


@pytest.mark.parametrize(
    ("east", "status"),
    [
        (". . . . . -", "fled"),
        ("x< -", "fled"),
        ("-x<", "fled"),
        ("m -", "fled"),
        ("~ -", "prisoner"),
        ("B< -", "prisoner"),
        ("-B<", "prisoner"),
        ("+ ~ -", "prisoner"),
    ],
)
def test_it_needs_a_passable_path_free_of_enemies_to_its_own_zone(east, status):  # B10
    battle = field(f"+  A>  z>  {east}", dice=[*BREAKS, 1], y={})
    battle.attack("A", "z")
    battle.end_turn()
    assert battle.status("z") == status


def test_the_path_is_tested_when_it_flees_and_not_when_it_breaks():  # B10
    battle = beset(THREE, "A", B={"speed": 5})
    battle.attack("A", "z", dice=BREAKS)
    battle.move("B", (3, 1))
    assert battle.end_turn(dice=[3]).types == ["turn", "shattered", "cut_down", "captured"]


@pytest.mark.parametrize(("dice", "status"), [([15], "fielded"), ([14, 1, 1], "shattered")])
def test_a_broken_unit_shatters_on_failing_a_check_by_any_margin(dice, status):  # B10
    battle = beset(THREE, "A")
    battle.attack("A", "z", dice=BREAKS)
    battle.attack("B", "z", dice=[10, 1, *dice])
    assert battle.status("z") == status


@pytest.mark.parametrize("condition", ["encouraged", "inspired"])
def test_a_broken_unit_gains_nothing_from_good_heart(condition):  # B10
    battle = field(THREE, z={"conditions": ["broken", condition]})
    assert battle.attack("A", "z", dice=[10, 1, 15]).one("morale").total == 15


def test_each_engaged_enemy_deals_a_shattered_unit_its_damage_without_a_roll():  # B10
    battle = beset(THREE, "AB")
    cuts = battle.attack("A", "z", dice=[*SHATTERS, 3, 4]).of("cut_down")
    assert [(cut.attacker, cut.damage) for cut in cuts] == [("A", 3), ("B", 4)]
    assert (battle.status("z"), battle.hp("z")) == ("shattered", 3)
    assert (battle["A"].at, battle["A"].conditions) == ((1, 1), ())


def test_pursuers_deal_double_and_one_takes_the_square():  # B10
    battle = beset(THREE, "ABC", pursuers="BC")
    cuts = battle.attack("A", "z", dice=[*SHATTERS, 1, 1, 2]).of("cut_down")
    assert [cut.damage for cut in cuts] == [1, 2, 4]
    assert [battle[id].at for id in "ABC"] == [(1, 1), (2, 1), (2, 2)]
    battle.end_turn()
    assert [battle[id].conditions for id in "ABC"] == [(), ("pursuing",), ("pursuing",)]
    battle.end_turn()
    assert battle["B"].conditions == ()


def test_pursuit_leaves_other_engagements_without_parting_attacks():  # B10
    battle = field("+  x>  A>  z>  -")
    battle.do("standing_orders", unit="A", pursues=True)
    battle.end_turn()
    battle.mob("A", "x")
    assert len(battle.attack("A", "z", dice=[*SHATTERS, 1]).attacks) == 1
    assert (battle["A"].at, battle["A"].engaged, battle["x"].engaged) == ((3, 0), (), ())


@pytest.mark.parametrize(("cut", "status"), [(9, "prisoner"), (10, "destroyed")])
def test_with_nowhere_to_flee_any_survivors_are_prisoners(cut, status):  # B10
    battle = field("+  A>  z>  ~  -y<")
    battle.attack("A", "z", dice=[*SHATTERS, cut])
    assert battle.status("z") == status


def test_the_gm_may_count_prisoners_as_casualties():  # B10
    battle = field("+  A>  z>  ~  -y<")
    battle.attack("A", "z", dice=[*SHATTERS, 1])
    battle.do("count_as_casualties", unit="z", dice=[])
    assert (battle.status("z"), battle.hp("z")) == ("destroyed", 0)


def test_a_pursuer_ends_facing_its_step():  # B4
    battle = beset(THREE, "AB", pursuers="B")
    battle.face("B", "west")
    battle.attack("A", "z", dice=[*SHATTERS, 1, 1])
    assert (battle["B"].at, battle["B"].facing) == ((2, 1), "south")


def test_a_broken_unit_does_not_pursue():  # B10
    battle = field("+  ~  A>  z<  -", z={"conditions": ["broken"]})
    battle.do("standing_orders", unit="z", pursues=True)
    battle.engage("A", "z")
    events = battle.do("call_rout", side="initiator", forced=True, dice=[3])
    assert (events.one("cut_down").damage, battle["z"].at) == (3, (3, 0))


def test_a_unit_already_broken_makes_no_check_for_terror():  # B4
    battle = field(THREE, z={"conditions": ["broken", "terrorized"]})
    assert battle.end_turn(dice=[]).types == ["turn", "fled"]
