from playwright.sync_api import expect

from tests.app.campaign.marches import marches
from tests.support.browser import Council, confirm, press


def test_a_gm_exports_imports_archives_and_deletes(server, browse, tmp_path):
    game = server.new_game(marches() | {"name": "The long march"})
    page = browse(game.seats["gm"]["link"])
    press(page, "History")
    with page.expect_download() as saving:
        press(page, "Export the game")
    saving.value.save_as(tmp_path / "march.zip")

    confirm(page, "Archive the game")
    expect(page.get_by_role("button", name="Bring it back into play")).to_be_visible()
    expect(page.locator(".connection")).to_contain_text("This game is archived")
    assert game.gm.get("/archive") == {"archived": True}
    confirm(page, "Delete the game")
    expect(page.get_by_role("heading", name="Joining a game?")).to_be_visible()
    expect(page.get_by_text("The long march")).to_have_count(0)

    page = browse(server.link)
    page.get_by_label("Import a game").set_input_files(tmp_path / "march.zip")
    expect(page.get_by_role("heading", name="Players", exact=True)).to_be_visible()
    expect(page.locator("h1")).to_have_text("The long march")


def test_a_tab_reloads_after_an_upgrade_once_nothing_is_being_typed(server, browse):
    game = server.new_game(marches())
    page = browse(game.seats["faction:red"]["link"])
    council = Council(page)
    council.tab("Talk")
    page.get_by_label("Message").fill("We march at dawn")

    page.route("**/api/build", lambda route: route.fulfill(json={"id": "a newer one"}))
    renamed = {"name": "Crimson", "role": "faction", "faction": "red"}
    game.gm.request("PUT", "/seats/faction:red", json=renamed)  # Which makes the page reconnect.
    expect(page.get_by_text("War Council was upgraded")).to_be_visible()
    expect(page.get_by_label("Message")).to_have_value("We march at dawn")
    with page.expect_event("load"):
        press(page, "Send")
    assert any("We march at dawn" in it["text"] for it in game.gm.events())
