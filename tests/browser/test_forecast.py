from playwright.sync_api import expect

from tests.app.test_forecasts import duel
from tests.support.browser import press


def test_the_gm_forecasts_a_battle_and_finds_it_again_after_a_reload(server, browse):
    page = browse(server.new_game(duel()).seats["gm"]["link"])
    press(page, "Forecast")
    page.get_by_label("Runs").fill("10")
    press(page, "Play it out")
    expect(page.get_by_text("10 of 10 runs played")).to_be_visible(timeout=60_000)
    page.reload()
    expect(page.get_by_role("row", name="Red 100% 72% to 100%")).to_be_visible()
    expect(page.get_by_role("row", name="[b]red")).to_contain_text("lost in 0%")
