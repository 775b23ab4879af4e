import pytest

from tests.support.text_battle import BLUE, field, refused

APART = "A>  .  .  z<"


@pytest.mark.parametrize(
    ("ruby", "slate", "first"),
    [((0, [10]), (3, [8]), "slate"), ((0, [12]), (3, [8]), "ruby"), ((0, [11]), (3, [8]), "slate")],
    ids=["total", "higher total", "tie goes to the bonus"],
)
def test_initiative_is_d20_plus_the_bonus(ruby, slate, first):  # B4
    battle = field(
        APART,
        champions={"ruby": {"initiative": ruby[0]}, "slate": {"initiative": slate[0]}},
        initiative={"ruby": ruby[1], "slate": slate[1]},
    )
    assert battle.state.turn == first


def test_a_full_tie_is_rerolled_among_the_tied_alone():  # B4
    battle = field(
        APART,
        champions={"rust": {"faction": "red"}},
        initiative={"ruby": [10, 5, 1], "slate": [10, 5, 2], "rust": [9]},
    )
    assert battle.state.order == ("slate", "ruby", "rust")


def test_the_order_holds_all_battle_and_a_champion_with_no_units_keeps_their_place():  # B4
    turns = field(APART, champions={"rust": {"faction": "red"}}).pass_turns(4).of("turn")
    expected = [(1, "slate"), (1, "rust"), (2, "ruby"), (2, "slate")]
    assert [(turn.round, turn.champion) for turn in turns] == expected


def test_units_with_no_champion_go_to_a_stand_in_at_plus_0():  # B2
    battle = field(APART, z={"champion": None}, initiative={"stand-in:blue": [7]})
    assert battle.state.champions["stand-in:blue"].initiative == 7
    battle.pass_turns(2)
    assert battle.move("z", (2, 0), by=BLUE).types == ["moved"]


def test_a_unit_acts_only_on_its_own_champions_turn():  # B4
    battle = field("A>  B>  .  z<", champions={"rust": {"faction": "red"}}, B={"champion": "rust"})
    for unit in "Bz":
        with refused("not_your_turn", "B4"):
            battle.move(unit, (2, 0))


def test_units_may_be_handled_interleaved_and_are_fresh_next_turn():  # B4
    battle = field("A>  .  z>  .\nB>  .  y>  .")
    battle.move("A", (1, 0))
    battle.move("B", (1, 1))
    for _ in range(2):
        battle.attack("A", "z", dice=[10, 1])
        battle.attack("B", "y", dice=[10, 2])
        battle.pass_turns(2)
    assert (battle.hp("z"), battle.hp("y")) == (18, 16)


def test_a_doubled_end_turn_acts_once_even_a_round_later():  # B4
    battle = field(APART)
    battle.do("end_turn", champion="ruby", round=1)
    with refused("not_your_turn", "B4"):
        battle.do("end_turn", champion="ruby", round=1)
    battle.end_turn()
    with refused("wrong_round", "B4"):
        battle.do("end_turn", champion="ruby", round=1)
    assert (battle.state.round, battle.state.turn) == (2, "ruby")
