import pytest

from engine.refusal import NotYours, Unknown
from tests.support.field import BLUE, GM, RED, SPECTATOR, built, field, refused

LANE = "+  .  .  .  .  .  -"


def preparing(red=None, blue=None, **more):
    sides = {"red": {"preparation": red or {}}, "blue": {"preparation": blue or {}}}
    return field(LANE, A={}, z={}, **sides, **more)


def prepare(battle, kind, x, by=BLUE):
    side = "defender" if by == BLUE else "initiator"
    return battle.do("prepare", side=side, kind=kind, at=(x, 0), by=by)


def test_both_sides_prepare_at_once_and_deployment_waits_for_both():  # B3
    battle = preparing({"ram": 1}, {"pit": 1})
    prepare(battle, "pit", 4)
    prepare(battle, "ram", 1, RED)
    battle.do("finish_preparation", side="initiator", by=RED)
    with refused("still_preparing", "B3"):
        battle.do("deploy", unit="A", at=(0, 0))
    battle.do("finish_preparation", side="defender", by=BLUE)
    assert (battle.state.preparing, battle.state.deploying) == ((), "initiator")


def test_a_side_with_no_allowance_prepares_nothing_for_itself_or_the_enemy():  # B3
    battle = preparing(blue={"pit": 1})
    with refused("not_preparing", "B3"):
        prepare(battle, "pit", 1, RED)
    with refused("not_your_side", kind=NotYours):
        battle.do("prepare", side="defender", kind="pit", at=(4, 0), by=RED)


@pytest.mark.parametrize("kind", ["pit", "barricade"])
def test_an_allowance_is_used_up_and_comes_back_with_the_feature(kind):  # B3
    battle = preparing(blue={kind: 1})
    id = prepare(battle, kind, 4).one("feature_placed").feature
    with refused("none_left", "B3"):
        prepare(battle, kind, 5)
    battle.do("unprepare", side="defender", feature=id, by=BLUE)
    assert battle.menu(by=BLUE).allowance == {"defender": {kind: 1}}


@pytest.mark.parametrize("kind", ["pit", "barricade"])
def test_what_the_gm_put_down_is_outside_the_allowance(kind):  # B3
    battle = preparing(blue={kind: 1}, plan=built((kind, (5, 0), "defender")))
    (given,) = battle.state.traps | battle.state.structures
    assert battle.menu(by=BLUE).allowance == {"defender": {kind: 1}}
    with refused("not_prepared", "B3"):
        battle.do("unprepare", side="defender", feature=given, by=BLUE)


def test_features_go_on_the_own_half_to_the_middle_and_never_in_a_zone():  # B3
    battle = preparing(blue={"pit": 3})
    assert battle.menu(by=BLUE).sites == {"defender": [(3, 0), (4, 0), (5, 0)]}
    prepare(battle, "pit", 3)
    for x, code in ((2, "too_far_forward"), (6, "in_zone"), (3, "occupied")):
        with refused(code, "B3"):
            prepare(battle, "pit", x)


def test_a_trap_is_known_to_its_side_alone_and_a_barrier_to_all():  # B3
    battle, seats = preparing(blue={"pit": 1, "wall": 1}), (GM, BLUE, RED, SPECTATOR)
    prepare(battle, "pit", 4)
    assert [len(battle.heard(it)) for it in seats] == [1, 1, 0, 0]
    prepare(battle, "wall", 5)
    views = [battle.seen(it).battles["field"] for it in seats]
    assert [(len(it.traps), len(it.structures)) for it in views] == [(1, 1), (1, 1), (0, 1), (0, 1)]


def test_an_enemy_trap_neither_blocks_a_site_nor_can_be_lifted():  # B3
    battle = preparing({"pit": 1}, {"pit": 1})
    id = prepare(battle, "pit", 3).one("feature_placed").feature
    with refused("unknown_feature", kind=Unknown):
        battle.do("unprepare", side="initiator", feature=id, by=RED)
    prepare(battle, "pit", 3, RED)
    assert len(battle.state.traps) == 2


def test_the_gm_grants_an_allowance_only_before_any_unit_deploys():  # B3
    battle = preparing()
    battle.do("arrange", side="defender", preparation={"pit": 1})
    assert (battle.state.preparing, battle.state.deploying) == (("defender",), None)
    battle.do("finish_preparation", side="defender")
    battle.do("deploy", unit="A", at=(0, 0))
    with refused("too_late", "B3"):
        battle.do("arrange", side="defender", preparation={"pit": 2})


def trapped(drawing="A>  .  .  .  .  z<", **more):
    return field(drawing, plan=built(("pit", (2, 0), "defender")), **more)


def test_a_trap_stops_the_first_enemy_deals_its_damage_and_is_spent():  # B3
    battle = trapped("A>  B>  .  .  .  z<")
    battle.move("B", (4, 0), by=RED, dice=[3, 4])
    assert (battle["B"].at, battle.hp("B"), battle.state.traps) == ((2, 0), 13, {})
    assert battle.heard(SPECTATOR).types == ["moved", "trap"]
    battle.move("A", (3, 0), dice=[])
    assert battle["A"].at == (3, 0)


def test_a_trap_lets_its_own_side_pass_and_stand():  # B3
    battle = trapped("A>  .  .  z<  y<")
    battle.end_turn()
    battle.move("z", (1, 0), dice=[])
    battle.move("y", (2, 0), dice=[])
    assert (battle["z"].at, len(battle.state.traps)) == ((1, 0), 1)


def test_a_traps_damage_forces_a_morale_check():  # B3, B9
    battle = trapped(R={})
    battle.move("A", (2, 0), dice=[5, 5, 14])
    assert battle.status("A") == "fled"


def test_a_unit_deployed_on_a_trap_springs_it_when_the_fighting_starts():  # B3
    battle = field(LANE, A={}, z={}, plan=built(("pit", (3, 0), "defender")))
    battle.do("deploy", unit="A", at=(3, 0), dice=[])
    battle.do("finish_deployment", side="initiator")
    battle.do("finish_deployment", side="defender", dice=[1, 1])
    assert battle.hp("A") == 18


def test_no_move_is_taken_back_where_the_enemy_was_allowed_traps():  # B3
    battle = field("A>  .  .  z<", blue={"preparation": {"pit": 1}})
    battle.move("A", (1, 0))
    with refused("traps_possible", "B3"):
        battle.do("take_back", unit="A")


def test_a_trap_stays_its_factions_when_initiative_swaps_the_sides():  # B3
    plan = built(("pit", (4, 0), "defender")) | {"initiator_by_initiative": True}
    battle = field(LANE, A={}, z={}, plan=plan, initiative={"ruby": [1]})
    assert battle.state.sides["initiator"].factions == ("blue",)
    assert [len(battle.seen(it).battles["field"].traps) for it in (BLUE, RED)] == [1, 0]
