import pytest

from tests.support.text_battle import field, refused

APART = ".  A>  .  b<  c<"


def affected(*effects, unit="A", **more):
    battle = field(APART, **more)
    for effect in effects:
        battle.do("affect", unit=unit, effect=effect)
    return battle


@pytest.mark.parametrize(
    ("conditions", "attack", "defense", "morale"),
    [
        (["diminished"], -2, -2, 0),
        (["winded"], -1, -1, -2),
        (["debilitated"], -3, -3, -6),
        (["unsettled"], -1, 0, -2),
        (["wavering"], -2, 0, -4),
        (["terrorized"], -4, 0, -8),
        (["encouraged"], 1, 0, 1),
        (["inspired"], 2, 0, 2),
        (["pursuing"], 0, -2, 0),
        (["diminished", "winded", "unsettled", "inspired"], -2, -3, -2),
    ],
)
def test_conditions_modify_rolls_and_add_up(conditions, attack, defense, morale):  # B9
    battle = field(".  A>  b<  .", b={"conditions": conditions, "morale": 30}, A={"damage": 0})
    blow, answer = battle.attack("A", "b", dice=[10, 10, 1]).attacks
    check = battle.do("call_rout", side="defender", dice=[10]).one("morale")
    assert (answer.total - 10, blow.defense - 10, check.total - 40) == (attack, defense, morale)


def test_a_house_rule_changes_one_figure_and_keeps_the_rest():  # B9
    battle = field(
        ".  A>  b<  .",
        b={"conditions": ["winded"]},
        rules={"conditions": {"winded": {"defense": -4}}},
    )
    blow, answer = battle.attack("A", "b", dice=[10, 1, 10, 1]).attacks
    assert (blow.defense, answer.total) == (6, 9)


@pytest.mark.parametrize(
    ("effects", "condition"),
    [
        (["fear"], "unsettled"),
        (["fear"] * 2, "wavering"),
        (["fear"] * 3, "terrorized"),
        (["exertion"], "winded"),
        (["exertion"] * 2, "debilitated"),
        (["exertion"] * 3, "debilitated"),
        (["encouraged", "inspired"], "inspired"),
        (["inspired", "encouraged"], "inspired"),
    ],
)
def test_a_severe_form_replaces_its_milder_one(effects, condition):  # B9
    assert affected(*effects)["A"].conditions == (condition,)


@pytest.mark.parametrize(("frights", "rounds"), [(2, 1), (3, 1), (4, 2), (5, 3)])
def test_fear_falls_back_to_unsettled_and_more_of_it_lasts_longer(frights, rounds):  # B9
    battle = affected(*["fear"] * frights, unit="b", b={"morale": 30}, dice=[10] * 3)
    battle.pass_turns(2 * rounds - 1)
    assert battle["b"].conditions != ("unsettled",)
    battle.end_turn()
    assert battle["b"].conditions == ("unsettled",)
    battle.pass_turns(4)
    assert battle["b"].conditions == ("unsettled",)


def test_a_round_is_counted_from_the_turn_on_which_it_began():  # B4
    battle = field(APART)
    battle.end_turn()
    battle.do("affect", unit="A", effect="inspired", rounds=2)
    battle.pass_turns(3)
    assert battle["A"].conditions == ("inspired",)
    battle.end_turn()
    assert battle["A"].conditions == ()


def test_terror_that_expires_as_the_turn_starts_needs_no_check():  # B4
    battle = affected("fear", "fear", "fear")
    assert battle.pass_turns(2).checks == []


def test_a_wavering_unit_that_passes_its_check_attacks():  # B9
    battle = field(".  A>  b>  .", A={"conditions": ["wavering"]})
    assert battle.attack("A", "b", dice=[19, 12, 1]).types == ["morale", "attack"]


def test_a_wavering_unit_that_fails_only_loses_its_action():  # B9
    battle = field(".  A>  b>  .", A={"conditions": ["wavering"]})
    assert battle.attack("A", "b", dice=[18]).types == ["morale"]
    assert (battle["A"].conditions, battle["A"].engaged) == (("wavering",), ())
    with refused("action_spent"):
        battle.attack("A", "b")


def test_a_terrorized_unit_that_stands_cannot_attack():  # B9
    battle = field(".  A>  b<  .", b={"conditions": ["terrorized"], "morale": 3})
    assert battle.end_turn(dice=[20]).one("morale").passed
    with refused("terrorized", "B9"):
        battle.attack("b", "A")


@pytest.mark.parametrize("natural", [19, 1])
def test_a_terrorized_unit_that_fails_by_any_margin_breaks_and_flees_at_once(natural):  # B4, B9
    battle = field(".  A>  .  b<", b={"conditions": ["terrorized"], "morale": 3}, c={})
    battle.end_turn(dice=[natural])
    assert battle.status("b") == "fled"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["winded"], ()),
        (["debilitated"], ("winded",)),
        (["unsettled"], ()),
        (["wavering", "winded"], ()),
        (["terrorized"], ()),
        (["diminished", "inspired", "pursuing"], ("diminished", "inspired", "pursuing")),
    ],
)
def test_rest_sheds_fear_and_one_step_of_exertion(before, after):  # B11
    battle = field(APART, A={"conditions": before, "morale": 30}, dice=[10])
    battle.do("rest", unit="A")
    assert battle["A"].conditions == after


def test_fear_that_was_rested_away_does_not_come_back_as_unsettled():  # B11
    battle = affected("fear", "fear")
    battle.do("rest", unit="A")
    battle.pass_turns(2)
    assert battle["A"].conditions == ()


def test_a_unit_may_rest_next_to_an_enemy_but_not_engaged():  # B11
    battle = field(APART)
    battle.move("A", (2, 0))
    assert battle.do("rest", unit="A").types == ["rested"]
    battle.mob("b", "A")
    with refused("engaged", "B11"):
        battle.do("rest", unit="b")


def test_the_gm_cannot_heal_past_the_maximum():  # B17
    with refused("above_maximum"):
        field(APART).do("set_hp", unit="A", hp=21)
    with refused("above_maximum"):
        field(APART).do("set_champion_hp", champion="ruby", hp=21)
