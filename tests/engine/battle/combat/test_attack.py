import pytest

from tests.support.text_battle import field, refused

FROM_BEHIND = ".  A>  b>  ."


@pytest.mark.parametrize(
    ("margin", "outcome", "damage"),
    [
        (-11, "miss", 0),
        (-10, "glancing", 3),
        (-1, "glancing", 3),
        (0, "hit", 7),
        (9, "hit", 7),
        (10, "critical", 10),
    ],
)
def test_the_margin_decides_the_damage_and_fractions_round_down(margin, outcome, damage):  # B6
    battle = field(FROM_BEHIND, A={"attack": 3}, b={"defense": 15 - margin, "hp": 40})
    blow = battle.attack("A", "b", dice=[12, 7]).one("attack")
    assert (blow.natural, blow.total, blow.defense) == (12, 15, 15 - margin)
    assert (blow.outcome, blow.rolled, blow.damage) == (outcome, 7, damage)
    assert battle.hp("b") == 40 - damage


@pytest.mark.parametrize("defense", [1, 20, 99])
def test_a_natural_20_doubles_whatever_the_defense_and_no_more(defense):  # B6
    battle = field(FROM_BEHIND, b={"defense": defense, "hp": 40})
    blow = battle.attack("A", "b", dice=[20, 7]).one("attack")
    assert (blow.outcome, blow.damage) == ("natural_critical", 14)


@pytest.mark.parametrize(("natural", "outcome"), [(1, "hit"), (19, "critical")])
def test_no_other_face_is_special(natural, outcome):  # B6
    battle = field(FROM_BEHIND, A={"attack": 9})
    assert battle.attack("A", "b", dice=[natural, 1]).one("attack").outcome == outcome


@pytest.mark.parametrize(
    ("damage", "dice", "dealt"), [(4, [], 4), ("2d6+1", [2, 3], 6), ("1d4-3", [1], 0)]
)
def test_damage_is_dice_or_a_number_and_never_heals(damage, dice, dealt):  # B2
    battle = field(FROM_BEHIND, A={"damage": damage})
    battle.attack("A", "b", dice=[10, *dice])
    assert battle.hp("b") == 20 - dealt


def test_a_unit_brought_to_0_hp_is_wiped_out_without_a_check():  # B6
    battle = field(".  A>  b<  c<", b={"hp": 3})
    assert battle.attack("A", "b", dice=[10, 9]).types == ["attack", "destroyed"]
    assert (battle.hp("b"), battle.status("b")) == (0, "destroyed")
    assert battle["A"].engaged == ()


@pytest.mark.parametrize("command", ["attack", "engage"])
@pytest.mark.parametrize(
    ("drawing", "code"),
    [
        (".  A^  b<  .", "not_facing"),
        (".  A<  b<  .", "not_facing"),
        (".  A>  .   b<", "not_adjacent"),
        ("A>  .\n.  b<", "not_adjacent"),
    ],
)
def test_melee_reaches_only_the_square_straight_ahead(command, drawing, code):  # B5, B6
    with refused(code):
        field(drawing).do(command, unit="A", target="b")


@pytest.mark.parametrize("target", ["A", "B"])
def test_a_unit_cannot_attack_its_own_side(target):  # B6
    with refused("not_an_enemy", "B6"):
        field("A>  B>  c<").attack("A", target)


def test_a_doubled_attack_acts_once():  # B4
    battle = field(FROM_BEHIND)
    battle.attack("A", "b", dice=[10, 4])
    with refused("action_spent", "B4"):
        battle.attack("A", "b")
    assert battle.hp("b") == 16


def test_standing_next_to_an_enemy_binds_nobody():  # B5
    battle = field(".  A>  b<  .")
    battle.pass_turns(2)
    assert battle.move("A", (0, 0)).types == ["moved"]


def test_engaging_binds_both_and_is_free():  # B5
    battle = field(".  A>  b>  .")
    battle.engage("A", "b")
    assert (battle["A"].engaged, battle["b"].engaged) == (("b",), ("A",))
    with refused("already_engaged", "B5"):
        battle.engage("A", "b")
    assert battle.attack("A", "b", dice=[10, 1]).types == ["attack"]


def test_a_unit_may_engage_after_its_action():  # B5
    battle = field(".  A>  b>  .")
    battle.do("rest", unit="A")
    assert battle.engage("A", "b").types == ["engaged"]


def test_a_melee_attack_engages_even_if_it_misses():  # B5
    battle = field(FROM_BEHIND, b={"defense": 30})
    battle.attack("A", "b", dice=[1, 1])
    assert (battle["A"].engaged, battle["b"].engaged) == (("b",), ("A",))


def test_an_engagement_outlasts_turns_and_turning_away():  # B5
    battle = field(".  A>  b<  .")
    battle.engage("A", "b")
    battle.face("A", "west")
    battle.pass_turns(3)
    assert battle["b"].engaged == ("A",)
