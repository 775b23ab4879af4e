import re

from playwright.sync_api import expect

from tests.support.battle_api import set_hp
from tests.support.browser import press
from tests.support.forecasts import duel


def test_a_forecast_outlasts_a_reload_and_an_outage_and_says_when_it_is_old(server, browse):
    game = server.new_game(duel())
    page = browse(game.seats["gm"]["link"])
    press(page, "Forecast")
    page.get_by_label("Runs").fill("10")
    press(page, "Play it out")
    expect(page.get_by_text("10 of 10 runs played")).to_be_visible(timeout=60_000)
    page.reload()
    expect(page.get_by_role("row", name="Red 100% 72% to 100%")).to_be_visible()
    losses = page.get_by_role("row", name="[b]blue").get_by_role("cell")
    expect(losses).to_have_text(["", re.compile(r"^\d of 6$"), re.compile(r"^\d+% of runs$")])
    expect(page.get_by_label("Runs", exact=True)).to_have_value("10")
    expect(page.get_by_text("Played from where the battle stands")).to_be_visible()
    game.gm.command("duel", set_hp(1, "giants")).raise_for_status()
    expect(page.get_by_text("Out of date. This was played from its set-up")).to_be_visible()

    page.get_by_label("Runs", exact=True).fill("10000")
    press(page, "Play it out")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.route("**/forecast*", lambda route: route.abort())
    for _ in range(2):
        page.wait_for_event("requestfailed")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Stop")
    expect(page.get_by_role("region", name="Not done")).to_contain_text("Stop the forecast")
    page.unroute("**/forecast*")
    game.gm.request("DELETE", "/battles/duel/forecast")
    expect(page.get_by_text("of 10000 runs played, and then stopped")).to_be_visible()
