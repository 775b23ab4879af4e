from playwright.sync_api import expect

from tests.app.campaign.marches import marches
from tests.app.table import skirmish
from tests.support.browser import PHONE, press


def test_a_deadline_set_in_berlin_is_read_in_tokyo(server, browse):
    game = server.new_game(marches())
    gm = browse(game.seats["gm"]["link"], timezone_id="Europe/Berlin", locale="en-GB")
    link = game.seats["faction:red"]["link"]
    red = browse(link, PHONE, timezone_id="Asia/Tokyo", locale="en-GB")

    press(gm, "Manage")
    press(gm, "Clock")
    gm.get_by_label("Planning has a deadline").check()
    gm.get_by_label("Due, in your time zone").fill("2100-07-02T18:00")
    gm.get_by_label("Repeat every week").check()
    press(gm, "Set the clock")
    expect(red.locator(".countdown")).to_have_text("Orders due 3 Jul, 1:00")
    expect(red.locator(".countdown")).to_be_in_viewport(ratio=1)
    assert game.gm.get()["clock"]["settings"]["weekly_in"] == "Europe/Berlin"

    press(gm, "Add 1 hour")
    expect(red.locator(".countdown")).to_have_text("Orders due 3 Jul, 2:00")
    press(gm, "Pause")
    expect(red.locator(".countdown")).to_contain_text("Deadline paused")


def test_the_time_left_goes_by_the_servers_clock(server, browse):
    game = server.new_game(skirmish())
    ada = browse(game.seats["champion:ada"]["link"])
    ada.clock.set_system_time("2001-01-01")
    game.gm.request("PUT", "/clock", json={"turn_timer": {"seconds": 5 * 86_400 + 1800}})
    expect(ada.locator(".countdown")).to_have_text("Turn ends in 5 d 0 h")
