"""Rewinding a campaign, through its fog."""

import time

import pytest

from tests.support import encounter_api
from tests.support.battle_api import patched, refused
from tests.support.campaign_api import (
    AUDIENCES,
    DIG_IN,
    TO_THE_FORD,
    change,
    command,
    edit,
    meet_at_the_ford,
    new_seat,
    ok,
    order,
    orders_of,
    remove,
    run_to,
    small_campaign,
    step,
)
from tests.support.rewinds import latest, points, resume, rewind, rolls, verdict, world


@pytest.fixture
def game(server):
    return server.new_game(small_campaign())


def test_going_back_to_planning_keeps_its_orders_and_its_dice(game):
    red = game["faction:red"]
    edit(game, change("unit", "guards", {"campaign.armor": 3}))
    meet_at_the_ford(game)
    given = orders_of(red)
    ok(red.request("PUT", "/cycles/1/ready", json={"ready": True}))
    run_to(game, "planning")
    ok(order(red, "archers", DIG_IN, cycle=2))
    first, seq = rolls(game.gm.events()), game.gm.get()["seq"]
    assert [it["title"] for it in points(game, kind="phase")][-1] == "Cycle 1: Execution."
    assert game.gm.get("/rewind/preview", before=1)["keeps_orders"]
    rewind(game, 1)
    view = red.get()
    assert (view["campaign"]["cycle"], view["units"]["guards"]["campaign"]["armor"]) == (1, 0)
    assert orders_of(red) == given
    assert view["campaign"]["plans"]["red"]["ready"] == {}
    run_to(game, "narration")
    assert first
    again = rolls(game.gm.events(seq))
    # Without their Armor the Guards are hurt, and so check morale as well.
    assert [it for it in again if it["label"] != "guards/combat-morale/0"] == first


def test_an_order_that_names_what_was_undone_is_dropped(game):
    red, land = game["faction:red"], {"name": "Isle", "neighbors": ["keep"]}
    edit(game, {"type": "add_province", "id": "isle", "province": land})
    ok(order(red, "archers", {"move": ["isle"]}))
    ok(order(red, "guards", DIG_IN))
    rewind(game, 1)
    assert orders_of(red).keys() == {"guards"}


def test_it_tells_nothing_of_what_a_seat_never_saw(server):
    def told(secrets):
        game = server.new_game(small_campaign())
        for n in range(secrets):
            edit(game, change("unit", "reserve", {"hp": 5 + n}))
            ok(order(game["faction:blue"], "raiders", DIG_IN))
        run_to(game, "resolution")
        rewind(game, 1)
        return [
            (game[it].get(), game[it].events(), game[it].get("/record"))
            for it in ("faction:red", "spectator")
        ]

    assert told(0) == told(2)


def test_held_events_come_once_and_only_at_narration(game):
    red = game["faction:red"]
    meet_at_the_ford(game)
    run_to(game, "resolution")
    seen, seq = world(red), red.get()["seq"]
    rewind(game, latest(game))
    step(game)
    assert world(red) == seen
    assert not rolls(red.events(seq))
    step(game)
    released = rolls(red.events(seq))
    assert len({it["label"] for it in released}) == len(released) > 0
    step(game)
    rewind(game, latest(game))
    step(game)
    assert rolls(red.events(seq)) == released


def test_rolls_held_while_the_key_changed_can_be_proved(game):
    meet_at_the_ford(game)
    run_to(game, "narration")
    rewind(game, latest(game), dice="new")
    ok(command(game.gm, "check", unit="guards", skill="morale", dc=10))
    run_to(game, "planning")
    assert verdict(game["faction:red"]).unchecked.keys() == {"cycle/1"}
    rewind(game, latest(game), dice="new")
    step(game)
    ok(command(game.gm, "reveal_dice", cycle=1))
    for seat in map(game.__getitem__, AUDIENCES):
        proof = verdict(seat)
        assert (proof.proved, proof.unchecked, proof.faults) == (len(rolls(seat.events())), {}, [])


def test_a_revealed_cycle_stays_revealed_or_gets_a_new_key(game):
    run_to(game, "planning")
    edit(game, text="A quiet day.")
    in_the_second = latest(game)
    ok(command(game.gm, "reveal_dice", cycle=1))
    dice = game.gm.get()["campaign"]["dice"]
    assert rewind(game, in_the_second)["dice"] == "same"
    assert game.gm.get()["campaign"]["dice"] == dice
    assert rewind(game, 1)["dice"] == "new"
    [first] = game.gm.get()["campaign"]["dice"].values()
    assert first.keys() == {"hash"}
    assert first["hash"] != dice["1"]["hash"]


def test_seats_stay_while_factions_go_and_come_back(game):
    edit(game, {"type": "add_faction", "id": "grey", "faction": {"name": "Grey"}})
    grey, green = new_seat(game, "Gil", "grey"), game["faction:green"]
    seen, seq = world(green), green.get()["seq"]
    edit(game, remove("unit", "wardens"), remove("faction", "green"))
    refused(green.request("GET"), 401)
    rewind(game, latest(game))
    assert (world(green), green.get()["seq"]) == (seen, seq + 1)
    seats, view = game.gm.get("/seats"), grey.get()
    rewind(game, 1)
    refused(grey.request("GET"), 401)
    rewind(game, latest(game))
    assert grey.get() == patched(view, {"seq": view["seq"] + 1})
    assert game.gm.get("/seats") == seats


def test_the_deadline_waits_for_the_gm(game):
    clock = {"deadline": time.time() + 9000, "weekly_in": "UTC", "advance": {}}
    ok(game.gm.request("PUT", "/clock", json=clock))
    step(game)
    rewind(game, latest(game))
    assert game.gm.get()["clock"]["orders"]["state"] == "paused"
    resume(game)
    assert game.gm.get()["clock"]["orders"]["state"] == "running"


def test_each_faction_sees_the_edits_to_its_units(game):
    def overrides(faction):
        return [it["text"] for it in game[f"faction:{faction}"].get("/record")["overrides"]]

    edit(game, change("unit", "archers", {"hp": 7}))
    edit(game, change("unit", "archers", {"faction": "green"}))
    assert overrides("red") == [
        "The HP of Archers fell from 12 to 7.",
        "The GM took Archers from Red.",
    ]
    assert overrides("green") == ["The GM gave Archers to Green."]
    assert overrides("blue") == []


def test_a_rewind_names_an_open_battle_only_to_those_who_watch_it(server):
    game = encounter_api.to_the_board(
        server.new_game(encounter_api.before_the_wood()), board=encounter_api.YARD
    )
    name = encounter_api.battle_of(game.gm)["name"]
    encounter_api.give(game.gm, encounter_api.RED_WINS)
    rewind(game, latest(game))

    def told(seat):
        return next(it["text"] for it in game[seat].events() if it["type"] == "rewound")

    assert f"to cycle 1, Resolution, with {name} at its set-up." in told("faction:red")
    assert all("to cycle 1, Resolution." in told(it) for it in encounter_api.OUTSIDERS)


def news(seat, after=0):
    return [event["text"] for event in seat.get("/events", news=True, after=after)["events"]]


def propose(seat, text, cycle):
    ok(seat.request("POST", f"/cycles/{cycle}/narrative-orders", json={"text": text}))
    plans = seat.get()["campaign"]["plans"]["red"]
    return next(id for id, sent in plans["narrative"].items() if sent["text"] == text)


def test_news_that_a_rewind_undid_is_in_no_report(game):
    red = game["faction:red"]
    edit(game, text="Snow", to=["red"])
    edit(game, text="Plague", to=["red"])
    assert (news(red), news(game["faction:blue"])) == (["Snow", "Plague"], [])
    rewind(game, latest(game))
    run_to(game, "narration")
    events = red.get("/events", type="report", news=True)["events"]
    assert [event["type"] for event in events] == ["news", "news", "report", "report"]
    assert "Snow" in events[-1]["text"]
    assert "Plague" not in events[-1]["text"]


def test_the_next_cycles_orders_come_back_when_its_planning_reopens(game):
    red = game["faction:red"]
    run_to(game, "resolution")
    before_resolution = latest(game)
    run_to(game, "planning")
    ok(order(red, "archers", DIG_IN, cycle=2))
    ok(order(red, "guards", TO_THE_FORD, cycle=2))
    _, answered, withdrawn = (propose(red, text, 2) for text in ("Levy", "Spy", "Flee"))
    ok(command(game.gm, "answer_narrative", orders=[answered], text="No."))
    ok(red.request("DELETE", f"/cycles/2/narrative-orders/{withdrawn}"))
    ok(red.request("PUT", "/cycles/2/ready"))
    seq = red.get()["seq"]
    for _ in range(2):
        rewind(game, before_resolution)
    assert "Your orders for cycle 2 were kept" in news(red, seq)[-1]
    assert not orders_of(red)
    edit(game, change("unit", "guards", {"campaign.speed": 0}))
    run_to(game, "planning")
    plans = red.get()["campaign"]["plans"]["red"]
    marked = {unit: "problem" in given for unit, given in plans["orders"].items()}
    assert (marked, plans["ready"]) == ({"archers": False, "guards": True}, {})
    assert sorted(sent["text"] for sent in plans["narrative"].values()) == ["Levy", "Spy"]
    assert "came back. Those of Guards are no longer legal" in news(red)[-1]
    assert news(game["faction:blue"]) == []


def test_orders_that_wait_for_their_cycle_leave_no_trace_for_others(server):
    def told(ordered):
        game = server.new_game(small_campaign())
        run_to(game, "planning")
        if ordered:
            ok(order(game["faction:red"], "archers", DIG_IN, cycle=2))
        rewind(game, 1)
        run_to(game, "planning")
        assert bool(orders_of(game["faction:red"])) == ordered
        return [(game[seat].get(), game[seat].events()) for seat in ("faction:blue", "spectator")]

    assert told(True) == told(False)
