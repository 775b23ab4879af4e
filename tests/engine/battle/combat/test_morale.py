import pytest

from tests.support.text_battle import field, shooter

RANGE = "A>  .  b<  c<"


def shot(damage, *dice, b=None, **more):
    battle = field(RANGE, A=shooter(damage=damage, attack=0), b={"defense": 9} | (b or {}), **more)
    return battle, battle.attack("A", "b", dice=[10, *dice])


@pytest.mark.parametrize(("max_hp", "damage"), [(20, 9), (21, 10)])
def test_above_half_hp_there_is_no_check(max_hp, damage):  # B9
    battle, events = shot(damage, b={"max_hp": max_hp})
    assert (events.checks, battle["b"].conditions) == ([], ())


@pytest.mark.parametrize(("max_hp", "damage"), [(20, 10), (21, 11), (20, 19)])
def test_at_half_hp_or_less_a_unit_is_diminished_and_checks(max_hp, damage):  # B9
    battle, events = shot(damage, 15, b={"max_hp": max_hp})
    assert events.one("morale").passed
    assert battle["b"].conditions == ("diminished",)


@pytest.mark.parametrize(("failed_by", "broken"), [(0, False), (1, True), (9, True)])
def test_a_check_failed_by_up_to_9_breaks(failed_by, broken):  # B9
    battle, events = shot(10, 12 - failed_by, b={"morale": 3})
    assert (events.one("morale").total, events.one("morale").dc) == (15 - failed_by, 15)
    assert ("broken" in battle["b"].conditions) == broken


def test_a_check_failed_by_10_shatters():  # B9
    battle, _ = shot(10, 2, b={"morale": 3})
    assert battle.status("b") == "shattered"


def test_later_damage_forces_a_check_that_can_only_break():  # B9
    battle, _ = shot(1, 1, b={"hp": 10, "morale": -20})
    assert battle["b"].conditions == ("broken", "diminished")


def test_no_damage_forces_no_check():  # B9
    assert shot(0, b={"hp": 5})[1].types == ["attack"]


def test_a_natural_20_does_not_save_a_hopeless_check():  # B9
    assert not shot(10, 20, b={"morale": -6})[1].one("morale").passed


def test_the_dc_is_a_house_rule():  # B9
    assert shot(10, 8, rules={"morale_dc": 8})[1].one("morale").passed


def test_a_unit_that_starts_at_half_hp_is_diminished_without_a_check():  # J2
    assert field(RANGE, b={"hp": 10})["b"].conditions == ("diminished",)


def test_healing_above_half_ends_diminished():  # B9
    battle = field(RANGE, b={"hp": 5})
    battle.do("set_hp", unit="b", hp=10)
    assert battle["b"].conditions == ("diminished",)
    battle.do("set_hp", unit="b", hp=11)
    assert battle["b"].conditions == ()


def test_an_army_is_diminished_for_good_when_its_last_champion_falls():  # B9
    battle = field(RANGE, champions={"sky": {"faction": "blue"}}, d={})
    battle.do("set_champion_hp", champion="slate", hp=0)
    assert battle["b"].conditions == ()
    battle.do("set_champion_hp", champion="sky", hp=0)
    battle.do("set_champion_hp", champion="sky", hp=5)
    battle.do("set_hp", unit="b", hp=20)
    battle.end_turn()
    battle.move("c", (1, 0))
    battle.end_turn(reserves=[{"unit": "d", "at": (3, 0)}])
    assert [battle[id].conditions for id in "Abcd"] == [(), *[("diminished",)] * 3]


def test_a_stand_in_does_not_keep_an_army_in_heart():  # B15
    battle = field(RANGE, c={"champion": None})
    battle.do("set_champion_hp", champion="slate", hp=0)
    assert battle["c"].conditions == ("diminished",)


def test_a_side_with_only_stand_ins_is_never_leaderless():  # B15
    battle = field("A>  b<", b={"champion": None}, blue={"units": ["b"]})
    battle.do("set_champion_hp", champion="stand-in:blue", hp=0)
    assert battle["b"].conditions == ()


def test_an_army_whose_champions_are_already_defeated_starts_diminished():  # B9
    assert field(RANGE, champions={"slate": {"hp": 0}})["b"].conditions == ("diminished",)
