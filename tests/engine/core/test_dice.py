from collections import Counter

import pytest
from pydantic import TypeAdapter, ValidationError

from engine.core.dice import Dice, Expression, chances, parse
from tests.support.text_battle import Table, field, scenario

tidy = TypeAdapter(Expression).validate_python


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2d6+1", "2d6+1"),
        (" 2 D 6 + 1 ", "2d6+1"),
        ("d8", "1d8"),
        ("1d8+0", "1d8"),
        ("1d4\N{MINUS SIGN}1", "1d4-1"),
        (4, "4"),
        ("0", "0"),
        ("20d10", "20d10"),
    ],
)
def test_an_expression_is_tidied(typed, written):
    assert tidy(typed) == written


@pytest.mark.parametrize(
    "typed",
    ["", "d", "0d6", "1d0", "21d2", "1d201", "1 2d6", "2d6+", "1d6+1d4", -1, 1000, 1.5, None, True],
)
def test_nonsense_and_huge_pools_are_refused(typed):
    with pytest.raises(ValidationError, match="dice"):
        tidy(typed)


def test_chances_are_exact_and_a_total_is_never_under_0():
    assert chances("2d6")[7] == pytest.approx(1 / 6)
    assert chances("1d4-2") == {0: 0.5, 1: 0.25, 2: 0.25}
    assert chances("5") == {5: 1}


def test_a_roll_depends_on_the_secret_the_scope_and_the_label_alone():
    def roll(secret, scope, label):
        return Dice(secret).faces(scope, label, parse("10d20"))

    assert roll(b"a", "b", "c") == roll(b"a", "b", "c")
    variants = [(b"a", "b", "c"), (b"x", "b", "c"), (b"a", "x", "c"), (b"a", "b", "x")]
    assert len({roll(*variant) for variant in variants}) == 4


def test_every_face_comes_up_about_as_often():
    dice = Dice(b"fair")
    faces = Counter(face for n in range(400) for face in dice.faces("s", str(n), parse("10d20")))
    assert sorted(faces) == list(range(1, 21))
    assert all(150 < count < 250 for count in faces.values())


def test_a_roll_does_not_depend_on_unrelated_rolls():
    document = scenario("A>  z>\nB>  y>", champions={"ruby": {"initiative": 20}})
    alone, second = Table(document, Dice(b"same")), Table(document, Dice(b"same"))
    second.attack("B", "y")
    assert alone.attack("A", "z")[0].rolls == second.attack("A", "z")[0].rolls


def test_the_counts_of_rolls_do_not_pile_up_from_round_to_round():
    battle = field("A>  z>")
    battle.attack("A", "z", dice=[10, 1])
    battle.pass_turns(2)
    assert battle.game.rolls == {}
