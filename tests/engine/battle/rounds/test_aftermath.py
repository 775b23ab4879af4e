import pytest

from tests.support.text_battle import field, refused

LINE = "B>  A>  z<  y<"
TRAP = "+B>  y>  A>  z<  -"


def win(battle, *dice):
    return battle.do("call_rout", side="defender", forced=True, dice=dice)


def lose(battle, unit, target, how="shattered"):
    """Have the unit attack, and fall to the retaliation."""
    retaliation = [20, 10] if how == "destroyed" else [10, 10, 1, 1]
    battle.attack(unit, target, dice=[10, 1, *retaliation])
    assert battle.status(unit) == how


@pytest.mark.parametrize("how", ["destroyed", "shattered"])
@pytest.mark.parametrize(("natural", "hp"), [(17, 1), (16, 0)])
def test_the_victors_fallen_reform_with_1_hp_at_base_morale_less_5(how, natural, hp):  # B17
    battle = field(LINE, A={"morale": 3, "veterancy": 4, "conditions": ["winded"]})
    lose(battle, "A", "z", how)
    assert win(battle, natural).one("morale").total == natural - 2
    assert (battle.hp("A"), battle.status("A")) == (hp, "reformed" if hp else how)


@pytest.mark.parametrize(
    ("natural", "veterancy", "hp"), [(12, 3, 13), (11, 3, 10), (12, 0, 10), (12, 15, 20)]
)
def test_a_diminished_victor_regains_1_hp_a_rank_up_to_its_maximum(natural, veterancy, hp):  # B17
    sheet = {"hp": 10, "morale": 3, "veterancy": veterancy, "conditions": ["debilitated"]}
    battle = field(LINE, A=sheet)
    win(battle, natural)
    assert battle.hp("A") == hp


def test_a_diminished_victor_that_left_the_field_regroups_too():  # B17
    battle = field(LINE, B={"hp": 4, "veterancy": 2})
    battle.end_turn(retreat=["B"])
    win(battle, 15)
    assert battle.hp("B") == 6


def test_a_victor_above_half_hp_makes_no_check():  # B17
    assert win(field(LINE, A={"hp": 11, "veterancy": 3})).checks == []


def test_the_loser_does_not_regroup():  # B17
    battle = field(LINE, y={"hp": 4, "veterancy": 2})
    battle.end_turn()
    lose(battle, "z", "A")
    assert win(battle).checks == []
    assert (battle.hp("y"), battle.hp("z")) == (4, 0)


def test_nobody_regroups_after_a_ceasefire_and_conditions_end():  # B17
    battle = field(LINE, B={"hp": 4, "conditions": ["winded"]})
    lose(battle, "A", "z")
    battle.do("declare_ceasefire", dice=[])
    assert (battle.hp("A"), battle.hp("B"), battle["B"].conditions) == (0, 4, ())


@pytest.mark.parametrize(("release", "hp"), [(["A"], 1), ([], 0)])
def test_a_prisoner_makes_no_check_and_is_destroyed_unless_released(release, hp):  # B17
    battle = field(TRAP)
    lose(battle, "A", "z", "prisoner")
    assert win(battle).checks == []
    battle.do("close", release=release)
    assert (battle.state.stage, battle.hp("A")) == ("closed", hp)


def test_a_victors_prisoners_counted_as_casualties_check_as_wiped_out():  # B10, B17
    battle = field(TRAP)
    lose(battle, "A", "z", "prisoner")
    win(battle)
    battle.do("count_as_casualties", unit="A", dice=[20])
    assert (battle.status("A"), battle.hp("A")) == ("reformed", 1)


def test_the_gm_may_have_the_losers_survivors_hunted_down():  # B17
    battle = field(LINE)
    win(battle)
    battle.do("close", hunt=["y"])
    assert (battle.status("y"), battle.hp("y"), battle.hp("z")) == ("hunted", 0, 20)


@pytest.mark.parametrize(
    ("settlement", "code"),
    [
        ({"hunt": ["A"]}, "not_a_survivor"),
        ({"hunt": ["z"]}, "not_a_survivor"),
        ({"release": ["y"]}, "not_a_prisoner"),
    ],
)
def test_only_survivors_are_hunted_and_only_prisoners_released(settlement, code):  # B17
    battle = field(LINE)
    battle.do("set_hp", unit="z", hp=0)
    win(battle)
    with refused(code, "B17"):
        battle.do("close", **settlement)


def test_nobody_is_hunted_after_a_ceasefire():  # B17
    battle = field(LINE)
    battle.do("declare_ceasefire")
    with refused("not_a_survivor"):
        battle.do("close", hunt=["z"])


def test_a_battle_closes_once_and_only_then_reveals_its_key():  # B17
    battle = field(LINE)
    with refused("wrong_stage"):
        battle.do("close")
    win(battle)
    assert battle.state.dice_key is None
    assert battle.do("close").one("battle_closed").dice_key == battle.state.dice_key
    with refused("wrong_stage"):
        battle.do("close")
