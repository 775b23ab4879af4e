"""From the map to the board, and back (J1 to J4)."""

from contextlib import ExitStack
from random import Random

from tests.support.battle_api import patched, refused
from tests.support.campaign_api import AUDIENCES, advance, command, everything, ok, step
from tests.support.encounter_api import (
    ARMIES,
    BATTLE,
    CLOSE,
    FIGHTERS,
    OUTSIDERS,
    RED_WINS,
    YARD,
    battle_of,
    before_the_wood,
    fight_on,
    form_up,
    give,
    hit_points,
    meet_in_the_wood,
    prepare,
    set_terms,
    to_the_board,
    whereabouts,
)


def test_an_encounter_is_played_from_options_alone_and_then_narrated(game):
    to_the_board(game)
    assert battle_of(game.gm)["roster"].keys() == FIGHTERS
    assert "f" in "".join(battle_of(game.gm)["board"]["terrain"])
    fight_on(game, Random(1), commands=500)
    assert battle_of(game.gm)["stage"] == "aftermath"
    [close] = game.gm.get(f"/battles/{BATTLE}/options")["options"]
    give(game.gm, close["command"])
    step(game)
    for seat in ARMIES:
        [report] = game[seat].get("/events", type="report")["events"][-1:]
        assert "pitched battle" in report["text"]


def test_the_gm_can_change_their_mind_before_resolution(game):
    ok(set_terms(meet_in_the_wood(game).gm, on_board=True, board=YARD))
    ok(set_terms(game.gm, on_board=False))
    step(game)
    assert game.gm.get()["battles"] == {}


def test_narration_waits_until_the_battle_is_closed(joined):
    for next_step in (RED_WINS, CLOSE):
        waiting = advance(joined.gm, "resolution", accept_suggestions=True)
        assert refused(waiting, 409, "battle_open")["rule"] == "J1"
        refused(command(joined.gm, "end"), 409, "battle_open")
        give(joined.gm, next_step)
    ok(advance(joined.gm, "resolution"))


def test_an_entered_result_reaches_the_map_as_it_was_entered(joined):
    before = hit_points(joined.gm)
    give(joined.gm, RED_WINS | {"hp": {"guards": 3, "archers": 0, "raiders": 5, "pickets": 2}})
    give(joined.gm, CLOSE)
    step(joined)
    after = before | {"guards": 3, "archers": 0, "raiders": 5, "pickets": 2}
    assert hit_points(joined.gm) == after
    places = whereabouts(joined.gm)
    assert [places[it] for it in sorted(FIGHTERS)] == [None, "wood", "mill", "mill"]
    assert joined["spectator"].get()["provinces"]["wood"]["owner"] == "red"


def test_hp_and_units_are_conserved_across_kills(mortal):
    game = mortal.new_game(before_the_wood())

    def survives_a_kill():
        def state():
            options = [game[it].request("GET", f"/battles/{BATTLE}/options") for it in ARMIES]
            return everything(game), [it.json() for it in options]

        before = state()
        mortal.kill()
        mortal.start()
        return state() == before

    marched_in = hit_points(game.gm)
    to_the_board(game, board=YARD)
    give(game["faction:blue"], prepare("pit", [3, 1]))
    give(game["faction:blue"], prepare("barricade", [3, 2]))
    assert survives_a_kill()
    roster = battle_of(game.gm)["roster"]
    assert {id: it["start_hp"] for id, it in roster.items()} == {
        id: marched_in[id] for id in FIGHTERS
    }

    form_up(game)
    moved = give(game["faction:red"], {"type": "move", "unit": "guards", "to": [4, 1]})
    [trap] = [it for it in moved["events"] if it["type"] == "trap"]
    assert survives_a_kill()
    wounded = marched_in | {"guards": marched_in["guards"] - trap["damage"]}
    assert hit_points(game.gm) == wounded

    give(game.gm, {"type": "set_hp", "unit": "pickets", "hp": 0})
    give(game.gm, {"type": "declare_ceasefire"})
    give(game.gm, CLOSE)
    assert survives_a_kill()
    step(game)
    assert hit_points(game.gm) == wounded | {"pickets": 0}
    assert {id for id, at in whereabouts(game.gm).items() if not at} == {"pickets"}
    assert hit_points(game["faction:red"])["guards"] == wounded["guards"]


def test_patches_add_up_to_the_view_as_a_battle_comes_opens_and_closes(game):
    with ExitStack() as stack:
        streams = {seat: stack.enter_context(game[seat].stream()) for seat in AUDIENCES}
        views = {seat: stream.next()["view"] for seat, stream in streams.items()}

        def watchers():
            for seat, stream in streams.items():
                for update in stream.drain():
                    assert update["seq"] == views[seat]["seq"] + 1
                    views[seat] = patched(views[seat], update["patch"])
                assert views[seat] == game[seat].get(), seat
            return {seat for seat, view in views.items() if BATTLE in view["battles"]}

        ok(set_terms(meet_in_the_wood(game).gm, on_board=True, board="urban"))
        ok(set_terms(game.gm, on_board=True, board=YARD))
        assert not watchers()
        step(game)
        assert watchers() == {"gm", *ARMIES}
        give(game["faction:blue"], prepare("pit", [3, 1]))
        form_up(game)
        give(game.gm, {"type": "open_to_all"})
        assert watchers() == {"gm", *ARMIES, *OUTSIDERS}
        assert not any(views[seat]["battles"][BATTLE]["traps"] for seat in OUTSIDERS)
        give(game.gm, RED_WINS)
        give(game.gm, CLOSE)
        assert watchers() == set(AUDIENCES)
        for _ in ("narration", "planning"):
            step(game)
            assert watchers() == set(AUDIENCES)
