"""Rosters and maps merge into a draft, in whichever order they come."""

import pytest
from playwright.sync_api import expect
from shapely import box

from tests.support.browser import press
from tests.support.editor_page import EditorPage
from tests.support.map_files import geojson, picture


@pytest.fixture
def editor(server, browse):
    page = browse(server.link)
    page.get_by_text("Make your own").click()
    return EditorPage(page)


def upload_roster(editor, *rows):
    roster = "\n".join(["Name,Faction,Province,HP,Offense", *rows]).encode()
    editor.upload(
        "Import a spreadsheet", {"name": "a.csv", "mimeType": "text/csv", "buffer": roster}
    )


def test_two_armies_and_then_their_map(editor):
    page, dialog = editor.page, editor.dialog
    editor.step("Armies")
    upload_roster(editor, "Spearmen,Red,High,12,2d6", "Scouts,Red,Lost,6,1d4")
    press(dialog, "Use it")
    upload_roster(editor, "Spearmen,Blue,Low,10,1d8", "Spearmen,Red,,14,")
    expect(dialog.get_by_label("Units added")).to_contain_text("Spearmen (Blue): HP 10")
    expect(dialog.get_by_label("Units changed")).to_contain_text("(Red): HP from 12 to 14")
    expect(dialog.get_by_label("Units left alone")).to_contain_text("Scouts (Red)")
    press(dialog, "Use it")

    editor.step("Map")
    expect(editor.provinces).to_have_count(3)
    land = geojson(Low=box(500, 500, 600, 600), High=box(500, 600, 600, 700))
    editor.upload("Import GeoJSON", {"name": "a.json", "mimeType": "text/json", "buffer": land})
    expect(dialog.get_by_label("Units changed")).to_contain_text("which has no Lost")
    dialog.get_by_label("Flip it").check()
    expect(dialog).to_contain_text("with y running north")
    press(dialog, "Use it")
    scenario = editor.scenario()
    assert len({faction["color"] for faction in scenario["factions"].values()}) == 2
    assert scenario["provinces"]["high"]["at"][1] < scenario["provinces"]["low"]["at"][1]
    assert [
        (unit["faction"], unit["hp"], unit["campaign"].get("province"))
        for unit in scenario["units"].values()
    ] == [("red", 14, "high"), ("red", 6, None), ("blue", 10, "low")]

    editor.step("Map")
    press(page, "Generate a map")
    press(dialog, "Generate")
    expect(dialog.get_by_label("Units changed")).to_contain_text("2 units changed")
    press(dialog, "Cancel")
    expect(editor.provinces).to_have_count(2)


def test_a_new_unit_stands_at_a_hub_that_has_no_owner(editor):
    editor.add_factions("Red")
    editor.step("Map")
    land = geojson(West=box(0, 0, 2, 1), East=box(2, 0, 3, 1))
    editor.upload("Import GeoJSON", {"name": "a.json", "mimeType": "text/json", "buffer": land})
    press(editor.dialog, "Use it")
    editor.tool("Hub", With="Capital")
    editor.pick("east")
    editor.step("Armies")
    editor.enlist("Red")
    expect(editor.page.get_by_label("Spearmen: Province")).to_have_value("east")


def test_a_preview_follows_what_another_tab_does(editor):
    editor.step("Armies")
    upload_roster(editor, "Spearmen,Red,High,12,2d6")
    press(editor.dialog, "Use it")
    editor.expect_saved()
    upload_roster(editor, "Spearmen,Red,,14,")
    expect(editor.dialog).to_contain_text("HP from 12 to 14")

    other = EditorPage(editor.page.context.new_page())
    other.page.goto(editor.page.url)
    other.step("Armies")
    other.page.get_by_label("Spearmen: HP").fill("13")
    other.page.get_by_label("Spearmen: Offense").fill("3d6")
    other.expect_saved()
    editor.look()
    expect(editor.dialog).to_contain_text("HP from 13 to 14")
    press(editor.dialog, "Use it")
    expect(editor.page.get_by_label("Spearmen: HP")).to_have_value("14")
    expect(editor.page.get_by_label("Spearmen: Offense")).to_have_value("3d6")

    editor.step("Map")
    sketch = {"name": "sketch.png", "mimeType": "image/png", "buffer": picture((1600, 1000))}
    editor.upload("Use a picture", sketch)
    expect(editor.page.locator(".board image")).to_be_visible()
    assert editor.scenario()["provinces"]["high"]["at"] == pytest.approx([800, 500], abs=1)
