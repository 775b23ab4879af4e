from playwright.sync_api import expect

from app.api.examples.calls import CALLS
from app.api.examples.world import SCENARIO
from tests.support.battle_api import ATTACK, END_TURN, MOVE, play, skirmish
from tests.support.browser import PHONE, CampaignPage, press
from tests.support.campaign_api import command, meet_at_the_ford, ok, run_to, small_campaign


def test_a_battle_is_scrubbed_by_button_key_and_slider(sit):
    game, table = sit(skirmish())
    page, others = table.page, [END_TURN | {"champion": it} for it in ("abe", "bo")]
    for given in (MOVE, ATTACK, END_TURN, *others):
        play(game.gm, given)
    press(page, "History")
    page.get_by_role("button", name="Replay ").click()
    table.expect_at("scouts", (0, 0))
    table.press("Next step")
    table.expect_at("scouts", (1, 0))
    page.reload()
    expect(table.status).to_have_text("Step 2 of 6")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("region", name="What happened")).to_contain_text("Axes")
    table.press("Next round")
    expect(page.get_by_role("group", name="Initiative")).to_contain_text("Round 2")
    page.get_by_role("slider", name="Step").fill("0")
    table.expect_at("scouts", (0, 0))

    # On the live board, these two picks would be a move.
    table.pick((0, 0))
    table.pick((1, 0))
    play(game.gm, END_TURN | {"round": 2})
    expect(table.status).to_have_text("Step 1 of 7")
    table.expect_at("scouts", (0, 0))


def test_a_phone_replays_the_campaign_under_fog_and_then_in_full(server, browse):
    game = server.new_game(small_campaign())
    meet_at_the_ford(game)
    run_to(game, "planning")
    ok(command(game.gm, "end"))
    red = CampaignPage(browse(game.seats["faction:red"]["link"], PHONE), touch=True)
    page = red.page
    press(page, "History")
    with page.expect_download() as saved:
        press(page, "Download the chronicle")
    assert "### Red" in saved.value.path().read_text()
    press(page, "Replay The campaign")
    expect(red.counter("guards")).to_be_visible()
    expect(red.counter("reserve")).to_have_count(0)
    red.press("Next cycle")
    expect(page.get_by_role("group", name="Phase")).to_contain_text("Cycle 2")

    gm = browse(game.seats["gm"]["link"], PHONE)
    press(gm, "History")
    expect(gm.get_by_role("button", name="Open the full view to all")).to_be_enabled()
    press(gm, "Open the full view to all")
    expect(gm.get_by_role("button", name="Close the full view")).to_be_visible()
    press(page, "Leave replay")
    expect(page.get_by_label("Use the full view")).to_be_checked()
    press(page, "Replay The campaign")
    expect(red.counter("reserve")).to_be_visible()
    for each in (page, gm):
        assert each.evaluate("document.documentElement.scrollWidth") == 390


def test_open_pages_follow_a_rewind_that_undoes_a_battle_and_a_report(server, browse):
    game = server.new_game(SCENARIO | {"battles": {}, "pictures": {}})
    run_to(game, "narration")
    ok(game.gm.request("POST", "/battles", json=CALLS["start_battle"].body))
    gm = CampaignPage(browse(game.seats["gm"]["link"]))
    expect(gm.page.get_by_role("article", name="Cycle 1: Red")).to_be_visible()
    gm.press("Raid", gm.page.get_by_role("navigation", name="Pages"))
    ok(game.gm.request("POST", "/rewind", json={"before": 1}))
    expect(gm.page.get_by_text("The first reports come at Narration.")).to_be_visible()
