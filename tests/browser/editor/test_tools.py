"""The editor's tools do what they say, and say what else they do."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.api.examples.world import SCENARIO
from tests.support.battle_api import patched
from tests.support.browser import BattlePage, press
from tests.support.editor_page import open_draft

RALLY = {"name": "Rally", "target": "own_units", "effect": "encouraged"}


def picture(width, height):
    png = BytesIO()
    Image.new("RGB", (width, height), "tan").save(png, "PNG")
    return {"name": "sketch.png", "mimeType": "image/png", "buffer": png.getvalue()}


def test_the_unit_table_fits_and_takes_a_bonus_and_a_battle_only_unit(server, browse):
    editor = open_draft(server, browse, SCENARIO, {"viewport": {"width": 1280, "height": 720}})
    page = editor.page
    editor.step("Armies")
    attack = page.get_by_label("Pikes: Attack")
    attack.clear()
    attack.press_sequentially("+7")
    assert page.locator(".grid").evaluate("grid => grid.scrollWidth - grid.clientWidth") == 0

    press(page.get_by_role("row").filter(has=attack), "More")
    editor.dialog.get_by_label("HP", exact=True).fill("31")
    page.keyboard.press("Escape")
    page.reload()
    press(page.get_by_role("row").filter(has=attack), "More")
    press(editor.dialog, "Save")

    hp, alert = page.get_by_label("Guards: HP"), page.get_by_role("alert")
    hp.fill("20")
    attack.focus()
    hp.fill("3")
    press(page, "Undo")
    expect(hp).to_have_value("20")

    press(page.get_by_role("row").filter(has=hp), "Derived from the map figures. Change")
    expect(page.get_by_label("Guards: Damage")).to_have_value("2d6")
    page.get_by_label("Guards: Type").select_option("ranged")
    press(page.get_by_role("row").filter(has=hp), "More")
    editor.dialog.get_by_label("Range increment").evaluate(
        "input => input.closest('details').open = true"
    )
    editor.dialog.get_by_label("Range increment").fill("7")
    press(editor.dialog, "Save")
    page.get_by_label("Guards: Type").select_option("infantry")
    page.get_by_label("Guards: Type").select_option("ranged")
    page.get_by_label("Axes: Faction").select_option("red")
    expect(alert).to_contain_text("Left with no champion: Axes.")
    press(page, "Remove Axes")
    expect(alert).to_contain_text("now brings all that it has: Unnamed battle.")

    units = editor.scenario()["units"]
    pikes, guards = units["pikes"], units["guards"]["battle"]
    assert (guards["attack"], guards["range_increment"], guards["qualities"]) == (3, 7, [])
    assert (pikes["battle"]["attack"], pikes["hp"], pikes.get("campaign")) == (7, 31, None)


def test_a_removal_says_what_goes_with_it_and_a_failed_review_is_tried_again(server, browse):
    actions = {"own": RALLY | {"champions": ["ada"]}, "both": RALLY | {"champions": ["ada", "bo"]}}
    editor = open_draft(server, browse, SCENARIO | {"rules": {"battle": {"actions": actions}}})
    page, asking = editor.page, editor.page.get_by_role("dialog", name="Remove?")
    press(page, "★ Ada")
    press(editor.dialog, "Remove")
    expect(asking).to_contain_text("nobody else has them: Rally. Left with no champion: Pikes.")
    press(asking, "Remove")
    left = editor.scenario()["rules"]["battle"]["actions"]
    assert ("own" in left, left["both"]["champions"]) == (False, ["bo"])

    editor.step("Factions")
    press(page.get_by_role("listitem", name="Blue"), "Edit")
    press(editor.dialog, "Remove")
    expect(asking).to_contain_text("Rangers, Axes and Wolves. Champions who go too: Bo.")
    press(asking, "Remove")
    assert editor.scenario()["units"].keys() == {"guards", "pikes", "levy"}

    page.route("**/review", lambda route: route.abort())
    press(page, "Undo")
    expect(editor.problems).to_contain_text("could not be checked")
    expect(page.get_by_text("Checking…")).to_have_count(0)
    page.unroute("**/review")
    expect(editor.problems).to_contain_text("no core province")


def test_a_map_and_its_picture_stay_lined_up_and_both_can_be_moved(server, browse):
    provinces = {"keep": {"at": [200, 300]}, "wood": {"at": [500, 300]}}
    editor = open_draft(server, browse, patched(SCENARIO, {"provinces": provinces}))
    page, image = editor.page, editor.page.locator(".board image")
    editor.step("Map")
    editor.upload("Use a picture", picture(900, 600))
    first = image.get_attribute("href")
    editor.upload("Use a picture", picture(450, 300))
    expect(image).not_to_have_attribute("href", first)

    page.get_by_text("Line the picture up").click()
    press(page, "Move the picture west")
    editor.step("Rules")
    forest = page.get_by_role("button", name="Remove Forest from Cover")
    expect(forest).to_have_attribute("title", "It is in use. First change Wood.")
    editor.step("Map")
    editor.tool("Move")
    editor.pick("wood")
    editor.pick_spot(0.8, 0.5)
    scenario = editor.scenario()
    assert (scenario["backdrop"]["width"], scenario["backdrop"]["height"]) == (900, 600)
    assert len(scenario["pictures"]) == 2  # The board has the other.
    keep, wood = scenario["provinces"].values()
    assert (keep["at"], wood["neighbors"]) == ([218, 300], ["keep"])
    assert wood["at"][0] > 600
    assert sum(x for x, _ in wood["shape"]) / 6 == pytest.approx(wood["at"][0], abs=0.01)


def test_a_quick_stroke_is_whole_and_a_boards_picture_keeps_to_its_squares(server, browse):
    editor = open_draft(server, browse, SCENARIO)
    page = editor.page
    editor.step("Battles")
    editor.drag((0, 0), (5, 0), steps=1)
    expect(page.get_by_role("button", name="Move all that is painted east")).to_be_disabled()
    page.get_by_label("Width").fill("8")
    page.keyboard.press("Enter")
    expect(page.locator(".board .grass")).to_have_attribute("width", "800")
    expect(page.locator(".board image")).to_have_attribute("width", "600")
    press(page, "Move all that is painted east")
    expect(page.locator(".board .placed")).to_have_count(2)
    page.get_by_label("Width").fill("4")
    page.keyboard.press("Enter")
    lost = "1 placed unit, 2 zone squares and 3 terrain squares. Undo"
    expect(page.get_by_role("alert")).to_contain_text(lost)
    press(page, "Undo")
    page.get_by_text("Line the picture up").click()
    press(page, "Move the picture east")
    scenario = editor.scenario()
    plan = scenario["battles"]["ford"]
    assert (plan["terrain"][0], plan["picture_area"]) == (".ffffff.", [1, 0, 6, 3])
    assert (plan["placed"]["pikes"]["at"], plan["defender"]["zones"][0]) == ([3, 1], [6, 1])

    played = BattlePage(browse(server.new_game(scenario).seats["champion:ada"]["link"]))
    press(played.page.get_by_role("navigation", name="Pages"), "Ford")
    expect(played.page.locator(".board image")).to_have_attribute("x", "100")
