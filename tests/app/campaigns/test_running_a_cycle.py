"""What the GM sends, from one Planning to the next."""

import hashlib

from tests.support.battle_api import refused
from tests.support.campaign_api import (
    AUDIENCES,
    DIG_IN,
    advance,
    change,
    command,
    edit,
    meet_at_the_ford,
    ok,
    order,
    run_to,
    step,
)


def of_type(seat, type):
    return [event for event in seat.events() if event["type"] == type]


def test_results_reach_the_gm_at_once_and_players_at_narration(game, red):
    meet_at_the_ford(game)
    run_to(game, "resolution")
    assert len(of_type(game.gm, "shot")) == 2
    assert of_type(red, "shot") == []
    assert red.get()["units"]["guards"]["campaign"]["province"] == "farm"
    assert red.get()["campaign"]["phase"] == "resolution"
    step(game)
    assert [it["damage"] for it in of_type(red, "shot")] == [
        it["damage"] for it in of_type(game.gm, "shot")
    ]
    assert red.get()["units"]["guards"] == game.gm.get()["units"]["guards"]
    assert {it.get("faction") for it in of_type(red, "report")} == {None, "red"}
    assert [it.get("faction") for it in of_type(game["spectator"], "report")] == [None]


def test_an_encounters_dc_raises_requests_which_stop_the_advance_until_answered(game):
    edit(game, *(change("unit", id, {"max_hp": 40}) for id in ("guards", "raiders")))
    meet_at_the_ford(game)
    step(game)
    refused(game.gm.request("PUT", "/cycles/1/encounters/farm", json={}), 404)
    ok(game.gm.request("PUT", "/cycles/1/encounters/ford", json={"morale_dc": 99}))
    step(game)
    requests = game.gm.get()["campaign"]["requests"]
    ids = {request["unit"]: id for id, request in requests.items()}
    assert ids.keys() == {"guards", "raiders"}
    refused(command(game.gm, "answer", cycle=1, request=ids["guards"], choice="approve"), 409)
    refused(command(game.gm, "answer", cycle=1, request="none", choice="break"), 404)
    ok(command(game.gm, "answer", cycle=1, request=ids["guards"], choice="surrender"))
    refused(advance(game.gm, "resolution"), 409, "requests_open")
    ok(command(game.gm, "accept_suggestions", cycle=1))
    ok(advance(game.gm, "resolution"))
    units = game.gm.get()["units"]
    assert units["guards"]["campaign"]["fate"] == "surrendered"
    assert units["raiders"]["campaign"]["province"] == "wood"


def test_reports_are_read_edited_and_reset_before_they_go_out(game, red, blue):
    meet_at_the_ford(game)
    refused(game.gm.request("GET", "/cycles/1/reports"), 409, "wrong_phase")
    run_to(game, "resolution")
    seq, drafts = game.gm.get()["seq"], game.gm.get("/cycles/1/reports")
    assert game.gm.get()["seq"] == seq
    assert drafts.keys() == {"public", "faction:red", "faction:blue", "faction:green"}
    for audience in ("faction:red", "faction:blue"):
        ok(game.gm.request("PUT", f"/cycles/1/reports/{audience}", json={"text": "All quiet."}))
    ok(game.gm.request("DELETE", "/cycles/1/reports/faction:blue"))
    assert game.gm.get("/cycles/1/reports")["faction:red"]["text"] == "All quiet."
    step(game)
    sent = {it.get("faction"): it["text"] for to in (red, blue) for it in of_type(to, "report")}
    assert sent == {
        None: drafts["public"]["draft"],
        "red": "All quiet.",
        "blue": drafts["faction:blue"]["draft"],
    }


def test_checks_are_called_openly_or_in_secret_or_tied_to_an_action(game, red):
    for secret in (True, False):
        ok(command(game.gm, "check", unit="guards", skill="tactics", dc=10, secret=secret))
    assert (len(of_type(game.gm, "check")), len(of_type(red, "check"))) == (2, 1)
    hopeless = {"skill": "engineering", "dc": 99}
    ok(
        command(
            game.gm, "require_check", cycle=1, unit="guards", action="dig_in", required=hopeless
        )
    )
    ok(order(red, "guards", DIG_IN))
    run_to(game, "narration")
    assert [it["unit"] for it in of_type(red, "action_failed")] == ["guards"]


def test_a_past_cycles_dice_key_is_revealed_and_fits_its_hash(game, red):
    promised = red.get()["campaign"]["dice"]["1"]
    assert "key" not in promised
    refused(command(game.gm, "reveal_dice", cycle=1), 409)
    run_to(game, "planning")
    ok(command(game.gm, "reveal_dice", cycle=1))
    key = bytes.fromhex(red.get()["campaign"]["dice"]["1"]["key"])
    assert hashlib.sha256(key).hexdigest() == promised["hash"]


def test_house_rules_are_changed_for_everyone(game, red):
    ok(game.gm.request("PATCH", "/rules", json={"campaign": {"fog": False}}))
    assert red.get()["rules"]["campaign"]["fog"] is False
    assert red.get()["units"].keys() == game.gm.get()["units"].keys()


def test_an_ended_campaign_can_be_read_but_not_played(game, red):
    ok(command(game.gm, "end", text="Peace."))
    assert all(game[seat].get()["campaign"]["ended"] for seat in AUDIENCES)
    refused(order(red, "guards", DIG_IN), 409, "campaign_over")
    refused(advance(game.gm, "planning"), 409, "campaign_over")
