import pytest

from tests.support.text_battle import able, built, field, gun, refused, shooter

HALL = {"structures": {"hall": {"name": "Hall", "hp": 20, "occupancy": 2, "protective": True}}}


def held(kind, drawing="A>  .  .  z<  -y<  +", inside="z", **more):
    """A structure at (2, 0), with blue units in it."""
    battle = field(drawing, plan=built((kind, (2, 0))), rules=HALL, **more)
    for unit in inside:
        battle.do("place", unit=unit, at=(2, 0))
    return battle


def shell(battle, *dice):
    return battle.do("bombard", unit="A", at=(2, 0), dice=[10, *dice])


def test_a_structure_holds_its_occupancy_and_one_side_at_a_time():  # B14
    battle = field("A>  B>  C>  .  z<", plan=built(("keep", (3, 0))))
    battle.move("A", (3, 0))
    battle.end_turn()
    with refused("occupied", "B14"):
        battle.move("z", (3, 0))
    battle.end_turn()
    battle.move("B", (3, 0))
    with refused("occupied", "B14"):
        battle.move("C", (3, 0))
    assert battle.structure((3, 0)).side == "initiator"


def test_a_wall_is_neither_entered_nor_crossed_nor_shot_through():  # B13, B14
    battle = field("A>  .  .  z<", A=shooter(), plan=built(("wall", (1, 0), "initiator")))
    assert not battle.offered("move")
    with refused("no_line_of_sight", "B13"):
        battle.attack("A", "z")


def test_occupants_of_an_open_structure_fight_as_usual_with_its_modifiers():  # B14
    battle = held("earthwork", ".  A>  .  z<", A={"damage": 2}, z={"damage": 1})
    blow, answer = battle.attack("A", "z", dice=[12, 10]).attacks
    assert (blow.defense, answer.kind, battle.structure((2, 0)).hp) == (12, "retaliation", 16)


def test_sheltered_occupants_shoot_but_are_not_targeted_and_do_not_engage():  # B14
    battle = held("hall", "B>  A>  .  z<  y<", "zy", B=shooter(), z=shooter(damage=3))
    for attempt in (battle.engage, battle.attack):
        with refused("sheltered", "B14"):
            attempt("A", "z")
    with refused("sheltered", "B14"):
        battle.attack("B", "z")
    battle.end_turn()
    with refused("sheltered", "B14"):
        battle.attack("y", "A")
    assert battle.attack("z", "A", dice=[10]).attacks[0].damage == 3


@pytest.mark.parametrize(("damage", "taken"), [(10, 0), (11, 5)])
def test_protection_holds_at_exactly_half_and_fails_on_the_hit_that_goes_below(
    damage, taken
):  # B14
    battle = held("hall", A=gun(damage=damage))
    shell(battle)
    assert (battle.structure((2, 0)).hp, battle.hp("z")) == (20 - damage, 20 - taken)


@pytest.mark.parametrize(("kind", "taken"), [("hall", 6), ("keep", 12)])
@pytest.mark.parametrize(("face", "struck", "spared"), [(1, "y", "z"), (2, "z", "y")])
def test_one_occupant_at_random_takes_half_behind_protection_and_all_without(
    kind, taken, face, struck, spared
):  # B14
    stout = {"hp": 40}
    battle = held(kind, inside="zy", A=gun(damage=12), y=stout, z=stout)
    shell(battle, face)
    assert (battle.hp(struck), battle.hp(spared)) == (40 - taken, 40)


@pytest.mark.parametrize(("kind", "taken"), [("hall", 6), ("keep", 0)])
def test_a_blow_by_hand_reaches_an_occupant_only_through_failed_protection(kind, taken):  # B14
    battle = held(kind, ".  A>  .  z<", A=able("siege", damage=12))
    assert not battle.do("breach", unit="A", at=(2, 0), dice=[10]).attacks
    assert (battle.hp("z"), battle["A"].engaged) == (20 - taken, ())


def test_a_collapse_kills_every_occupant_and_leaves_difficult_ground():  # B14
    battle = held("hall", inside="zy", A=gun(damage=20), r={})
    shell(battle)
    assert [(battle.hp(id), battle.status(id)) for id in "yz"] == [(0, "destroyed")] * 2
    assert not battle.state.structures
    assert battle.game.rules.battle.terrain[battle.state.board.terrain[0][2]].difficult


def before_a_wall(*features, **sheets):
    return field(
        ".  A>  .  .  z<\n.  .  ~  .  .", plan=built(("wall", (2, 0)), *features), **sheets
    )


def damage_to_wall(battle, *dice):
    battle.do("breach", unit="A", at=(2, 0), dice=dice)
    return 40 - battle.structure((2, 0)).hp


@pytest.mark.parametrize(("natural", "damage"), [(4, 0), (5, 7), (19, 7), (20, 7)])
def test_a_siege_attack_is_against_ten_and_neither_glances_nor_doubles(natural, damage):  # B13
    battle = before_a_wall(A=able("siege", attack=5, damage=7))
    assert damage_to_wall(battle, natural) == damage


def test_a_siege_attack_needs_the_structure_faced_and_adjacent():  # B13
    battle = before_a_wall(("wall", (3, 0)), ("wall", (1, 1)), A=able("siege"))
    for at, code in (((1, 1), "not_facing"), ((3, 0), "no_structure")):
        with refused(code):
            battle.do("breach", unit="A", at=at)


def test_melee_units_with_no_siege_train_do_half_damage_whatever_the_enemy_has():  # B14
    battle = before_a_wall(("ram", (3, 1), "defender"), A={"damage": 7}, z=gun())
    assert damage_to_wall(battle, 10) == 3


@pytest.mark.parametrize(
    ("features", "sheets", "code"),
    [
        ((), {"R": gun()}, "not_siege"),
        ((), {"R": able("siege")}, "not_siege"),
        ([("ram", (1, 1), "initiator")], {}, "not_siege"),
        ((), {"A": shooter()}, "no_melee"),
    ],
)
def test_nobody_improvises_beside_a_siege_train_or_without_a_melee_attack(
    features, sheets, code
):  # B14
    with refused(code, "B14"):
        damage_to_wall(before_a_wall(*features, **sheets))


def test_improvising_begins_when_the_last_gun_is_lost():  # B14
    battle = before_a_wall(A={"damage": 8}, G=gun())
    battle.do("place", unit="G", at=(0, 0))
    battle.do("set_hp", unit="G", hp=0)
    assert damage_to_wall(battle, 10) == 4


def test_a_ram_attacks_with_its_own_figures_whoever_crews_it():  # B14
    battle = before_a_wall(("ram", (1, 0)), A=shooter(attack=-9))
    assert damage_to_wall(battle, 4, 1, 2) == 7


def test_a_crew_has_minus_five_attack_and_defense():  # B14
    battle = field(".  A>  z<", plan=built(("ram", (1, 0))), A={"damage": 1}, z={"damage": 1})
    blow, answer = battle.attack("A", "z", dice=[10, 10]).attacks
    assert (blow.total, answer.defense) == (5, 5)


@pytest.mark.parametrize("sheet", [{"type": "cavalry"}, gun()])
def test_cavalry_and_artillery_crew_nothing(sheet):  # B14
    with refused("no_crew", "B14"):
        field("A>  .  z<", A=sheet, plan=built(("ram", (1, 0)))).move("A", (1, 0))


def test_driving_takes_the_action_goes_at_the_equipments_speed_and_is_final():  # B14
    battle = field("A>  .  .  .  .  z<", plan=built(("ram", (1, 0))))
    with refused("no_equipment", "B14"):
        battle.do("drive", unit="A", to=(2, 0))
    battle.move("A", (1, 0))
    with refused("out_of_reach"):
        battle.do("drive", unit="A", to=(4, 0))
    battle.do("drive", unit="A", to=(3, 0))
    assert (battle["A"].at, battle.structure((3, 0)).kind) == ((3, 0), "ram")
    with refused("action_spent"):
        battle.do("drive", unit="A", to=(4, 0))
    with refused("nothing_to_take_back"):
        battle.do("take_back", unit="A")


def test_equipment_is_not_driven_through_another_structure():  # B14
    battle = field(".  A>  .  .  z<", plan=built(("ram", (1, 0)), ("earthwork", (2, 0))))
    assert [it.command.to for it in battle.offered("drive")] == [(0, 0)]


@pytest.mark.parametrize(("side", "beyond"), [("initiator", True), ("defender", False)])
def test_a_siege_tower_lets_friends_cross_the_wall_beside_it(side, beyond):  # B14
    battle = field("A>  .  .  .  z<", plan=built(("siege_tower", (1, 0), side), ("wall", (2, 0))))
    reached = [it.command.to for it in battle.offered("move")]
    assert ((2, 0) in reached, (3, 0) in reached) == (False, beyond)


def test_seizing_equipment_cannot_be_taken_back():  # B14
    battle = field("A>  .  z<", plan=built(("siege_tower", (1, 0), "defender")))
    battle.move("A", (1, 0))
    with refused("nothing_to_take_back"):
        battle.do("take_back", unit="A")


def test_equipment_left_in_the_only_zone_does_not_stall_a_mounted_reserve():  # B14, B16
    battle = field("+  A>  -z<", R={"type": "cavalry"}, plan=built(("ram", (1, 0))))
    battle.do("drive", unit="A", to=(0, 0))
    battle.do("set_hp", unit="A", hp=0)
    assert battle.offered("end_turn")


def test_a_pursuer_does_not_follow_into_a_structure_that_the_enemy_still_holds():  # B10, B14
    battle = held("keep", ".  A>  .  z<  y<", "zy", A={"damage": 10})
    battle.do("standing_orders", unit="A", pursues=True)
    battle.attack("A", "z", dice=[13, 1])
    assert (battle["A"].at, battle["A"].conditions) == ((1, 0), ("pursuing",))


def test_a_hybrid_sets_about_a_wall_with_its_melee_attack():  # B13, B14
    battle = before_a_wall(A=shooter(type="hybrid", damage=2, melee_attack=3, melee_damage=8))
    assert damage_to_wall(battle, 7) == 4


def test_a_round_spent_battering_a_wall_is_not_a_quiet_one():  # B16
    battle = before_a_wall(A={"damage": 2}, rules={"quiet_rounds": 1})
    damage_to_wall(battle, 10)
    assert not battle.pass_turns(2).of("prompt")
    assert battle.pass_turns(2).of("prompt")
