import random
from itertools import pairwise

import pytest

from tests.support.text_battle import field, refused

OPEN = """
    .  .  .   .  .
    .  .  .   .  .
    .  .  A>  .  .
    .  .  .   .  .
    .  .  .   .  z<
"""


def reachable(battle):
    return {option.command.to for option in battle.offered("move", "A")}


@pytest.mark.parametrize("speed", [0, 1, 2, 3])
def test_a_unit_reaches_as_many_orthogonal_steps_as_its_speed(speed):  # B1
    squares = {(x, y) for x in range(5) for y in range(5) if 0 < abs(x - 2) + abs(y - 2) <= speed}
    assert reachable(field(OPEN, A={"speed": speed})) == squares


def test_a_unit_passes_through_friends():  # B1
    assert reachable(field("A>  B>  .  .  .  z<")) == {(2, 0), (3, 0)}


@pytest.mark.parametrize(
    ("drawing", "to", "path", "code"),
    [
        ("A> z< .", (2, 0), None, "out_of_reach"),
        ("A> z< .", (2, 0), [(1, 0), (2, 0)], "blocked"),
        ("A> ~ . z<", (2, 0), None, "out_of_reach"),
        ("A> ~ . z<", (2, 0), [(1, 0), (2, 0)], "impassable"),
        ("A> ~ . z<", (1, 0), None, "impassable"),
        ("A> B> z<", (1, 0), None, "occupied"),
        ("A> . z<", (0, 0), None, "already_there"),
        ("A> . z<", (-1, 0), None, "off_board"),
        ("A> . z<", (0, 1), None, "off_board"),
        ("A> . . z<", (2, 0), [(2, 0)], "broken_path"),
        ("A> . . z<", (2, 0), [(1, 0)], "broken_path"),
        ("A> . . z<", (2, 0), [], "broken_path"),
        ("A> . z<\n. . .", (1, 1), [(1, 1)], "broken_path"),
        ("A> . . . . z<", (4, 0), None, "out_of_reach"),
        ("A> m . . z<", (3, 0), [(1, 0), (2, 0), (3, 0)], "out_of_reach"),
    ],
)
def test_an_impossible_move_is_refused(drawing, to, path, code):  # B1, B4
    with refused(code):
        field(drawing).move("A", to, path=path)


@pytest.mark.parametrize(
    ("drawing", "speed", "furthest"),
    [("A> . m . z<", 2, 2), ("A> m . . z<", 2, 1), ("mA> . . . z<", 2, 1), ("mA> . . . z<", 3, 2)],
)
def test_difficult_ground_costs_2_to_leave_and_1_to_enter(drawing, speed, furthest):  # B1
    assert max(reachable(field(drawing, A={"speed": speed}))) == (furthest, 0)


@pytest.mark.parametrize(("face", "x"), [(1, 0), (3, 0), (4, 1), (6, 1)])
def test_at_speed_1_it_takes_a_4_to_leave_and_the_move_is_spent_either_way(face, x):  # B1
    battle = field("mA>  .  .  z<", A={"speed": 1})
    assert reachable(battle) == {(1, 0)}
    battle.move("A", (1, 0), dice=[face])
    assert battle["A"].at == (x, 0)
    with refused("move_spent", "B4"):
        battle.move("A", (x + 1, 0))


@pytest.mark.parametrize(("drawing", "speed"), [("A> m z<", 1), ("mA> . z<", 2)])
def test_nobody_else_rolls_to_move(drawing, speed):  # B1
    assert field(drawing, A={"speed": speed}).move("A", (1, 0), dice=[]).types == ["moved"]


@pytest.mark.parametrize(
    ("to", "by", "facing"),
    [
        ((3, 1), (2, 1), "east"),
        ((3, 3), (3, 2), "south"),
        ((1, 3), (2, 3), "west"),
        ((1, 1), (2, 1), "west"),
    ],
)
def test_equal_paths_go_north_east_south_west_and_end_facing_the_last_step(to, by, facing):  # B4
    battle = field(OPEN)
    assert battle.move("A", to).one("moved").path == ((2, 2), by, to)
    assert battle["A"].facing == facing


@pytest.mark.parametrize("start", [[], [(2, 2)]])
def test_a_named_path_is_followed_with_or_without_its_first_square(start):  # B4
    battle = field(OPEN)
    battle.move("A", (3, 2), path=[*start, (2, 1), (3, 1), (3, 2)])
    assert (battle["A"].at, battle["A"].facing) == ((3, 2), "south")


def every_walk(rows, path, movement):
    """Each walk as (cost, turns, directions, path), found with no cleverness at all."""
    cost = sum(2 if rows[y][x] == "m" else 1 for x, y in path[:-1])
    if cost > movement:
        return
    compass = [(0, -1), (1, 0), (0, 1), (-1, 0)]
    steps = [compass.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(path)]
    yield cost, sum(a != b for a, b in pairwise(steps)), steps, path
    for dx, dy in compass:
        x, y = path[-1][0] + dx, path[-1][1] + dy
        if 0 <= x < 5 and 0 <= y < 5 and rows[y][x] in ".m" and (x, y) not in path:
            yield from every_walk(rows, (*path, (x, y)), movement)


@pytest.mark.parametrize("seed", range(12))
def test_the_default_path_is_the_cheapest_and_then_has_fewest_turns(seed):  # B4
    rng = random.Random(seed)
    rows = [rng.choices("....m~", k=5) for _ in range(5)]
    rows[3][1], rows[4][4] = "+A>", "-z<"
    drawing = "\n".join(" ".join(row) for row in rows)
    walks = sorted(every_walk(rows, ((1, 3),), 6), reverse=True)
    best = {path[-1]: path for cost, _, _, path in walks if cost}
    assert reachable(field(drawing, A={"speed": 6})) == best.keys()
    for to, path in best.items():
        assert field(drawing, A={"speed": 6}).move("A", to).one("moved").path == path


def test_unused_movement_is_lost():  # B4
    battle = field(OPEN)
    battle.move("A", (2, 1))
    with refused("move_spent", "B4"):
        battle.move("A", (2, 0))


def test_a_unit_neither_moves_nor_turns_after_its_action():  # B4
    battle = field(OPEN)
    battle.do("rest", unit="A")
    with refused("action_spent", "B4"):
        battle.move("A", (2, 0))
    with refused("action_spent", "B4"):
        battle.face("A", "north")


def test_a_unit_moves_turns_once_for_free_and_attacks():  # B4
    battle = field("A>  .\n.  zv")
    battle.move("A", (1, 0))
    with refused("already_facing", "B4"):
        battle.face("A", "east")
    battle.face("A", "south")
    with refused("facing_spent", "B4"):
        battle.face("A", "north")
    assert battle.attack("A", "z", dice=[10, 1]).types == ["attack"]


def test_a_forced_march_is_a_second_move_that_spends_the_action():  # B9
    battle = field("A> . . . . . . z<")
    with refused("not_moved_yet", "B9"):
        battle.move("A", (3, 0), forced=True)
    battle.move("A", (3, 0))
    battle.move("A", (6, 0), forced=True)
    assert (battle["A"].at, battle["A"].conditions) == ((6, 0), ("winded",))
    with refused("action_spent", "B4"):
        battle.attack("A", "z")


def test_a_winded_unit_becomes_debilitated_and_then_cannot_force_march():  # B9
    battle = field("A> . . . . z<", A={"conditions": ["winded"]})
    battle.move("A", (1, 0))
    battle.move("A", (2, 0), forced=True)
    assert battle["A"].conditions == ("debilitated",)
    battle.pass_turns(2)
    battle.move("A", (3, 0))
    with refused("debilitated", "B9"):
        battle.move("A", (4, 0), forced=True)
