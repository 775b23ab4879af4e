"""What is wrong with a field is said beside it."""

import re

from playwright.sync_api import expect

from tests.support.browser import CampaignPage, confirm, not_done, press
from tests.support.editor_page import EditorPage

DICE_HINT = re.compile("Write dice like")


def test_the_servers_word_on_a_field_unfolds_it_and_stands_beside_it(server, browse):
    game = server.new_game("crownford")
    page = browse(game.seats["gm"]["link"])
    CampaignPage(page).settle()
    press(page, "Manage")
    press(page, "Rules")
    page.get_by_text("Traps", exact=True).click()
    field = page.locator("details", has_text="Traps").get_by_label("Damage dice").last
    field.fill("lots")
    page.get_by_text("Traps", exact=True).click()
    press(page, "Save the house rules")
    expect(field).to_be_focused()
    expect(field).to_have_accessible_description(DICE_HINT)
    expect(page.locator("[data-error]")).to_have_attribute("data-error", DICE_HINT)
    expect(not_done(page)).to_have_count(0)
    field.fill("4d6")
    expect(page.locator("[data-error]")).to_have_count(0)

    page.get_by_label("CP a cycle").fill("1.5")
    kind = page.get_by_label("A new row of Cover")
    kind.fill("St. John's wood")
    expect(page.get_by_text("It will be called “St johns wood”.")).to_be_visible()
    press(page, "Save the house rules")
    expect(kind).to_have_accessible_description("Add this, or clear it.")
    kind.press("Enter")
    expect(page.get_by_label("St johns wood", exact=True)).to_have_value("1")
    confirm(page, "Discard")
    expect(page.locator("[data-error]")).to_have_count(0)


def test_the_editor_marks_the_cell_that_its_review_speaks_of(server, browse):
    page = browse(server.link)
    expect(page.get_by_text("Make your own").first).to_be_visible()
    page.goto(f"{server.url}/new?from=crownford&step=Armies")
    cell = page.get_by_label("Mill Levy: Offense, on the map")
    cell.fill("2d")
    expect(cell).to_have_accessible_description(DICE_HINT)
    expect(page.get_by_text("Mill Levy, campaign, offense: Write dice like")).to_be_visible()
    row, field = page.get_by_role("row").filter(has=cell).bounding_box(), cell.bounding_box()
    assert row["y"] + row["height"] - field["y"] - field["height"] > 20  # Room for the message.

    editor = EditorPage(page)
    editor.step("Rules")
    page.get_by_label("CP a cycle").clear()
    expect(editor.problems.get_by_role("paragraph")).to_have_text(re.compile("^Rules.*number.$"))
    editor.step("Armies")
    expect(editor.problems.get_by_role("paragraph")).to_have_text(re.compile("^Mill Levy"))
