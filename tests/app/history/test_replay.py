"""A replay is what the seat saw, and the full view is the GM's less what stays private."""

from random import Random

import pytest

from app.api.examples.world import SCENARIO
from app.history.replay.steps import STEPS_PER_REEL
from app.history.replay.views import CACHE_EVERY
from tests.support.battle_api import BATTLE, patched, play, random_command, refused, skirmish
from tests.support.campaign_api import (
    AUDIENCES,
    DIG_IN,
    change,
    command,
    edit,
    meet_at_the_ford,
    ok,
    order,
    run_to,
    say,
    small_campaign,
    step,
)


def replayed(seat, **params):
    """Every view and every event, reel by reel."""
    views, events = {}, []
    last = seat.get("/replay/outline", **params)["marks"][-1]["seq"]
    for start in range(1, last + 1, STEPS_PER_REEL):
        reel = seat.get(f"/replay/steps/{start}", **params)
        view = views[start] = reel["view"]
        events += reel["events"]
        for it in reel["steps"]:
            view = views[it["seq"]] = patched(view, it["patch"])
            events += it["events"]
    return views, events


def switch(seat, open=True):
    return seat.request("PUT", "/replay/full-view", json={"open": open})


def ask_full(seat, path="/replay/steps/1"):
    return seat.request("GET", path, params={"full": True})


def last_point(game):
    return game.gm.get("/rewind/points")["points"][0]["position"]


def rewind(game, before):
    ok(game.gm.request("POST", "/rewind", json={"before": before}))


def note(id, text, seen_by):
    written = {"about": "faction", "subject": "red", "title": text, "seen_by": seen_by}
    return {"type": "add_note", "id": id, "note": written}


def test_a_battles_replay_is_the_views_that_the_seat_had(server):
    game, random = server.new_game(skirmish(hp=200)), Random(1)
    blue = game["faction:blue"]
    had = {1: blue.get()}
    while len(had) < STEPS_PER_REEL + 5:
        play(game.gm, random_command(game.gm, random))
        view = blue.get()
        had[view["seq"]] = view
    assert replayed(blue) == (had, blue.events())
    marks = blue.get("/replay/outline")["marks"]
    rounds = {it["seq"]: it["battles"][BATTLE].get("round") for it in marks}
    begun = {had[seq]["battles"][BATTLE]["round"]: seq for seq in reversed(had)}
    assert len(begun) > 1
    assert {round: seq for seq, round in rounds.items() if round} == begun


def test_a_campaigns_replay_is_the_views_that_each_seat_had(server):
    game = server.new_game(small_campaign())
    had = {seat: {} for seat in AUDIENCES}
    for act in (lambda _: None, lambda it: say(it.gm, "Hark", "faction:red"), *[step] * 5):
        act(game)
        for seat, views in had.items():
            view = game[seat].get()
            views[view["seq"]] = view
    for seat, views in had.items():
        assert replayed(game[seat]) == (views, game[seat].events())
    assert replayed(game.gm, **{"as": "faction:blue"})[0] == had["faction:blue"]


def test_a_long_game_is_entered_at_any_step_in_any_order(long_game):
    views, _ = replayed(long_game.gm)
    assert views[max(views)] == long_game.gm.get()
    for seq in (CACHE_EVERY + 7, CACHE_EVERY, 3, CACHE_EVERY - 1, CACHE_EVERY + 1):
        assert long_game.gm.get(f"/replay/steps/{seq}")["view"] == views[seq]
    beyond = long_game.gm.request("GET", f"/replay/steps/{max(views) + 1}")
    refused(beyond, 404, "unknown_step")


def test_twin_games_give_equal_replays(server):
    plain, other = twins = [server.new_game(small_campaign()) for _ in range(2)]
    ok(order(other["faction:blue"], "reserve", DIG_IN))
    ok(say(other["faction:blue"], "Hush", "faction:green"))
    edit(other, note("plot", "A plot", "gm"))
    for game in twins:
        run_to(game, "planning")
    for path in ("/replay/outline", "/replay/steps/1", "/replay/steps/4", "/chronicle.md"):
        assert plain.gm.request("GET", path).text != other.gm.request("GET", path).text
        for seat in ("faction:red", "spectator"):
            one, two = (it[seat].request("GET", path).raise_for_status().text for it in twins)
            assert one == two


def test_only_the_gm_opens_the_full_view_and_only_after_the_end(server):
    game = server.new_game(small_campaign())
    red = game["faction:red"]
    refused(switch(game.gm), 409, "not_over")
    ok(command(game.gm, "end"))
    refused(switch(red), 403, "gm_only")
    for path in ("/replay/outline", "/replay/steps/1", "/chronicle.md"):
        refused(ask_full(red, path), 403, "full_view_closed")
    ok(switch(game.gm))
    assert red.get("/replay/full-view") == {"over": True, "open": True}
    assert "reserve" not in red.get("/replay/steps/1")["view"]["units"]
    assert replayed(red, full=True) == replayed(game.gm)
    ok(switch(game.gm, open=False))
    refused(ask_full(red), 403, "full_view_closed")


def end_campaign(game):
    ok(command(game.gm, "end"))


def end_battle(game):
    play(game.gm, {"type": "declare_ceasefire"})
    play(game.gm, {"type": "close"})


@pytest.mark.parametrize(
    ("scenario", "end"), [(small_campaign, end_campaign), (skirmish, end_battle)]
)
def test_a_rewind_to_before_the_end_closes_the_full_view_for_good(server, scenario, end):
    game = server.new_game(scenario())
    red = game["faction:red"]
    end(game)
    ok(switch(game.gm))
    ok(ask_full(red))
    rewind(game, 1)
    refused(ask_full(red), 403, "full_view_closed")
    views, events = replayed(red)
    assert views[max(views)] == red.get()
    assert "rewound" in {it["type"] for it in events}
    end(game)
    assert red.get("/replay/full-view") == {"over": True, "open": False}
    ok(switch(game.gm))
    ok(ask_full(red))


def test_the_full_view_keeps_private_talk_and_the_gms_own_writing(server):
    game = server.new_game(small_campaign())
    ok(say(game["faction:blue"], "SECRET pact", "faction:green"))
    ok(say(game["faction:blue"], "Open boast", "everyone"))
    edit(game, note("plot", "SECRET plot", "gm"), note("purse", "Open purse", "faction"))
    edit(game, change("note", "plot", {"text": "SECRET twist"}))
    edit(game, change("note", "purse", {"seen_by": "gm"}))
    edit(game, change("note", "purse", {"text": "SECRET debt"}))
    edit(game, text="SECRET reminder", to="gm")
    edit(game, text="SECRET plan", to="everyone", cycle=9)
    step(game)
    edit(game, text="Open omen", to=["blue"])
    step(game)
    ok(game.gm.request("PUT", "/cycles/1/reports/public", json={"text": "SECRET draft"}))
    ok(game.gm.request("DELETE", "/cycles/1/reports/public"))
    step(game)
    ok(command(game.gm, "end"))
    ok(switch(game.gm))
    for seq in range(1, game.gm.get()["seq"] + 1):
        assert "SECRET" not in ask_full(game["spectator"], f"/replay/steps/{seq}").text
    views, events = replayed(game["spectator"], full=True)
    assert {"Open boast", "Open omen"} <= {it["text"] for it in events}
    assert [list(views[seq]["campaign"]["notes"]) for seq in (3, 4, 6)] == [[], ["purse"], []]
    shown = [it["seq"] for it in game["spectator"].get("/replay/outline", full=True)["marks"]]
    assert shown[:3] == [1, 3, 4]


def test_a_picture_goes_only_to_those_who_had_its_board_in_view(server):
    game, path = server.new_game(SCENARIO), "/replay/steps/1/pictures/meadow"
    live = game.gm.request("GET", "/pictures/meadow").raise_for_status()
    assert game["faction:red"].request("GET", path).content == live.content
    refused(game["spectator"].request("GET", path), 404, "unknown_picture")


def test_a_game_of_battles_has_no_chronicle(game):
    refused(game.gm.request("GET", "/chronicle.md"), 404, "no_campaign")


def chronicle(seat):
    answer = seat.request("GET", "/chronicle.md").raise_for_status()
    assert answer.headers["content-type"] == "text/markdown; charset=utf-8"
    return answer.text


def test_the_chronicle_has_the_seats_own_reports_and_the_public_ones(server):
    game = server.new_game(small_campaign())
    meet_at_the_ford(game)
    for _ in range(2):
        run_to(game, "narration")
    red = chronicle(game["faction:red"])
    cycle = ["### What everyone knows", "### Red"]
    headings = [it for it in red.splitlines() if it.split(" ")[0] in ("#", "##", "###")]
    assert headings == ["# The marches", "## Cycle 1", *cycle, "## Cycle 2", *cycle]
    assert "#### Fighting" in red
    assert "### Blue" in chronicle(game.gm)


def test_the_chronicle_holds_the_reports_that_stand(server):
    game = server.new_game(small_campaign())
    red = game["faction:red"]
    run_to(game, "narration")
    first = chronicle(red)
    rewind(game, last_point(game))
    undoing = last_point(game)
    assert "Cycle 1" not in chronicle(red)
    edit(game, text="A comet", to="everyone")
    step(game)
    assert chronicle(red).count("### Red") == 1
    assert "A comet" in chronicle(red)
    rewind(game, undoing)
    assert chronicle(red) == first


@pytest.mark.parametrize(
    ("words", "inert"),
    [
        ("<b>x</b> &lt; [a](b) *c*", r"\<b\>x\</b\> \&lt; \[a\](b) \*c\*"),
        ("x\n## Cycle 9\n---\n1. one\n    code", "\\#\\# Cycle 9\n\n\\---\n\n1\\. one\n\ncode"),
        ("http://a.example www.a.example", r"http\://a.example www\.a.example"),
    ],
)
def test_words_stay_text_in_the_chronicle(server, words, inert):
    game = server.new_game(small_campaign() | {"name": "_War_"})
    step(game)
    edit(game, text=words, to="everyone")
    run_to(game, "narration")
    written = chronicle(game["spectator"])
    assert written.startswith("# \\_War\\_\n")
    assert inert in written
