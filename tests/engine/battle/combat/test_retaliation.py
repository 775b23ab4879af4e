import pytest

from tests.support.text_battle import BLUE, RED, field, shooter

FACE_TO_FACE = ".  A>  b<  ."


def kinds(events):
    return [blow.kind for blow in events.attacks]


@pytest.mark.parametrize("defense", [10, 40], ids=["hit", "miss"])
def test_the_target_strikes_back_once_hit_or_miss(defense):  # B7
    battle = field(FACE_TO_FACE, b={"defense": defense})
    events = battle.attack("A", "b", dice=[10, 4, 10, 5])
    assert kinds(events) == ["attack", "retaliation"]
    assert battle.hp("A") == 15


@pytest.mark.parametrize("arrow", ">^v")
def test_a_unit_struck_from_behind_or_the_flank_does_not_retaliate(arrow):  # B7
    battle = field(f".  A>  b{arrow}  .", dice=[15, 4])
    assert kinds(battle.attack("A", "b")) == ["attack"]


def test_a_shooter_does_not_retaliate():  # B7
    assert kinds(field(FACE_TO_FACE, b=shooter()).attack("A", "b", dice=[10, 4])) == ["attack"]


def test_a_unit_retaliates_once_a_round():  # B7
    battle = field(
        """
        .  A>  b<  .
        .  .   C^  .
        """,
        champions={"rust": {"faction": "red"}},
        C={"champion": "rust"},
    )
    battle.attack("A", "b", dice=[10, 1, 10, 1])
    battle.end_turn()
    battle.face("b", "south")
    battle.end_turn()
    assert kinds(battle.attack("C", "b", dice=[10, 1])) == ["attack"]
    battle.pass_turns(3)
    assert kinds(battle.attack("C", "b", dice=[10, 1, 10, 1])) == ["attack", "retaliation"]


def test_retaliating_leaves_the_action_unspent():  # B7
    battle = field(FACE_TO_FACE)
    battle.attack("A", "b", dice=[10, 1, 10, 1])
    battle.end_turn()
    assert kinds(battle.attack("b", "A", dice=[10, 1, 10, 1])) == ["attack", "retaliation"]


def test_it_comes_after_the_check_and_at_the_diminished_penalty():  # B7
    events = field(FACE_TO_FACE).attack("A", "b", dice=[10, 10, 15, 10, 4])
    assert events.types == ["attack", "morale", "attack"]
    assert (events[2].total, events[2].outcome) == (8, "glancing")


@pytest.mark.parametrize(
    "dice", [[20, 10], [10, 10, 14], [10, 10, 1, 1]], ids=["destroyed", "broken", "shattered"]
)
def test_a_unit_that_gave_way_does_not_retaliate(dice):  # B7
    assert kinds(field(FACE_TO_FACE, c={}).attack("A", "b", dice=dice)) == ["attack"]


def test_a_terrorized_unit_still_retaliates():  # B9
    battle = field(FACE_TO_FACE, b={"conditions": ["terrorized"]})
    assert battle.attack("A", "b", dice=[10, 1, 10, 2]).attacks[1].total == 6


def test_a_standing_order_given_off_turn_holds_it_back():  # B7
    battle = field(FACE_TO_FACE)
    battle.do("standing_orders", unit="b", retaliates=False, by=BLUE)
    assert kinds(battle.attack("A", "b", dice=[10, 1], by=RED)) == ["attack"]


def test_one_standing_order_leaves_the_other_as_it_was():  # B7, B10
    battle = field(FACE_TO_FACE)
    battle.do("standing_orders", unit="b", retaliates=False)
    (second,) = battle.do("standing_orders", unit="b", pursues=True)
    (third,) = battle.do("standing_orders", unit="b", retaliates=True)
    assert (second.retaliates, third.pursues) == (False, True)
