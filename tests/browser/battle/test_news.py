"""What the battle page tells its reader is so, and reaches them."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, BattlePage
from tests.support.browser_battle import APART, skirmish
from tests.support.encounter_api import BRAWL, CLOSE, RED_WINS, before_the_wood, give, start


def test_players_hear_of_the_whole_game_agree_on_the_totals_and_find_the_next_battle(sit, browse):
    game, ada = sit(skirmish(APART), device=PHONE)
    bo = BattlePage(browse(game.seats["champion:bo"]["link"]))
    for method, path, body in (
        ("PATCH", "/rules", {"battle": {"morale_dc": 17}}),
        ("PUT", "/clock", {"turn_timer": {"seconds": 600}}),
        ("POST", "/messages", {"text": "Mind the ford.", "to": "faction:red"}),
    ):
        told = game.gm.request(method, path, json=body).raise_for_status().json()["events"]
        expect(ada.log).to_contain_text(told[0]["text"])
    ada.page.reload()
    unread = ada.page.get_by_role("region", name="News").get_by_role("listitem")
    expect(unread).to_contain_text(
        ["in private: “Mind the ford.”", "The GM changed the house rules."]
    )
    ada.press("Mark as read")
    expect(unread).to_have_count(0)

    give(game.gm, {"type": "declare_ceasefire"}, "drill")
    kept_back = "1 of 1 unit left, besides {} in reserve, unseen by the enemy"
    totals = ".armies > section > p"
    expect(ada.result.locator(totals)).to_have_text([kept_back.format(1), "1 of 1 unit left"])
    expect(bo.result.locator(totals)).to_have_text(["1 of 1 unit left", kept_back.format(2)])
    expect(bo.log).not_to_contain_text("Mind the ford.")

    give(game.gm, CLOSE, "drill")
    sides = {"initiator": {"factions": ["red"]}, "defender": {"factions": ["blue"]}}
    start(game.gm, {"name": "Rematch", **sides}).raise_for_status()
    expect(ada.page.get_by_text("It is your turn in Rematch.")).to_be_visible()
    expect(bo.page.get_by_text("Rematch is under way.")).to_be_visible()
    expect(ada.status).to_have_text("The battle is closed")
    ada.press("Go to that battle")
    expect(ada.status).to_have_text("Deploy your units")
    bo.page.reload()
    expect(bo.status).to_have_text("Deploying: Reds")


def test_a_past_battle_shows_no_id_for_a_faction_that_was_removed(server, browse):
    game = server.new_game(before_the_wood())
    start(game.gm).raise_for_status()
    for command in (RED_WINS, CLOSE):
        give(game.gm, command, BRAWL["id"])
    removal = {"type": "decree", "edits": [{"type": "remove", "what": "faction", "id": "blue"}]}
    game.gm.request("POST", "/campaign/commands", json=removal).raise_for_status()
    page = browse(game.seats["gm"]["link"].replace("#", "?page=battle:brawl#"))
    expect(BattlePage(page).result.get_by_role("heading", level=3).last).to_have_text(
        "a faction that is gone"
    )
