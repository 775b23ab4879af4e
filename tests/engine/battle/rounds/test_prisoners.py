"""Release, parley, and results that are entered from a real table."""

import pytest

from engine.core.refusal import NotYours
from tests.support.text_battle import BLUE, RED, SPECTATOR, field, refused

LINE = "A>  z<\nB>  y<"


def taken():
    battle = field("-  A>  z<  +")
    battle.do("call_rout", side="defender", forced=True, dice=[])
    assert battle.status("z") == "prisoner"
    return battle


def test_only_the_captors_release_a_prisoner_who_returns_with_one_hp():  # B17
    battle = taken()
    with refused("not_the_captor", "B17", NotYours):
        battle.do("release", unit="z", by=BLUE)
    battle.do("release", unit="z", by=RED)
    with refused("not_a_prisoner", "B17"):
        battle.do("release", unit="z", by=RED)
    battle.do("close")
    assert (battle.status("z"), battle.hp("z")) == ("released", 1)


def test_a_parley_is_heard_by_all_and_frees_nobody_by_itself():  # B17
    battle = taken()
    with refused("not_your_side", kind=NotYours):
        battle.do("parley", side="initiator", text="Go free", by=BLUE)
    battle.do("parley", side="defender", text="Ten crowns a head", by=BLUE)
    assert all("Ten crowns" in battle.heard(it).one("parley").text for it in (RED, SPECTATOR))
    battle.do("close")
    assert battle.hp("z") == 0


def test_an_entered_result_is_taken_as_given_with_no_regrouping():  # B16, B17
    battle = field(LINE, R={})
    battle.do("join", champion="ruby", unit="A")
    hp = {"A": 0, "B": 3, "z": 5}
    battle.do("enter_result", victor="initiator", hp=hp, prisoners=["z"], dice=[])
    assert (battle.state.stage, battle.state.victor) == ("aftermath", "initiator")
    assert [(battle.hp(id), battle.status(id)) for id in "ABRzy"] == [
        (0, "destroyed"),
        (3, "survived"),
        (20, "survived"),
        (5, "prisoner"),
        (20, "survived"),
    ]
    assert battle.game.champions["ruby"].hp == 20


@pytest.mark.parametrize("victor", ["defender", None])
def test_a_result_can_be_entered_at_set_up_but_never_above_the_maximum(victor):  # B16, B17
    battle = field("+  .  -", A={}, z={})
    with refused("above_maximum", "B17"):
        battle.do("enter_result", hp={"A": 21})
    battle.do("enter_result", victor=victor, hp={"A": 20})
    battle.do("close")
    assert (battle.state.stage, battle.state.victor) == ("closed", victor)
