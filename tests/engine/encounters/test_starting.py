"""Battles that the GM starts from the roster."""

import pytest

from engine.battle.commands import InBattle
from engine.battle.gm.units import SetHp
from engine.campaign.orders.planning import GiveOrder
from engine.core.dice import Dice
from engine.core.record import load
from engine.core.refusal import NotYours, Unknown
from engine.decide import decide
from engine.encounters.commands import StartBattle
from engine.visibility import known
from tests.support.text_battle import field
from tests.support.text_campaign import BLUE, GM, RED, go, refused, war


def starting(red="A", blue="a", **more):
    sides = {
        "initiator": {"factions": ["red"], "units": red and list(red)},
        "defender": {"factions": ["blue"], "units": blue and list(blue)},
    }
    return load(StartBattle, {"id": "raid", "name": "Raid", **sides, **more})


def position():
    return war("p-q-r", A="p", B="p", a="r", b="r")


def test_hp_carries_into_the_next_battle_of_a_game_with_no_map():  # B17
    battle = field("A>  z<\nB>  y<")
    with refused("already_fighting", "J1"):
        decide(battle.game, GM, starting(None, None), Dice(b""))
    battle.do("enter_result", hp={"A": 7, "B": 0})
    battle.do("close")
    game, told = decide(battle.game, GM, starting(None, None, id=None), Dice(b""))
    raid = game.battles[told[0].event.battle]
    assert {id: it.start_hp for id, it in raid.roster.items()} == {"A": 7, "y": 20, "z": 20}
    assert raid.deploying == "initiator"


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (starting("B", "b"), "id_taken"),
        (starting("B", "a", id="other"), "already_fighting"),
        (starting("b", "B", id="other"), "bad_army"),
    ],
)
def test_a_second_battle_needs_its_own_id_and_units(command, code):  # J1
    with refused(code):
        position().send(starting()).send(command)


def test_only_the_gm_starts_one_with_units_that_exist():  # B3
    with refused("gm_only", kind=NotYours):
        position().send(starting(blue=None), RED)
    with refused("unknown_unit", kind=Unknown):  # It is in the fog.
        position().send(starting(), RED)
    with refused("unknown_faction", kind=Unknown):
        position().send(starting(defender={"factions": ["mauve"]}), RED)
    with refused("unknown_unit", kind=Unknown):
        position().send(starting("F"))


@pytest.mark.parametrize("phase", ["execution", "resolution"])
def test_none_starts_while_a_cycles_results_are_held(phase):  # J1
    with refused("wrong_phase", "J1"):
        position().until(phase).send(starting())


def test_the_map_waits_for_it_and_takes_its_losses_but_nobody_retreats():  # J1, J4
    game = position().order(A=go("q")).send(starting("AB"))
    with refused("battle_open", "J1"):
        game.until("execution")
    game.settle("raid", "defender", A=0, B=4)
    assert game.seen(RED).units["B"].hp == 4
    assert game.cycle().where == {"A": None, "B": "p", "a": "r", "b": "r"}


def test_a_unit_that_changes_sides_in_planning_takes_orders_from_its_new_faction():  # C1
    game = position().order(A=go("q")).send(starting("AB"))
    game.fight("raid", "assign", unit="A", champion="stand-in:blue")
    assert not game.seen(RED).campaign.plans["red"].orders
    assert game.do(GiveOrder, BLUE, unit="A", order=go("q")).filed("A")


def test_the_initiator_by_initiative_keeps_its_own_ground():  # B3
    game = position()
    game.dice.script({"stand-in:red/initiative": 1, "stand-in:blue/initiative": 20})
    raid = game.send(starting(board="fortified", initiator_by_initiative=True)).battle("raid")
    assert (raid.sides["initiator"].factions, raid.roster["a"].side) == (("blue",), "initiator")
    assert {it.side for it in raid.structures.values() if it.kind == "gate"} == {"initiator"}


def test_a_unit_seen_in_an_earlier_battle_gives_nothing_away_from_a_hidden_reserve():  # B3
    battle = field("A>  z<")
    battle.do("declare_ceasefire")
    battle.do("close")
    game, _ = decide(battle.game, GM, starting(None, None), Dice(b""))
    wound = InBattle(battle="raid", command=SetHp(unit="z", hp=3))
    wounded, _ = decide(game, GM, wound, Dice(b""))
    assert known(wounded, RED.audience) == known(game, RED.audience)
    assert known(wounded, BLUE.audience).units["z"].hp == 3
