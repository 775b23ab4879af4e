import json

from playwright.sync_api import expect

from tests.support.battle_api import ATTACK, END_TURN, play, set_hp, skirmish


def test_the_gm_rewinds_and_a_player_follows_and_downloads_the_record(server, browse):
    game = server.new_game(skirmish())
    start = game.gm.get()["units"]
    for command in (ATTACK, set_hp(7), END_TURN):
        play(game.gm, command)
    gm, bo = (browse(game.seats[it]["link"]) for it in ("gm", "champion:bo"))
    gm.get_by_role("button", name="History").click()
    gm.get_by_label("Go back to before a").select_option("Turn")
    expect(gm.get_by_role("button", name="Go back…")).to_have_count(1)
    gm.get_by_role("button", name="Go back…").click()
    dialog = gm.get_by_role("dialog")
    expect(dialog).to_contain_text("undoes 3 commands")
    expect(dialog).to_contain_text("The GM set the HP of Pikes to 7")
    dialog.get_by_label("Dice").select_option("New")
    dialog.get_by_role("button", name="Rewind", exact=True).click()

    expect(bo.get_by_role("log")).to_contain_text("round 1, the turn of Ada. The dice are new.")
    expect(bo.get_by_role("deletion").filter(has_text="HP of Pikes to 7")).to_be_visible()
    assert game.gm.get()["units"] == start
    expect(gm.get_by_role("button", name="Undo…")).to_be_visible()
    gm.get_by_role("button", name="Let play go on").first.click()
    expect(bo.get_by_role("log")).to_contain_text("The GM let play go on.")

    bo.get_by_role("button", name="History").click()
    bo.get_by_text("The GM's edits and overrides").click()
    expect(bo.get_by_role("list", name="Overrides")).to_contain_text("HP of Pikes to 7")
    with bo.expect_download() as saved:
        bo.get_by_role("button", name="Download the dice record").click()
    assert json.loads(saved.value.path().read_text()) == game["champion:bo"].get("/record")
