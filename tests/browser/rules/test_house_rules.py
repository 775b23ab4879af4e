"""The house rules as a form, in a running game and in the editor."""

import json

from playwright.sync_api import expect

from tests.support.browser import confirm, press
from tests.support.browser_battle import APART, skirmish
from tests.support.editor_page import EditorPage


def row(page, kind, place):
    return page.get_by_role("group", name=kind).nth(place)


def test_unsaved_rules_are_kept_and_what_is_saved_holds(sit):
    game, gm = sit(skirmish(APART), "gm")
    page = gm.page
    gm.press("Manage")
    press(page, "Rules")
    page.get_by_text("Character actions").click()
    row(page, "An action", 1).get_by_label("Effect").select_option(label="None")
    press(row(page, "An action", 0), "Take this off")
    page.get_by_text("Traps", exact=True).click()
    expect(page.get_by_text("Traps that are already on a board stay as they are.")).to_be_visible()
    press(row(page, "A trap", 0), "Take this off")
    page.get_by_text("Structures", exact=True).click()
    row(page, "A structure", 7).get_by_label("Has a ram").evaluate("box => box.click()")
    wall_hp = row(page, "A structure", 0).get_by_label("HP")
    wall_hp.fill("")
    page.get_by_label("Morale DC in battle").fill("+12")

    # Another tab shows the edits, and another GM's change shows beside them.
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.get_by_label("Morale DC in battle")).to_have_value("12")
    game.gm.request("PATCH", "/rules", json={"battle": {"quiet_rounds": 5}}).raise_for_status()
    expect(page.get_by_label("Quiet rounds")).to_have_value("5")
    expect(page.get_by_label("Morale DC in battle")).to_have_value("+12")

    page.reload()
    press(page, "Save the house rules")
    expect(wall_hp).to_be_focused()
    page.keyboard.type("60")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("are changed")
    rules = game.gm.get()["rules"]["battle"]
    assert (rules["morale_dc"], rules["quiet_rounds"]) == (12, 5)
    assert rules["actions"].keys() == {"inspire_unit", "demoralize_enemies"}
    assert "effect" not in rules["actions"]["inspire_unit"]
    assert (rules["structures"]["wall"]["hp"], rules["structures"]["ram"].get("ram")) == (60, None)
    assert "pit" not in rules["traps"] | rules["allowances"]["dug_in"]
    expect(other_tab.get_by_text("Not saved yet")).to_be_hidden()

    page.get_by_label("Quiet rounds").fill("9")
    confirm(page, "Discard")
    expect(page.get_by_label("Quiet rounds")).to_have_value("5")


def test_in_the_editor_each_edit_is_one_undo_and_a_removal_reaches_the_game(server, browse):
    page = browse(server.link)
    page.get_by_role("link", name="Make your own").click()
    editor = EditorPage(page)
    editor.add_factions("Redmarch")
    editor.step("Rules")
    cp, dc = page.get_by_label("CP a cycle"), page.get_by_label("Morale DC in battle")
    cp.fill("2")
    page.get_by_label("Fog of war").uncheck()
    press(page, "Undo")
    expect(page.get_by_label("Fog of war")).to_be_checked()
    dc.select_text()
    page.keyboard.type("35")
    expect(dc).to_have_value("35")
    press(page, "Undo")
    expect(dc).to_have_value("15")
    expect(cp).to_have_value("2")
    press(page, "Redo")

    press(page, "Remove Forest from Cover, by terrain")
    page.get_by_text("Character actions").click()
    press(row(page, "An action", 0), "Take this off")
    editor.step("Map")
    editor.tool("Terrain")
    expect(page.get_by_role("combobox", name="With")).to_have_value("open")
    press(page, "Generate a map")
    press(editor.dialog, "Generate")
    expect(editor.provinces).to_have_count(30)
    rules = server.new_game(json.loads(editor.download().read_text())).gm.get()["rules"]
    assert (rules["campaign"]["cp"], rules["battle"]["morale_dc"]) == (2, 35)
    assert "forest" not in [*rules["campaign"]["cover"], *rules["campaign"]["hiding_terrain"]]
    assert "encourage_allies" not in rules["battle"]["actions"]
