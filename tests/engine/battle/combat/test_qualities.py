"""Hybrids, cavalry, charge, brace and split attacks."""

import pytest

from tests.support.text_battle import able, field, refused

HYBRID = {"type": "hybrid", "range_increment": 1, "attack": 1, "damage": 2}
HYBRID |= {"melee_attack": 4, "melee_damage": 5}
HORSE = {"type": "cavalry", "damage": 2}


def test_a_hybrid_shoots_until_it_is_engaged_even_from_next_door():  # B13
    battle = field("A>  z<", A=HYBRID)
    (shot,) = battle.attack("A", "z", dice=[10]).attacks
    assert (shot.total, shot.damage, battle["A"].engaged) == (11, 2, ())


def test_an_engaged_hybrid_uses_its_melee_attack_with_no_penalty():  # B13
    battle = field("A>  z<", A=HYBRID | {"hp": 11}, z={"damage": 2})
    battle.engage("A", "z")
    events = battle.attack("A", "z", dice=[10, 10, 15])
    assert (events.attacks[0].total, events.attacks[0].damage) == (14, 5)
    assert events.one("morale").total == 15


def test_a_hybrid_retaliates_hand_to_hand():  # B7, B13
    battle = field("A>  z<", A={"damage": 1}, z=HYBRID)
    answer = battle.attack("A", "z", dice=[10, 10]).attacks[1]
    assert (answer.total, answer.damage) == (14, 5)


def test_cavalry_steps_free_of_all_enemies_after_the_retaliation():  # B13
    battle = field(".  .  yv  -\n+  .  A>  z<", A=HORSE, z={"damage": 1})
    battle.end_turn()
    battle.mob("A", "y")
    assert len(battle.attack("A", "z", dice=[11, 10]).attacks) == 2
    with refused("out_of_reach", "B13"):
        battle.do("step", unit="A", to=(0, 1))
    assert battle.do("step", unit="A", to=(1, 1), dice=[]).types == ["moved"]
    assert (battle["A"].engaged, battle["y"].engaged) == ((), ())
    with refused("may_not_step", "B13"):
        battle.do("step", unit="A", to=(0, 1))


@pytest.mark.parametrize(("sheet", "natural"), [(HORSE, 10), ({"damage": 2}, 15)])
def test_there_is_no_step_on_a_roll_that_only_equals_the_defense_or_on_foot(sheet, natural):  # B13
    battle = field(".  A>  z>", A=sheet)
    battle.attack("A", "z", dice=[natural])
    with refused("may_not_step", "B13"):
        battle.do("step", unit="A", to=(0, 0))


def test_the_step_lapses_with_the_turn_and_a_retaliation_earns_none():  # B13
    battle = field(".  A>  z<", A=HORSE, z={"damage": 1})
    battle.attack("A", "z", dice=[15, 10])
    battle.end_turn()
    battle.attack("z", "A", dice=[10, 15])
    battle.end_turn()
    assert not battle.offered("step")


def test_the_step_lapses_with_the_units_next_command():  # B13
    battle = field(".  A>  z>\n.  y^  .", A=HORSE | able("split_attack"))
    battle.attack("A", "z", dice=[15])
    battle.engage("A", "y")
    assert not battle.offered("step")


def test_a_charge_has_plus_two_and_advantage_then_minus_two_defense_for_a_round():  # B13
    battle = field("A>  .  z<", A=able("charge", damage=2), z={"damage": 1})
    battle.move("A", (1, 0))
    charge, answer = battle.attack("A", "z", charge=True, dice=[3, 8, 10]).attacks
    assert (charge.natural, charge.total, charge.outcome, answer.defense) == (8, 10, "hit", 8)
    battle.end_turn()
    assert battle["A"].conditions == ("charged",)
    battle.end_turn()
    assert battle["A"].conditions == ()
    with refused("cannot_charge", "B13"):
        battle.attack("A", "z", charge=True)


def test_a_charge_needs_the_quality_and_is_never_compulsory():  # B13
    battle = field("A>  .  z>\nB>  .  y>", A=able("charge", damage=2))
    battle.move("A", (1, 0))
    battle.move("B", (1, 1))
    with refused("cannot_charge", "B13"):
        battle.attack("B", "y", charge=True)
    assert battle.attack("A", "z", dice=[8]).attacks[0].total == 8


@pytest.mark.parametrize(
    ("sheet", "charge", "dice", "natural"),
    [
        (HORSE, None, [10, 4, 9], 9),
        (able("charge", damage=2), True, [10, 10, 4, 9], 9),
        (able("charge", damage=2), None, [10, 4], 4),
    ],
)
def test_a_brace_gives_defense_and_advantage_against_cavalry_and_chargers_only(
    sheet, charge, dice, natural
):  # B13
    battle = field("A>  .  z<", A=able("brace", damage=1), z=sheet)
    battle.do("brace", unit="A")
    battle.end_turn()
    battle.move("z", (1, 0))
    blow, answer = battle.attack("z", "A", charge=charge, dice=dice).attacks
    assert (blow.defense, answer.natural) == (12, natural)
    battle.end_turn()
    assert battle["A"].conditions == ()


def test_bracing_takes_the_quality_the_action_and_a_free_hand():  # B13
    battle = field("A>  z<\nB>  .\nC>  .", A=able("brace"), C=able("brace"))
    battle.engage("A", "z")
    battle.do("brace", unit="C")
    for unit, code in (("A", "engaged"), ("B", "cannot_brace"), ("C", "action_spent")):
        with refused(code):
            battle.do("brace", unit=unit)


def between_two(*qualities, drawing="-  y<  A^  z>  +", **more):
    battle = field(drawing, A=able(*qualities, damage=2), **more)
    battle.engage("A", "y")
    return battle


@pytest.mark.parametrize(
    ("quality", "dice", "naturals"),
    [("improved_split_attack", [12, 5], [12, 5]), ("split_attack", [12, 5, 3, 14], [5, 3])],
)
def test_a_split_attack_strikes_two_unfaced_enemies_the_plain_one_at_disadvantage(
    quality, dice, naturals
):  # B13
    battle = between_two(quality)
    with refused("not_engaged", "B13"):
        battle.attack("A", "y", also="z")
    battle.engage("A", "z")
    blows = battle.attack("A", "y", also="z", dice=dice).attacks
    assert [(it.target, it.natural) for it in blows] == list(zip("yz", naturals, strict=True))


def test_both_targets_of_a_split_attack_retaliate_after_both_blows():  # B7, B13
    weak = {"damage": 1}
    battle = between_two("improved_split_attack", drawing="y>  A^  z<", y=weak, z=weak)
    battle.engage("A", "z")
    blows = battle.attack("A", "y", also="z", dice=[10] * 4).attacks
    assert [it.attacker for it in blows] == ["A", "A", "y", "z"]


def test_a_split_attack_cannot_strike_one_enemy_twice():  # B13
    with refused("not_engaged", "B13"):
        between_two("split_attack").attack("A", "y", also="y")


def test_without_the_quality_there_is_no_split_attack():  # B13
    battle = field("y>  A>  z<")
    battle.end_turn()
    battle.mob("A", "yz")
    with refused("cannot_split", "B13"):
        battle.attack("A", "y", also="z")


def test_a_charges_advantage_cancels_a_split_attacks_disadvantage():  # B13
    battle = field(".  y^  .\nA>  .  z>", A=able("charge", "split_attack", damage=2))
    battle.move("A", (1, 1))
    battle.engage("A", "y")
    battle.engage("A", "z")
    blows = battle.attack("A", "y", also="z", charge=True, dice=[4, 9]).attacks
    assert [it.total for it in blows] == [6, 11]


def test_pursuing_the_first_target_of_a_split_attack_spares_the_second():  # B10, B13
    battle = between_two("improved_split_attack", y={"hp": 11})
    battle.engage("A", "z")
    battle.do("standing_orders", unit="A", pursues=True)
    blows = battle.attack("A", "y", also="z", dice=[10, 1]).attacks
    assert ([it.target for it in blows], battle["A"].at) == (["y"], (1, 0))
