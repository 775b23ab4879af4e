import pytest

from tests.support.text_battle import BLUE, GM, RED, field, refused

LINE = "A>  .  w<  x<  y<  z<"


def result(battle):
    assert (battle.state.stage, battle.state.turn) == ("aftermath", None)
    return battle.state.result.ending, battle.state.result.victor


def test_destroying_the_last_enemy_wins_at_once():  # B16
    battle = field("A>  z<")
    battle.attack("A", "z", dice=[20, 10])
    assert result(battle) == ("wiped_out", "initiator")
    with refused("wrong_stage"):
        battle.face("A", "north")


def test_a_side_whose_last_unit_retreats_or_flees_has_lost():  # B16
    retreating, fleeing = field("A>  z<"), field("A>  z<", z={"conditions": ["broken"]})
    retreating.end_turn(retreat=["A"])
    fleeing.end_turn()
    assert (result(retreating)[1], result(fleeing)[1]) == ("defender", "initiator")


def test_both_sides_gone_at_once_leaves_no_victor():  # B16
    battle = field(".  .", A={}, z={}, plan={"placed": {}}, red={"zones": []}, blue={"zones": []})
    battle.pass_turns(2)
    assert result(battle) == ("abandoned", None)


def test_half_failing_a_rout_check_changes_nothing():  # B16
    battle = field(LINE)
    before = battle.state
    assert not battle.do("call_rout", side="defender", dice=[1, 14, 15, 15]).one("rout").routed
    assert battle.state == before


def test_more_than_half_failing_routs_them_all_and_reserves_leave_unharmed():  # B16
    battle = field(LINE, v={})
    battle.do("call_rout", side="defender", dice=[14, 14, 14, 20])
    assert result(battle) == ("rout", "initiator")
    assert [battle.status(id) for id in "vwxyz"] == ["reserve", *["fled"] * 4]
    assert {battle.hp(id) for id in "vwxyz"} == {20}


def test_a_forced_rout_is_judged_on_the_positions_before_it():  # B16
    # A's pursuit of x opens the way for y, but too late.
    battle = field(
        """
        ~   xv  ~  +
        y>  A^  .  -
        """
    )
    battle.do("standing_orders", unit="A", pursues=True)
    battle.engage("A", "x")
    battle.do("call_rout", side="defender", forced=True, dice=[1])
    assert (battle["A"].at, battle.status("x"), battle.status("y")) == ((1, 0), *["prisoner"] * 2)


def test_a_pursuer_in_a_rout_cuts_at_every_engager_but_takes_one_square():  # B16
    battle = field("+  x>  A>  y<  ~  -")
    battle.do("standing_orders", unit="A", pursues=True)
    battle.end_turn()
    battle.mob("A", "xy")
    events = battle.do("call_rout", side="defender", forced=True, dice=[1, 2])
    assert [cut.damage for cut in events.of("cut_down")] == [2, 4]
    assert events.one("pursued").to == (1, 0)


def test_a_rout_check_needs_somebody_on_the_field():  # B16
    with refused("nobody_to_check", "B16"):
        field("A>  .", z={}).do("call_rout", side="defender")


def test_a_ceasefire_needs_both_sides_and_can_be_offered_off_turn():  # B16
    battle = field(LINE)
    battle.do("offer_ceasefire", side="defender", by=BLUE)
    with refused("already_offered"):
        battle.do("offer_ceasefire", side="defender", by=BLUE)
    battle.do("offer_ceasefire", side="initiator", by=RED)
    assert result(battle) == ("ceasefire", None)


@pytest.mark.parametrize("refuser", ["initiator", "defender"])
def test_an_offer_declined_or_withdrawn_cannot_be_accepted(refuser):  # B16
    battle = field(LINE)
    battle.do("offer_ceasefire", side="defender")
    battle.do("refuse_ceasefire", side=refuser)
    with refused("no_offer"):
        battle.do("refuse_ceasefire", side=refuser)
    battle.do("offer_ceasefire", side="initiator")
    assert battle.state.stage == "fighting"


def test_the_gm_can_declare_a_ceasefire_even_at_set_up():  # B16
    battle = field(".  .", A={}, z={})
    battle.do("declare_ceasefire")
    assert result(battle) == ("ceasefire", None)
    assert battle.menu(by=RED).options == []


def test_the_gm_alone_is_prompted_once_when_a_side_has_lost_half():  # B16
    battle = field(LINE)
    assert not battle.do("set_hp", unit="w", hp=0).of("prompt")
    prompt = battle.do("set_hp", unit="x", hp=0).one("prompt").prompt
    assert not battle.heard(BLUE).of("prompt")
    assert battle.seen(BLUE).battles["field"].prompts == {}
    battle.do("dismiss_prompt", prompt=prompt)
    assert not battle.do("set_hp", unit="y", hp=0).of("prompt")
    assert battle.state.prompts[prompt].dismissed


@pytest.mark.parametrize(
    ("drawing", "morale", "status"),
    [
        ("+A>  y>  -z<", 14, "fled"),
        ("+A>  y>  -z<", 1, "shattered"),
        ("+A> y> ~ -z<", 1, "prisoner"),
    ],
)
def test_a_unit_that_gave_way_counts_as_lost(drawing, morale, status):  # B16
    battle = field(drawing, dice=[10, 10, morale, 1])
    battle.attack("A", "y")
    battle.end_turn()
    assert (battle.status("y"), len(battle.state.prompts)) == (status, 1)


def test_a_unit_that_retreated_does_not_count_as_lost():  # B16
    assert not field("A>  B>  z<").end_turn(retreat=["A"]).of("prompt")


def test_a_battle_can_be_lost_as_it_opens():  # B16
    assert result(field("A>  z<", A={"conditions": ["broken"]})) == ("wiped_out", "defender")


@pytest.mark.parametrize(("rules", "rounds"), [({}, 3), ({"quiet_rounds": 1}, 1)])
def test_the_gm_is_prompted_after_quiet_rounds_and_play_goes_on(rules, rounds):  # B16
    battle = field(LINE, rules=rules)
    assert not battle.pass_turns(2 * rounds - 1).of("prompt")
    assert battle.end_turn().of("prompt")
    assert battle.state.turn == "ruby"


@pytest.mark.parametrize(("damage", "turns"), [(1, 8), (0, 6)])
def test_only_damage_restarts_the_count_of_quiet_rounds(damage, turns):  # B16
    battle = field("A>  z>", A={"damage": damage})
    battle.attack("A", "z", dice=[10])
    assert not battle.pass_turns(turns - 1).of("prompt")
    assert battle.end_turn().of("prompt")


def test_the_prompt_for_a_missing_zone_goes_once_it_is_placed():  # B3
    battle = field("+A>  z<")
    prompt = battle.heard(GM).one("prompt").prompt
    battle.do("arrange", side="defender", zones=[(1, 0)])
    assert prompt not in battle.state.prompts
