from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.battle_api import skirmish
from tests.support.browser import PHONE, press
from tests.support.campaign_api import meet_at_the_ford, ok, small_campaign
from tests.support.timers import set_clock


def test_a_deadline_set_in_berlin_is_read_in_tokyo(server, browse):
    game = server.new_game(small_campaign())
    gm = browse(game.seats["gm"]["link"], timezone_id="Europe/Berlin", locale="en-GB")
    link = game.seats["faction:red"]["link"]
    red = browse(link, PHONE, timezone_id="Asia/Tokyo", locale="en-GB")

    press(gm, "Manage")
    press(gm, "Clock")
    expect(gm.get_by_label("When all are ready")).to_be_visible()
    expect(gm.get_by_label("When time is up")).to_have_count(0)
    gm.get_by_label("Planning has a deadline").check()
    due = gm.get_by_label("Due, in your time zone")
    due.fill("2000-07-02T18:00")
    press(gm, "Set the clock")
    expect(due).to_have_accessible_description("That time has already passed.")
    due.fill("2100-07-02T18:00")
    gm.get_by_label("Repeat every week").check()
    gm.reload()
    expect(gm.get_by_label("First due")).to_have_value("2100-07-02T18:00")
    press(gm, "Set the clock")
    expect(red.locator(".countdown")).to_have_text("Orders due 3 Jul, 1:00")
    expect(red.locator(".countdown")).to_be_in_viewport(ratio=1)
    assert game.gm.get()["clock"]["settings"]["weekly_in"] == "Europe/Berlin"

    press(gm, "Add 1 hour")
    expect(red.locator(".countdown")).to_have_text("Orders due 3 Jul, 2:00")
    press(gm, "Pause")
    expect(red.locator(".countdown")).to_contain_text("Deadline paused")


def test_a_series_ends_on_its_next_date_and_the_gm_sees_where_the_clock_stopped(server, browse):
    game = server.new_game(small_campaign())
    ok(set_clock(game.gm, deadline=1_000_000_020, weekly_in="UTC", advance={}))
    due = game.gm.get()["clock"]["orders"]["ends"]
    gm = browse(game.seats["gm"]["link"], timezone_id="UTC")
    press(gm, "Manage")
    press(gm, "Clock")
    gm.get_by_label("Repeat every week").uncheck()
    typed = datetime.fromtimestamp(due, UTC).strftime("%Y-%m-%dT%H:%M")
    expect(gm.get_by_label("Due, in your time zone")).to_have_value(typed)
    press(gm, "Discard changes")
    expect(gm.get_by_label("First due")).to_have_value("2001-09-09T01:47")

    press(gm, "Map")
    meet_at_the_ford(game)
    for faction in ("red", "blue", "green"):
        ok(game[f"faction:{faction}"].request("PUT", "/cycles/1/ready"))
    expect(gm.get_by_text("The clock stopped in Execution for an encounter.")).to_be_visible()


def test_the_time_left_goes_by_the_servers_clock(server, browse):
    game = server.new_game(skirmish())
    ada = browse(game.seats["champion:ada"]["link"])
    ada.clock.set_system_time("2001-01-01")
    game.gm.request("PUT", "/clock", json={"turn_timer": {"seconds": 5 * 86_400 + 1800}})
    expect(ada.locator(".countdown")).to_have_text("Turn ends in 5 d 0 h")
