import pytest

from tests.support.text_battle import RED, field, refused

TWO = """
    A>  .   z>  .
    .   B>  y>  .
"""


def take_back(battle, unit="A"):
    return battle.do("take_back", unit=unit, by=RED)


def test_manoeuvres_are_taken_back_one_by_one_to_just_how_things_stood():
    battle = field(TWO, A={"conditions": ["unsettled"]})
    steps = [
        {"type": "face", "facing": "south"},
        {"type": "move", "to": (1, 0)},
        {"type": "rest"},
        {"type": "engage", "target": "z"},
    ]
    games = []
    for step in steps:
        games.append(battle.game)
        battle.do(unit="A", **step)
    for game in reversed(games):
        take_back(battle)
        assert battle.game == game
    with refused("nothing_to_take_back"):
        take_back(battle)


def test_taking_back_a_forced_march_takes_back_the_exertion():
    battle = field(TWO)
    battle.move("A", (0, 1))
    battle.move("A", (1, 0), forced=True)
    take_back(battle)
    assert (battle["A"].at, battle["A"].conditions) == ((0, 1), ())


def test_taking_back_a_disengage_binds_both_again():
    battle = field(TWO)
    battle.engage("B", "y")
    battle.pass_turns(2)
    before = battle.game
    battle.disengage("B", (0, 1))
    take_back(battle, "B")
    assert battle.game == before


@pytest.mark.parametrize(
    "interruption",
    [
        lambda battle: battle.attack("B", "y", dice=[10, 1]),
        lambda battle: battle.do("call_rout", side="defender", dice=[20, 20]),
        lambda battle: battle.do("affect", unit="A", effect="fear"),
        lambda battle: battle.do("set_hp", unit="A", hp=3),
        lambda battle: battle.do("set_champion_hp", champion="ruby", hp=0),
        lambda battle: battle.pass_turns(2),
    ],
    ids=["another's attack", "a check", "fear", "a wound", "a fallen champion", "a new turn"],
)
def test_a_die_the_gms_hand_or_the_end_of_the_turn_makes_a_move_final(interruption):
    battle = field(TWO)
    battle.move("A", (1, 0))
    interruption(battle)
    with refused("nothing_to_take_back"):
        take_back(battle)


def test_a_move_that_itself_rolled_a_die_is_final():
    battle = field("mA>  .  z<", A={"speed": 1})
    battle.move("A", (1, 0), dice=[1])
    with refused("nothing_to_take_back"):
        take_back(battle)


def test_a_move_made_after_the_last_die_can_be_taken_back():
    battle = field(TWO)
    battle.attack("B", "y", dice=[10, 1])
    battle.move("A", (1, 0))
    take_back(battle)
    assert battle["A"].at == (0, 0)


def test_a_unit_cannot_go_back_to_a_square_that_a_friend_has_taken():  # B1
    battle = field(TWO)
    battle.move("A", (1, 0))
    battle.move("B", (0, 0))
    with refused("occupied", "B1"):
        take_back(battle)


def test_only_the_side_that_may_meet_traps_loses_its_take_backs():  # B3
    battle = field(TWO, blue={"preparation": {"pit": 1}})
    battle.move("A", (1, 0))
    with refused("traps_possible", "B3"):
        take_back(battle)
    battle.end_turn()
    battle.move("z", (3, 0))
    assert battle.do("take_back", unit="z").types == ["took_back"]


def test_the_notes_for_taking_back_end_with_the_fighting():
    battle = field(TWO)
    battle.move("A", (1, 0))
    assert list(battle.state.take_backs) == ["A"]
    battle.do("declare_ceasefire")
    assert battle.state.take_backs == {}
