"""Artillery and ranged siege: shots at a square, and where a miss falls."""

import pytest

from tests.support.text_battle import able, built, field, gun, refused, shooter

NORTH, EAST, SOUTH, WEST = 1, 2, 3, 4
RANGE = """
    .   .  .   x^  .   .
    .   .  .   .   .   .
    A>  .  B>  z<  y<  .
"""


@pytest.mark.parametrize(("natural", "damage"), [(5, 3), (19, 3), (20, 6)])
def test_artillery_hits_on_ten_with_no_criticals_but_doubles_on_a_twenty(natural, damage):  # B13
    battle = field(RANGE, A=gun(attack=5, damage=3), z={"defense": 30})
    shot = battle.attack("A", "z", dice=[natural]).one("siege")
    assert (shot.at, shot.defense, battle.hp("z")) == ((3, 2), 10, 20 - damage)


@pytest.mark.parametrize(
    ("natural", "way", "landed", "struck"),
    [
        (9, EAST, (4, 2), "y"),
        (6, WEST, (2, 2), "B"),
        (6, NORTH, (3, 1), ""),
        (5, NORTH, (3, 0), "x"),
        (9, SOUTH, None, ""),
    ],
)
def test_a_miss_falls_a_square_further_for_each_five_and_hits_whatever_is_there(
    natural, way, landed, struck
):  # B13
    battle = field(RANGE, A=gun(damage=4))
    assert battle.attack("A", "z", dice=[natural, way]).one("siege").landed == landed
    assert {id: battle.hp(id) for id in "ABxyz" if battle.hp(id) < 20} == dict.fromkeys(struck, 16)


def test_a_gun_can_be_destroyed_by_its_own_stray_shot():  # B13
    battle = field("A>  z<\nB>  .", A=gun(damage=20))
    battle.attack("A", "z", dice=[9, WEST])
    assert battle.status("A") == "destroyed"
    with refused("too_late", "B4"):
        battle.act("encourage_allies")


def test_artillery_ignores_cover_and_obstacles_but_not_range():  # B13
    battle = field("A>  ^  .  .  .  fz<  y<", A=gun(1, damage=4), plan=built(("wall", (2, 0))))
    with refused("out_of_range", "B13"):
        battle.attack("A", "y")
    assert battle.attack("A", "z", dice=[18]).one("siege").total == 10
    assert battle.hp("z") == 16


def test_artillery_fires_only_straight_ahead_and_may_pick_an_empty_square():  # B6, B13
    battle = field(RANGE, A=gun(damage=4))
    with refused("not_facing", "B6"):
        battle.attack("A", "x")
    assert battle.do("bombard", unit="A", at=(1, 2), dice=[10]).types == ["siege"]


def test_artillery_that_has_moved_neither_fires_nor_force_marches():  # B13
    battle = field(RANGE, A=gun())
    battle.move("A", (1, 2))
    with refused("moved", "B13"):
        battle.attack("A", "z")
    with refused("artillery", "B13"):
        battle.move("A", (0, 2), forced=True)


def test_artillery_that_has_fired_does_not_move():  # B13
    battle = field(RANGE, A=gun(damage=1))
    battle.attack("A", "z", dice=[10])
    with refused("action_spent"):
        battle.move("A", (1, 2))


def test_engaged_artillery_neither_fires_nor_disengages():  # B13
    battle = field("A>  z<  .", z=gun())
    battle.mob("z", "A")
    with refused("engaged", "B13"):
        battle.attack("z", "A")
    with refused("artillery", "B13"):
        battle.disengage("z", (2, 0))


def test_artillery_that_would_break_shatters():  # B13
    battle = field("A>  .  z<", A=shooter(damage=10), z=gun(), r={})
    battle.attack("A", "z", dice=[10, 14])
    assert battle.status("z") == "shattered"


def test_terrorized_artillery_that_loses_its_nerve_shatters():  # B9, B13
    battle = field("A>  .  z<", z=gun(conditions=["terrorized"]), r={})
    battle.end_turn(dice=[2])
    assert battle.status("z") == "shattered"


ENGINE = shooter(3, **able("siege", damage=4))


@pytest.mark.parametrize(("dice", "struck"), [([20], "z"), ([9, EAST], "y")])
def test_ranged_siege_scatters_like_artillery_but_does_not_double(dice, struck):  # B13
    battle = field(RANGE, A=ENGINE)
    battle.do("bombard", unit="A", at=(3, 2), dice=dice)
    assert battle.hp(struck) == 16


@pytest.mark.parametrize(
    ("drawing", "sheet", "code"),
    [
        ("A>  g  z<", ENGINE, "no_line_of_sight"),
        ("A>  .  bz<", ENGINE, "in_cover"),
        ("A>  .  z<", shooter(), "cannot_bombard"),
        ("A>  .  z<", able("siege"), "cannot_bombard"),
    ],
)
def test_only_ranged_siege_with_a_clear_shot_may_aim_at_a_square(drawing, sheet, code):  # B13
    with refused(code):
        field(drawing, A=sheet).do("bombard", unit="A", at=(2, 0))


def test_artillery_told_to_attack_is_refused_what_archers_are():  # B6, B13
    battle = field("A>  B>  y<  z<", A=gun())
    with refused("not_an_enemy", "B6"):
        battle.attack("A", "B")
    with refused("cannot_charge", "B13"):
        battle.attack("A", "y", charge=True)
    with refused("cannot_split", "B13"):
        battle.attack("A", "y", also="z")
