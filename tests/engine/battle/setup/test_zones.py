import pytest

from tests.support.text_battle import RED, field, refused


def arrive(unit, x):
    return {"unit": unit, "at": (x, 0)}


def test_a_reserve_comes_on_at_the_end_of_the_turn_and_acts_from_the_next():  # B12
    battle = field("+  .  A>  -z<", R={})
    with refused("not_on_field"):
        battle.move("R", (1, 0))
    assert battle.end_turn(reserves=[arrive("R", 0)]).types == ["reinforced", "turn"]
    battle.end_turn()
    assert battle.move("R", (1, 0)).types == ["moved"]


@pytest.mark.parametrize(
    ("reserves", "code"),
    [
        ([arrive("R", 3)], "not_in_zone"),
        ([arrive("R", 4)], "not_in_zone"),
        ([arrive("R", 2)], "occupied"),
        ([arrive("R", 0), arrive("S", 0)], "occupied"),
        ([arrive("R", 0), arrive("R", 1)], "named_twice"),
        ([arrive("A", 0)], "not_in_reserve"),
        ([arrive("T", 0)], "not_your_turn"),
    ],
)
def test_only_the_champions_own_reserves_come_on_at_free_own_zones(reserves, code):  # B12
    more = {"champions": {"rust": {"faction": "red"}}, "T": {"champion": "rust"}}
    with refused(code):
        field("+  +  +A>  .  -  z<", R={}, S={}, **more).end_turn(reserves=reserves)


def test_a_unit_retreats_unharmed_even_while_engaged_and_for_good():  # B12
    battle = field("+A>  z<  B<  -")
    battle.engage("A", "z")
    battle.end_turn(retreat=["A"], dice=[])
    assert (battle.status("A"), battle.hp("A"), battle["z"].engaged) == ("retreated", 20, ())
    battle.end_turn()
    with refused("not_in_reserve", "B12"):
        battle.end_turn(reserves=[arrive("A", 0)])


@pytest.mark.parametrize("drawing", ["+  A>  -z<", "+  -A>  z<"])
def test_retreat_needs_an_own_zone(drawing):  # B12
    with refused("not_in_zone", "B12"):
        field(drawing).end_turn(retreat=["A"])


def test_retreats_come_first_so_a_reserve_can_take_the_square():  # B4
    battle = field("+A>  -z<", R={})
    events = battle.end_turn(retreat=["A"], reserves=[arrive("R", 0)])
    assert events.types == ["retreated", "reinforced", "turn"]


@pytest.mark.parametrize("drawing", ["+A>  +B>  -z<", "+y>  A>  -z<", "+y>  .  -z<"])
def test_a_turn_can_end_when_every_zone_square_is_full(drawing):  # B12
    battle = field(drawing, R={})
    (plain,) = (it for it in battle.offered("end_turn", by=RED) if not it.command.retreat)
    assert plain.command.reserves == ()
    assert battle.end_turn(by=RED).types == ["turn"]


def test_a_side_with_only_reserves_must_bring_one_on():  # B16
    battle = field("+  .  -z<", R={})
    with refused("must_reinforce", "B16"):
        battle.end_turn()
    assert [len(it.command.reserves) for it in battle.offered("end_turn", by=RED)] == [1]
    battle.end_turn(reserves=[arrive("R", 0)])
    battle.pass_turns(4)
    assert battle.state.stage == "fighting"


def test_the_duty_falls_on_the_champion_who_has_a_reserve():  # B16
    battle = field("+  .  -z<", champions={"rust": {"faction": "red"}}, R={"champion": "rust"})
    battle.pass_turns(2)
    with refused("must_reinforce", "B16"):
        battle.end_turn()


def test_a_side_kept_off_the_field_for_a_full_round_loses_and_its_reserves_survive():  # B16
    battle = field("+  A>  -B>  z<", y={})
    battle.do("set_hp", unit="z", hp=0)
    battle.pass_turns(2)
    assert battle.state.stage == "fighting"
    ended = battle.end_turn().one("battle_ended")
    assert (ended.ending, ended.victor) == ("abandoned", "initiator")
    assert (battle.status("y"), battle.hp("y")) == ("reserve", 20)


def test_the_round_of_grace_starts_afresh_each_time_the_field_is_emptied():  # B16
    battle = field("+A>  .  -", y={}, z={})
    battle.end_turn()
    battle.end_turn(reserves=[arrive("y", 2)])
    battle.do("set_hp", unit="y", hp=0)
    battle.end_turn()
    battle.end_turn(reserves=[arrive("z", 2)])
    assert battle.state.stage == "fighting"


def test_the_last_turn_of_grace_is_played_to_its_end():  # B16
    battle = field("+A>  .  -", z={})
    battle.end_turn()
    battle.do("standing_orders", unit="z", pursues=True)
    assert battle.end_turn(reserves=[arrive("z", 2)]).types == ["reinforced", "turn"]
