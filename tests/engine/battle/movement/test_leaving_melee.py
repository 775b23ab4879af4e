import pytest

from tests.support.text_battle import field, refused, shooter

THREE = """
    .  .   Bv  .
    .  A>  z<  -
    +  .   C^  .
"""
FOUR = """
    .  .   Bv  .   .
    +  A>  z<  D<  -
    .  .   C^  .   .
"""
AWAY = (3, 1)


def mobbed(by, drawing=THREE, **sheets):
    """Blue's turn. A, B and C deal 1, 2 and 3, unless a test says otherwise."""
    fixed = {"A": {"damage": 1}, "B": {"damage": 2}, "C": {"damage": 3}}
    battle = field(drawing, **(fixed | sheets))
    battle.mob("z", by)
    return battle


def parting(events):
    assert {blow.kind for blow in events.attacks} <= {"parting"}
    return [blow.attacker for blow in events.attacks]


@pytest.mark.parametrize("engagers", ["A", "AB", "ABC"])
def test_a_plain_move_gives_every_engaged_enemy_an_attack_first(engagers):  # B8
    battle = mobbed(engagers)
    events = battle.move("z", AWAY, dice=[10] * len(engagers))
    assert parting(events) == list(engagers)
    assert events.types[-1] == "moved"
    assert not any(battle[id].engaged for id in "ABCz")


@pytest.mark.parametrize("engagers", ["A", "AB"])
def test_disengaging_from_one_or_two_is_free_but_takes_the_whole_turn(engagers):  # B8
    battle = mobbed(engagers)
    assert battle.disengage("z", AWAY, dice=[]).types == ["moved"]
    with refused("action_spent"):
        battle.do("rest", unit="z")


@pytest.mark.parametrize(
    ("free_of", "attackers"),
    [(None, "A"), (["A", "B"], "C"), (["A", "C"], "B"), (["B"], "AC"), ([], "ABC")],
)
def test_of_three_engagers_those_not_chosen_attack(free_of, attackers):  # B8
    events = mobbed("ABC").disengage("z", AWAY, free_of=free_of, dice=[10] * len(attackers))
    assert parting(events) == list(attackers)


@pytest.mark.parametrize(("free_of", "code"), [("ABC", "too_many"), ("AD", "not_engaged")])
def test_only_two_of_the_engagers_can_be_chosen(free_of, code):  # B8
    with refused(code, "B8"):
        mobbed("ABC", THREE.replace("+", "+D^")).disengage("z", AWAY, free_of=list(free_of))


def test_a_unit_with_four_engagers_has_nowhere_to_go():  # B1
    battle = mobbed("ABCD", FOUR)
    assert battle.offered("disengage") == battle.offered("move") == []
    with refused("out_of_reach"):
        battle.disengage("z", (4, 1))


def test_every_choice_of_two_is_offered():  # B8
    offers = mobbed("ABC").offered("disengage")
    ways = {it.command.free_of: it.risks.parting.attackers for it in offers}
    assert ways == {("B", "C"): ("A",), ("A", "B"): ("C",), ("A", "C"): ("B",)}


def test_a_unit_that_engaged_this_turn_cannot_disengage():  # B8
    battle = field(".  A>  z<  .")
    battle.engage("A", "z")
    with refused("not_engaged", "B8"):
        battle.disengage("A", (0, 0))


def test_having_begun_an_earlier_turn_engaged_does_not_count():  # B8
    battle = field(".  A>  z<  .  .")
    battle.mob("z", "A")
    battle.disengage("z", (3, 0))
    battle.end_turn()
    battle.move("A", (2, 0))
    battle.end_turn()
    battle.face("z", "west")
    battle.engage("z", "A")
    with refused("not_engaged", "B8"):
        battle.disengage("z", (4, 0))


def test_a_unit_that_attacked_cannot_disengage():  # B8
    battle = mobbed("A")
    battle.attack("z", "A", dice=[10, 1, 10])
    with refused("already_spent", "B8"):
        battle.disengage("z", AWAY)


def test_a_parting_attack_needs_no_facing():  # B8
    battle = field(THREE)
    battle.engage("A", "z")
    battle.face("A", "west")
    battle.end_turn()
    assert parting(battle.move("z", AWAY, dice=[10, 1])) == ["A"]


def test_a_shooter_makes_no_parting_attack():  # B8
    battle = field(".  A>  z<  .", z=shooter())
    battle.engage("A", "z")
    assert battle.move("A", (0, 0), dice=[]).types == ["moved"]


def test_a_parting_attack_leaves_retaliation_unspent():  # B8
    battle = field(".  A>  z<  .\n.  .  y<  .")
    battle.mob("z", "A")
    battle.move("z", (3, 0), dice=[10, 1])
    battle.move("y", (2, 0))
    battle.face("y", "west")
    assert battle.attack("y", "A", dice=[10, 1, 10, 1]).attacks[1].kind == "retaliation"


def test_parting_attacks_meet_one_defense_and_force_one_check():  # B8
    battle = mobbed("ABC", z={"hp": 11})
    events = battle.move("z", AWAY, dice=[10, 10, 10, 15])
    assert events.types == ["attack", "attack", "attack", "morale", "moved"]
    assert [blow.defense for blow in events.attacks] == [10, 10, 10]
    assert battle.hp("z") == 5


def test_a_unit_broken_by_them_flees_with_no_further_attacks():  # B8
    battle = mobbed("ABC", z={"hp": 11}, y={})
    events = battle.move("z", AWAY, dice=[10, 10, 10, 14])
    assert events.types == ["attack", "attack", "attack", "morale", "fled"]


def test_a_unit_destroyed_by_them_never_moves():  # B8
    events = mobbed("AB", z={"hp": 1}, y={}).move("z", AWAY, dice=[10, 10])
    assert events.types == ["attack", "attack", "destroyed"]


def test_failing_to_leave_difficult_ground_draws_none():  # B8
    battle = mobbed("A", THREE.replace("z<", "mz<"), z={"speed": 1})
    assert battle.move("z", AWAY, dice=[3]).types == ["struggled"]
    assert battle["z"].engaged == ("A",)
    with refused("already_spent", "B8"):
        battle.disengage("z", AWAY)
    assert parting(battle.move("z", AWAY, forced=True, dice=[4, 10])) == ["A"]


def test_there_is_no_disengaging_once_the_enemy_is_gone():  # B8
    battle = mobbed("A")
    battle.do("set_hp", unit="A", hp=0)
    with refused("not_engaged", "B8"):
        battle.disengage("z", AWAY)
