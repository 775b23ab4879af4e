"""The GM's edits last, and factions come and go."""

from tests.support.battle_api import patched, refused
from tests.support.campaign_api import (
    DIG_IN,
    change,
    command,
    edit,
    everything,
    meet_at_the_ford,
    new_seat,
    ok,
    order,
    regiment,
    remove,
    run_to,
    say,
    small_campaign,
    step,
)

TREASURY = {"about": "faction", "subject": "red", "title": "Gold", "value": 7, "seen_by": "faction"}
EDITS = (
    change("unit", "archers", {"name": "Longbows", "hp": 9, "campaign.armor": 3}),
    change("province", "mill", {"terrain": "hills"}),
    {"type": "add_unit", "id": "levy", "unit": regiment("Levy", "red", "keep")},
    {"type": "add_note", "id": "gold", "note": TREASURY},
    {"type": "relate", "factions": ["red", "green"], "relation": "allied"},
    remove("unit", "reserve"),
)
INCOME = {"type": "change", "what": "note", "id": "gold", "add": {"value": 5}}
ADD_GREY = {"type": "add_faction", "id": "grey", "faction": {"name": "Grey"}}


def edited(view):
    archers = view["units"]["archers"]
    return (
        (archers["name"], archers["hp"], archers["campaign"]["armor"]) == ("Longbows", 9, 3)
        and view["provinces"]["mill"]["terrain"] == "hills"
        and view["campaign"]["relations"]["red"] == {"green": "allied"}
        and view["units"].keys() & {"levy", "reserve"} == {"levy"}
    )


def test_edits_survive_every_phase(game, red):
    edit(game, *EDITS)
    edit(game, INCOME, cycle=2)
    for _ in range(4):
        assert red.get()["campaign"]["notes"]["gold"]["value"] == 7
        step(game)
        assert edited(game.gm.get())
        assert edited(red.get())
    assert red.get()["campaign"]["notes"]["gold"]["value"] == 12


def test_an_edit_in_execution_shows_to_players_at_narration(game, red):
    step(game)
    before = red.get()
    edit(game, *EDITS)
    assert red.get() == before
    run_to(game, "narration")
    assert edited(red.get())


def test_a_scheduled_edit_can_be_called_off(game):
    edit(game, remove("unit", "guards"), cycle=2)
    [id] = game.gm.get()["campaign"]["scheduled"]
    ok(command(game.gm, "unschedule", id=id))
    run_to(game, "planning")
    assert "guards" in game.gm.get()["units"]


def test_a_campaign_killed_in_mid_cycle_equals_one_that_never_was(server, mortal):
    games = steady, shaken = [it.new_game(small_campaign()) for it in (server, mortal)]
    for game in games:
        edit(game, *EDITS[:3])
        meet_at_the_ford(game)
        first = ok(order(game["faction:red"], "archers", DIG_IN, key="k"))
        step(game)
        edit(game, *EDITS[3:], ADD_GREY, text="A comet.", to="everyone")
        edit(game, INCOME, cycle=2)
    mortal.kill()
    mortal.start()
    assert everything(shaken) == everything(steady)
    for game in games:
        run_to(game, "execution")
    assert everything(shaken) == everything(steady)
    red = shaken["faction:red"]
    assert edited(red.get())
    assert red.get()["campaign"]["notes"]["gold"]["value"] == 12
    assert [it["text"] for it in red.events()].count("A comet.") == 1
    assert "marched" in {it["type"] for it in red.events()}
    assert ok(order(red, "archers", DIG_IN, key="k")) == first


def test_an_added_faction_takes_seats_and_sockets_and_knows_no_past(game, red):
    ok(say(red, "Before your time", "everyone"))
    edit(game, ADD_GREY, {"type": "add_unit", "id": "free", "unit": regiment("F", "grey", "ford")})
    grey = new_seat(game, "Gil", "grey")
    with grey.stream(after=0) as stream:
        snapshot = stream.next()
        assert "message" not in {it["type"] for it in snapshot["events"]}
        ok(order(grey, "free", DIG_IN))
        run_to(game, "narration")
        view = snapshot["view"]
        for update in stream.drain():
            view = patched(view, update["patch"])
    assert view == grey.get()
    assert view["provinces"]["ford"]["owner"] == "grey"


def test_a_removed_faction_loses_its_seats_and_sockets_for_good(game, red, ada, blue):
    with red.stream() as theirs, ada.stream() as hers, blue.stream() as others:
        for stream in (theirs, hers, others):
            stream.next()
        edit(game, remove("faction", "red"))
        assert (theirs.close_code(), hers.close_code()) == (4401, 4401)
        assert others.next()["patch"]["factions"] == {"red": None}
    for seat in (red, ada):
        refused(seat.request("GET"), 401)
    refused(command(game.gm, "decree", edits=[ADD_GREY | {"id": "red"}]), 409, "id_taken")
    run_to(game, "planning")
    assert blue.get()["campaign"]["cycle"] == 2


def test_a_removed_factions_seats_show_as_revoked_and_can_be_given_other_work(game, red):
    edit(game, remove("faction", "red"))
    seats = game.gm.get("/seats")["seats"]
    assert {it["id"] for it in seats if it["revoked"]} == {"faction:red", "champion:ada"}
    refused(game.gm.request("POST", "/seats/faction:red/link"), 409, "faction_removed")
    ok(game.gm.request("PUT", "/seats/faction:red", json={"name": "Red", "role": "spectator"}))
    assert red.get() == game["spectator"].get()


def test_a_faction_removed_with_results_held_leaves_the_rest_playable(game, blue):
    meet_at_the_ford(game)
    run_to(game, "resolution")
    edit(game, remove("faction", "red"))
    for path in ("/supply", "/map.png"):
        assert blue.request("GET", path).status_code == 200
    assert "faction:red" not in game.gm.get("/cycles/1/reports")
    run_to(game, "planning")
    assert blue.get()["factions"].keys() == {"blue", "green"}
