import pytest

from engine.computer.battle.player import next_command
from engine.core.record import dump, load
from engine.core.refusal import NotYours, Unknown
from engine.model.game import Game
from tests.support.text_battle import BATTLE, BLUE, GM, RED, RUBY, SPECTATOR, built, field, refused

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


def with_a_teammate():
    """Ruby has finished, and Rose has not."""
    battle = preparing({"pit": 1}, champions={"rose": {"faction": "red"}})
    battle.do("finish_preparation", side="initiator", by=RUBY)
    return battle


def test_a_side_prepares_until_each_of_its_champions_has_finished():  # B3
    battle = with_a_teammate()
    assert (battle.state.preparing, battle.state.awaited) == (("initiator",), ["rose"])
    assert not battle.menu(by=RUBY).options
    with refused("already_prepared", "B3"):
        battle.do("finish_preparation", side="initiator", by=RUBY)
    with refused("not_your_champion", kind=NotYours):
        battle.do("finish_preparation", side="initiator", champions=["rose"], by=RUBY)
    prepare(battle, "pit", 1, RED)
    (finished, _) = battle.do("finish_preparation", side="initiator", by=GM)
    assert finished.text == "Rose finished preparing the field."
    assert (battle.state.preparing, battle.state.deploying) == ((), "initiator")


def test_the_computer_rests_once_its_own_champions_have_prepared():  # B3
    battle = with_a_teammate()
    assert next_command(battle.seen(RUBY), BATTLE, RUBY) is None
    assert next_command(battle.seen(RED), BATTLE, RED).type == "prepare"


@pytest.mark.parametrize("side_was_done", [False, True])
def test_a_new_allowance_asks_every_champion_again(side_was_done):  # B3
    battle = with_a_teammate()
    if side_was_done:
        battle.do("finish_preparation", side="initiator")
    battle.do("arrange", side="initiator", preparation={"pit": 2})
    assert (battle.state.preparing, battle.state.awaited) == (("initiator",), ["ruby", "rose"])


def test_a_battle_stored_with_no_word_of_who_has_prepared_waits_for_the_unfinished_side():  # B3
    battle = preparing({"pit": 1}, {"pit": 1})
    battle.do("finish_preparation", side="initiator")
    stored = dump(battle.game)
    for post in stored["battles"][BATTLE]["champions"].values():
        del post["prepared"]
    battle.game = load(Game, stored)
    assert battle.state.awaited == ["slate"]
    battle.do("finish_preparation", side="defender", by=BLUE)
    assert battle.state.deploying == "initiator"


GENERATED = "3042945737-1187"


@pytest.mark.parametrize(
    "command",
    [
        {"type": "prepare", "side": "defender", "kind": GENERATED, "at": (4, 0)},
        {"type": "unprepare", "side": "defender", "feature": GENERATED},
        {"type": "arrange", "side": "defender", "preparation": {GENERATED: 1}},
        {"type": "add_feature", "kind": GENERATED, "at": (4, 0)},
        {"type": "remove_feature", "feature": GENERATED},
        {"type": "set_structure_hp", "structure": GENERATED, "hp": 1},
        {"type": "deploy", "unit": GENERATED, "at": (4, 0)},
        {"type": "add_unit", "champion": "ruby", "unit": GENERATED},
        {"type": "set_champion_hp", "champion": GENERATED, "hp": 1},
    ],
    ids=lambda command: command["type"],
)
def test_a_refusal_shows_no_id_of_something_that_is_gone(command):
    with pytest.raises(Unknown) as caught:
        preparing(blue={"pit": 1}).do(**command)
    assert GENERATED not in caught.value.detail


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
