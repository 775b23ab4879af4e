from contextlib import suppress

import pytest

from engine.battle.commands import InBattle
from engine.battle.options import options
from engine.core.actor import Actor
from engine.core.record import dump, load
from engine.core.refusal import Refusal
from engine.decide import decide
from engine.scenario.schema import Scenario
from engine.scenario.start import start
from engine.visibility import known
from tests.support.random_battles import actors, dice_for, play, siege, skirmish
from tests.support.text_battle import BLUE, GM, RED, SPECTATOR, STATS, built, field


def known_units(battle, actor):
    world = battle.seen(actor)
    assert world.units.keys() == world.battles["field"].roster.keys()
    return "".join(sorted(world.units))


def test_reserves_are_known_only_to_their_side_and_the_gm():  # B3
    battle = field("A>  .  z<", R={}, r={})
    seen = [known_units(battle, actor) for actor in (GM, RED, BLUE, SPECTATOR)]
    assert seen == ["ARrz", "ARz", "Arz", "Az"]


def test_a_reserve_is_known_from_when_it_comes_on_even_after_it_leaves():  # B3
    battle = field(".  A>  z<", R={})
    battle.end_turn(reserves=[{"unit": "R", "at": (0, 0)}])
    battle.end_turn()
    battle.end_turn(retreat=["R"])
    assert known_units(battle, BLUE) == "ARz"


def test_a_faction_knows_its_own_units_outside_the_battle_and_nobody_elses():
    battle = field("A>  z<", B={}, red={"units": ["A"]})
    assert ["B" in battle.seen(actor).units for actor in (RED, BLUE)] == [True, False]


def test_a_reserves_orders_and_its_regrouping_are_told_to_its_side_alone():  # B3, B17
    battle = field("A>  z<", R={"hp": 2})
    battle.do("standing_orders", unit="R", pursues=True)
    assert (battle.heard(RED).types, battle.heard(BLUE)) == (["standing_orders"], [])
    battle.do("set_hp", unit="z", hp=0, dice=[20])
    assert [len(battle.heard(actor).checks) for actor in (RED, BLUE, SPECTATOR)] == [1, 0, 0]


def test_nobody_sees_the_dice_bookkeeping():
    battle = field("A>  z>")
    battle.attack("A", "z", dice=[10, 1])
    assert battle.game.rolls
    assert "rolls" not in dump(battle.seen(GM))


def with_spies(document, *ids, **sheet):
    spy = {"name": "Spy", "faction": "blue", "champion": "slate", "hp": 9, "battle": STATS} | sheet
    return document | {"units": document["units"] | dict.fromkeys(ids, spy)}


def answer(game, actor, command, dice):
    try:
        decide(game, actor, load(InBattle, {"battle": "field", "command": command}), dice)
    except Refusal as refusal:
        return type(refusal), refusal.code, refusal.detail, refusal.rule
    return None


def everything_learnt(game, told, actor, dice):
    world, state = known(game, actor.audience), game.battles["field"]
    turn = {"type": "end_turn", "champion": state.turn or "ruby", "round": state.round}
    probes = [
        turn,
        turn | {"retreat": ["spy"]},
        {"type": "attack", "unit": "red0", "target": "spy"},
        {"type": "standing_orders", "unit": "spy"},
        {"type": "deploy", "unit": "spy", "at": (0, 0)},
    ]
    return (
        dump(world),
        [event for event, to in told if actor.audience in to],
        options(world, "field", actor),
        [answer(game, actor, probe, dice) for probe in probes],
    )


@pytest.mark.parametrize("seed", range(8))
def test_twins_that_differ_in_hidden_reserves_look_the_same_from_outside(seed):  # B3
    # Both have a reserve to the last, since B16 gives away whether a side has any.
    one = with_spies(skirmish(seed), "mole")
    other = with_spies(skirmish(seed), "spy", "scout", "sapper", name="Other", hp=1, max_hp=30)
    dice, compared = dice_for(seed), 0
    twin, told = start(load(Scenario, other), dice)
    for step in play(one, seed, limit=60, spare={"mole"}):
        if step.command:
            if "mole" in step.command.command.units_named():
                break
            twin, told = decide(twin, step.actor, step.command, dice)
        outsiders = [it for it in actors(twin) if it != GM and it.faction != "blue"]
        for actor in outsiders[:3]:
            learnt = everything_learnt(step.after, step.told, actor, dice)
            assert learnt == everything_learnt(twin, told, actor, dice)
        compared += 1
    assert compared > 5


def test_allies_on_one_side_share_their_reserves():  # B3
    document = skirmish(0)
    document["battles"]["field"]["defender"]["factions"].append("bystanders")
    game, _ = start(load(Scenario, with_spies(document, "spy")), dice_for(0))
    ally = Actor(name="Ally", role="faction", faction="bystanders")
    assert "spy" in known(game, ally.audience).units


def learnt_by_outsiders(game, told, dice):
    return [everything_learnt(game, told, actor, dice) for actor in (RED, SPECTATOR)]


@pytest.mark.parametrize("seed", range(6))
def test_twins_that_differ_in_traps_look_the_same_until_one_is_sprung(seed):  # B3
    document, dice, compared = siege(seed), dice_for(seed), 0
    twin, told = start(load(Scenario, document), dice)
    for at in list(twin.battles["field"].board.squares())[seed::4]:
        trap = {"type": "add_feature", "kind": "pitch", "at": at, "side": "defender"}
        with suppress(Refusal):
            twin, _ = decide(twin, GM, load(InBattle, {"battle": "field", "command": trap}), dice)
    for step in play(document, seed, limit=40):
        if step.command:
            if step.actor.faction != "red" and answer(
                twin, step.actor, dump(step.command.command), dice
            ):
                break  # Its own traps may stand in blue's way.
            twin, told = decide(twin, step.actor, step.command, dice)
        if any(it.event.type == "trap" and "pitch" in it.event.text for it in told):
            break
        assert learnt_by_outsiders(step.after, step.told, dice) == learnt_by_outsiders(
            twin, told, dice
        )
        compared += 1
    assert compared > 2


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("add_feature", {"kind": "pit", "at": (1, 0), "side": "defender"}),
        ("remove_feature", {"feature": "trap-blue-C1"}),
        (
            "add_unit",
            {
                "champion": "slate",
                "unit": {"name": "Spy", "faction": "blue", "hp": 9, "battle": STATS},
            },
        ),
        ("set_hp", {"unit": "r", "hp": 1}),
        ("remove_unit", {"unit": "r"}),
    ],
)
def test_what_the_gm_does_to_traps_and_reserves_leaves_no_trace_on_the_enemys_turn(
    type, fields
):  # B3
    battle = field("A>  .  .  z<", r={}, plan=built(("pit", (2, 0), "defender")))
    battle.face("A", "north")
    before = battle.seen(RED), battle.menu(by=RED)
    battle.do(type, **fields)
    assert (battle.seen(RED), battle.menu(by=RED), battle.heard(RED)) == (*before, [])
