import pytest

from tests.support.text_battle import field, refused, shooter


def at_range(squares, increment):
    return field("A> " + ". " * (squares - 1) + "b<", A=shooter(increment))


@pytest.mark.parametrize(
    ("increment", "squares", "penalty"),
    [(3, 1, 0), (3, 3, 0), (3, 4, -2), (3, 6, -2), (3, 7, -4), (3, 15, -8), (1, 5, -8), (0, 1, 0)],
)
def test_each_increment_after_the_first_costs_2(increment, squares, penalty):  # B13
    battle = at_range(squares, increment)
    assert len(battle.offered("attack")) == 1
    assert battle.attack("A", "b", dice=[10, 1]).one("attack").total == 10 + penalty


@pytest.mark.parametrize(("increment", "squares"), [(3, 16), (1, 6), (0, 2)])
def test_nothing_is_in_range_past_five_increments(increment, squares):  # B13
    with refused("out_of_range", "B13"):
        at_range(squares, increment).attack("A", "b")


@pytest.mark.parametrize("increment", [0, 2])
def test_a_point_blank_shot_neither_engages_nor_draws_retaliation(increment):  # B13
    battle = at_range(1, increment)
    assert battle.attack("A", "b", dice=[10, 1]).types == ["attack"]
    assert battle["b"].engaged == ()


def test_a_shot_goes_only_straight_ahead():  # B6
    with refused("not_facing", "B6"):
        field("A>  .  .\n.  .  b<", A=shooter()).attack("A", "b")


@pytest.mark.parametrize(
    "drawing",
    ["A> C> b<", "A> c< b<", "A> ~ b<", "A> b b<", "A> r b<", "fA> . b<", "A> . gb<"],
)
def test_units_water_and_low_cover_do_not_block_a_shot(drawing):  # B13
    battle = field(drawing, A=shooter())
    battle.attack("A", "b", dice=[10, 3])
    assert battle.hp("b") == 17


@pytest.mark.parametrize("between", ["g .", ". g", "f .", "^ .", "h ."])
def test_a_sight_blocking_square_blocks_a_shot(between):  # B13
    with refused("no_line_of_sight", "B13"):
        field(f"A> {between} b<", A=shooter()).attack("A", "b")


def test_cover_stops_shots_but_not_melee():  # B1
    with refused("in_cover", "B1"):
        field(".  A>  bb>", A=shooter()).attack("A", "b")
    assert field(".  A>  bb>").attack("A", "b", dice=[10, 3]).one("attack").damage == 3


def test_a_shooter_cannot_engage():  # B5
    with refused("no_melee", "B5"):
        at_range(1, 2).engage("A", "b")


def test_an_engaged_shooter_has_minus_10_attack_and_minus_5_morale():  # B13
    battle = field(".  A>  b<  .", b=shooter())
    assert battle.attack("A", "b", dice=[10, 10, 20]).one("morale").total == 15
    battle.do("set_hp", unit="b", hp=20)
    battle.end_turn()
    assert battle.attack("b", "A", dice=[15, 2]).one("attack").total == 5


def test_a_shooter_that_is_only_shot_at_checks_without_penalty():  # B13
    battle = field("A>  b<", A=shooter(), b=shooter())
    assert battle.attack("A", "b", dice=[10, 10, 15]).one("morale").total == 15
