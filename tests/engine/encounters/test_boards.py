"""Generated boards (J3)."""

from typing import get_args

import pytest

from engine.battle.context import Field
from engine.battle.setup.territory import deployment_ground
from engine.core.record import dump, load
from engine.encounters.boards import generate
from engine.model.battle.board import STEPS
from engine.model.battle.layout import Ground, Layout
from engine.model.battle.state import OPPONENT, SIDES
from tests.support.text_battle import BATTLE, field

WORKS = ("trenched", "fortified")
NATURAL = [it for it in get_args(Ground) if it not in WORKS]
GROUNDS = [(it,) for it in get_args(Ground)] + [(it, works) for it in NATURAL for works in WORKS]


def opened(layout):
    plan = dump(load(Layout, dump(layout)))
    sides = {"red": plan.pop("initiator"), "blue": plan.pop("defender")}
    return Field(field("+  -", A={}, z={}, plan=plan, **sides).game, BATTLE)


def reached(board, side, breaching):
    frontier = [board.battle.sides[side].zones[0]]
    found = set(frontier)
    for square in frontier:
        for _, it in board.battle.board.neighbours(square):
            passable = not board.ground(it).impassable if breaching else board.can_cross(it, side)
            if passable and it not in found:
                found.add(it)
                frontier.append(it)
    return found


def assert_playable(grounds, units, edge):
    board = opened(generate(grounds, units, f"{grounds}{units}{edge}".encode(), edge))
    sides = board.battle.sides
    for side in SIDES:
        walked = reached(board, side, breaching=False)
        beyond = reached(board, side, breaching=True) if "fortified" in grounds else walked
        assert set(sides[side].zones) <= walked
        assert set(sides[OPPONENT[side]].zones) <= beyond
        room = [it for it in deployment_ground(board, side) if not board.is_full(it, side)]
        assert len(walked.intersection(room)) >= units


@pytest.mark.parametrize("grounds", GROUNDS, ids="+".join)
def test_every_zone_reaches_every_other_and_there_is_room_to_deploy(grounds):  # J3
    for edge in STEPS:
        for units in (1, 6, 30):
            assert_playable(grounds, units, edge)


@pytest.mark.parametrize("grounds", [("urban", "fortified"), ("marsh", "trenched")], ids="+".join)
def test_the_largest_armies_have_room_on_the_tightest_ground(grounds):  # J3
    assert_playable(grounds, 500, "south")


def test_a_fortress_has_a_gate_and_its_besiegers_a_ram():  # J3
    features = generate(("open", "fortified"), 5, b"").features
    assert {("gate", "defender"), ("ram", "initiator")} <= {(it.kind, it.side) for it in features}


def test_a_board_follows_from_its_seed():  # J3
    one, again, other = (generate(("forest",), 5, seed) for seed in (b"1", b"1", b"2"))
    assert one == again != other
