import pytest

from engine.battle.commands import InBattle
from engine.core.actor import Actor
from engine.core.record import load
from engine.core.refusal import Illegal, NotYours, Unknown
from engine.decide import decide
from tests.support.text_battle import BLUE, GM, RED, RUBY, SPECTATOR, field, refused

ONLOOKER = Actor(name="Onlooker", role="spectator", faction="red")


@pytest.fixture
def battle():
    rust = {"champions": {"rust": {"faction": "red"}}, "B": {"champion": "rust"}}
    return field("A>  B>  .  z<", R={}, **rust)


@pytest.mark.parametrize(
    ("target", "by", "kind", "code"),
    [
        ("nobody", RED, Unknown, "unknown_unit"),
        ("A", RED, NotYours, "not_your_unit"),
        ("A", BLUE, Illegal, "not_your_turn"),
        ("R", BLUE, Unknown, "unknown_unit"),
    ],
)
def test_refusals_come_in_the_order_unknown_not_yours_illegal(battle, target, by, kind, code):
    with refused(code, kind=kind):
        battle.attack("z", target, by=by)


def test_not_yours_comes_before_the_wrong_stage(battle):
    with refused("gm_only", kind=NotYours):
        battle.do("close", by=RED)


def test_an_unknown_champion_prompt_or_battle_is_refused(battle):
    with refused("unknown_champion", kind=Unknown):
        battle.do("end_turn", champion="nobody", round=9, by=SPECTATOR)
    with refused("unknown_prompt", kind=Unknown):
        battle.do("dismiss_prompt", prompt="none")
    command = load(InBattle, {"battle": "elsewhere", "command": {"type": "close"}})
    with refused("unknown_battle", kind=Unknown):
        decide(battle.game, SPECTATOR, command, battle.dice)


@pytest.mark.parametrize("by", [GM, RED, RUBY], ids=lambda actor: actor.name)
def test_the_gm_the_faction_and_the_champion_command_a_unit(battle, by):
    assert battle.face("A", "south", by=by).types == ["faced"]


@pytest.mark.parametrize("by", [BLUE, SPECTATOR, ONLOOKER], ids=lambda actor: actor.name)
@pytest.mark.parametrize(
    "command",
    [
        {"type": "rest", "unit": "A"},
        {"type": "standing_orders", "unit": "A", "retaliates": False},
        {"type": "end_turn", "champion": "ruby", "round": 1},
        {"type": "offer_ceasefire", "side": "initiator"},
    ],
    ids=lambda command: command["type"],
)
def test_nobody_else_gives_a_sides_orders(battle, by, command):
    with pytest.raises(NotYours):
        battle.do(by=by, **command)


def test_a_champion_does_not_command_a_comrades_units(battle):
    with refused("not_your_unit", kind=NotYours):
        battle.do("standing_orders", unit="B", pursues=True, by=RUBY)
    with refused("not_your_unit", kind=NotYours):
        battle.end_turn(retreat=["B"], by=RUBY)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "arrange", "side": "initiator", "waive_distance": True},
        {"type": "affect", "unit": "A", "effect": "inspired"},
        {"type": "set_hp", "unit": "A", "hp": 1},
        {"type": "set_champion_hp", "champion": "ruby", "hp": 1},
        {"type": "call_rout", "side": "defender"},
        {"type": "declare_ceasefire"},
        {"type": "count_as_casualties", "unit": "z"},
    ],
    ids=lambda command: command["type"],
)
def test_some_commands_are_the_gms_alone(battle, command):
    with refused("gm_only", kind=NotYours):
        battle.do(by=RED, **command)
