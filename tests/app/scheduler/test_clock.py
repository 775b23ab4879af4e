"""Timers on a real server. The tests wait for effects, and hold nothing to a speed."""

import time

import pytest

from tests.support.battle_api import BATTLE, eventually, refused, skirmish, sql
from tests.support.campaign_api import ok, small_campaign
from tests.support.rewinds import points, rewind
from tests.support.timers import LATER, changes, set_clock, wake_at


def adjust(seat, type, **fields):
    return seat.request("POST", "/clock/commands", json={"type": type, **fields})


def test_a_game_has_a_clock_and_a_wake_time_only_while_it_uses_them(server):
    game = server.new_game(small_campaign())
    assert "clock" not in game.gm.get()
    ok(set_clock(game.gm, deadline=LATER, weekly_in="Europe/Berlin"))
    ok(adjust(game.gm, "extend", seconds=60))
    due = {"state": "running", "ends": LATER + 60, "cycle": 1}
    assert (game["spectator"].get()["clock"]["orders"], wake_at(game)) == (due, LATER + 60)
    ok(set_clock(game.gm))
    assert ("clock" in game.gm.get(), wake_at(game)) == (False, None)


@pytest.mark.parametrize(
    ("settings", "status", "code"),
    [
        ({"deadline": 1_000_000}, 409, "deadline_past"),
        ({"deadline": 1e30}, 422, "malformed"),
        ({"weekly_in": "UTC"}, 422, "no_deadline"),
        ({"deadline": LATER, "weekly_in": "Middle/Earth"}, 422, "unknown_zone"),
        ({"advance": {"when_ready": False, "when_due": False}}, 422, "never_advances"),
        ({"advance": {"when_ready": False}}, 422, "no_deadline"),
        ({"turn_timer": {"seconds": 0}}, 422, "malformed"),
    ],
)
def test_senseless_settings_are_refused(server, settings, status, code):
    refused(set_clock(server.new_game(small_campaign()).gm, **settings), status, code)


def test_only_the_gm_works_the_clock_and_only_what_is_there(game, ada):
    refused(set_clock(ada, turn_timer={"seconds": 600}), 403, "gm_only")
    refused(set_clock(game.gm, deadline=LATER), 409, "no_campaign")
    ok(set_clock(game.gm, turn_timer={"seconds": 600}))
    refused(adjust(ada, "pause", battle=BATTLE), 403, "gm_only")
    refused(adjust(game.gm, "pause", battle="nowhere"), 404, "unknown_battle")
    refused(adjust(game.gm, "pause"), 409, "no_countdown")
    refused(adjust(game.gm, "resume", battle=BATTLE), 409, "not_paused")


def test_the_last_to_be_ready_sets_the_cycle_going(server):
    game = server.new_game(small_campaign())
    ok(set_clock(game.gm, advance={"to": "planning"}))
    for seat in ("champion:ada", "faction:blue", "faction:green"):
        ok(game[seat].request("PUT", "/cycles/1/ready"))
    eventually(lambda: game.gm.get()["campaign"]["cycle"] == 2)
    assert changes(game["faction:red"]) == ["set", "ready"]
    phases = points(game, kind="phase")
    assert [it["title"] for it in phases] == [
        "Cycle 2: Planning.",
        *(f"Cycle 1: {name}." for name in ("Narration", "Resolution", "Execution")),
    ]
    rewind(game, phases[2]["position"])
    assert game.gm.get()["campaign"]["phase"] == "execution"
    assert "cycle_run" not in game["faction:red"].get()


def test_a_run_that_a_crash_cut_off_is_finished_by_the_next_server(mortal):
    game = mortal.new_game(small_campaign())
    ok(set_clock(game.gm, advance={}))
    for faction in ("red", "blue", "green"):
        ok(game[f"faction:{faction}"].request("PUT", "/cycles/1/ready"))
    eventually(lambda: game.gm.get()["campaign"]["phase"] == "narration")
    finished, resolution = game.gm.get(), points(game, kind="phase")[1]["position"]
    mortal.kill()
    # The log as it stood when only the run's first phase had been committed.
    for table in ("updates", "entries"):
        sql(mortal, f"DELETE FROM {table} WHERE game = ? AND position >= ?", game.id, resolution)
    sql(mortal, "UPDATE games SET wake_at = 0 WHERE id = ?", game.id)
    mortal.start()
    eventually(lambda: game.gm.get() == finished)


def test_the_computer_finishes_a_turn_that_runs_out(game):
    ok(set_clock(game.gm, turn_timer={"seconds": 1, "then": "computer"}))
    eventually(lambda: "passed" in changes(game.gm))
    ok(set_clock(game.gm, turn_timer={"seconds": 600, "then": "computer"}))
    eventually(lambda: game.gm.get()["battles"][BATTLE]["turn"] != "ada")
    ok(set_clock(game.gm))
    assert any(it["type"] == "attack" and it["by"] == "Ada (computer)" for it in game.gm.events())


def bring_forward(game, old, new):
    """Moving the stored times stands in for days going by, and races with nothing."""
    sql(game.server, "UPDATE games SET wake_at = ? WHERE id = ?", new, game.id)
    moved = "UPDATE entries SET changes = replace(changes, ?, ?) WHERE game = ?"
    sql(game.server, moved, repr(float(old)), repr(new), game.id)


def test_timers_outlive_a_kill_but_a_deadline_missed_meanwhile_waits_for_the_gm(mortal):
    battle = mortal.new_game(skirmish())
    ok(set_clock(battle.gm, turn_timer={"seconds": 600}))
    campaigns = [mortal.new_game(small_campaign()) for _ in range(10)]
    for game in campaigns:
        ok(set_clock(game.gm, deadline=LATER, advance={}))
    mortal.kill()
    was_down, turn_ends = time.time(), wake_at(battle)
    bring_forward(battle, turn_ends, was_down)
    # They are spread out so that one comes soon after the start, however long that takes.
    deadlines = {game: was_down + 1.6**n - 1 for n, game in enumerate(campaigns)}
    for game, deadline in deadlines.items():
        bring_forward(game, LATER, deadline)
    mortal.start().http.get("/healthz")
    missed, kept = campaigns[0], next(it for it in campaigns if deadlines[it] > time.time())

    eventually(lambda: wake_at(kept) is wake_at(missed) is None and wake_at(battle) > turn_ends)
    assert changes(kept.gm) == changes(battle.gm) == ["set", "passed"]
    assert kept.gm.get()["campaign"]["phase"] == "narration"
    assert battle.gm.get()["battles"][BATTLE]["turn"] == "abe"
    view = missed["faction:red"].get()
    assert (view["campaign"]["phase"], view["clock"]["orders"]["state"]) == ("planning", "missed")
    ok(adjust(missed.gm, "resume"))
    eventually(lambda: missed.gm.get()["campaign"]["phase"] == "narration")
    for game in (battle, *campaigns):  # The server is shared.
        ok(set_clock(game.gm))
