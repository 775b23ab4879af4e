"""Making a game in the browser, from a blank page or from a GM's own files."""

import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import Council, confirm, press
from tests.support.editor_page import Workshop


@pytest.fixture
def shop(server, browse):
    page = browse(server.link)
    page.get_by_role("link", name="Make your own").click()
    return Workshop(page)


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (900, 600), "tan").save(tmp_path / "sketch.jpg")
    return tmp_path / "sketch.jpg"


def by_name(table):
    return {record["name"]: record for record in table.values()}


def test_from_a_blank_page_to_the_first_resolved_cycle(shop, browse):
    page = shop.page
    page.get_by_label("The game's name").fill("The <Salt> War")
    shop.add_factions("Redmarch", "Bluewater")
    press(page.get_by_role("listitem", name="Redmarch"), "Add a champion")
    shop.dialog.get_by_label("Name", exact=True).fill("Ada")
    press(shop.dialog, "Save")

    shop.step("Map")
    press(page, "Generate a map")
    shop.dialog.get_by_role("combobox", name="Of").select_option("hexes")
    shop.dialog.get_by_label("How many").fill("7")
    press(shop.dialog, "Generate")
    expect(shop.provinces).to_have_count(7)
    provinces = shop.scenario()["provinces"]
    plains = [id for id, it in provinces.items() if not it["impassable"]]
    home, away = plains[0], plains[-1]
    shop.step("Map")
    for province, faction in ((home, "Redmarch"), (away, "Bluewater")):
        for tool, paint in (("Owner", faction), ("Core", faction), ("Hub", "Capital")):
            shop.tool(tool, With=paint)
            shop.pick(province)
    shop.tool("Terrain", With="Open")
    shop.pick(away)
    shop.tool("Border", With="Open border")
    shop.pick(home)
    shop.pick(away)

    shop.step("Start")
    expect(shop.problems).to_contain_text("Redmarch: no unit on the map.")
    shop.step("Armies")
    shop.enlist("Redmarch")
    shop.enlist("Bluewater")
    page.get_by_label("Spearmen 2: Name").fill("Harbour Watch")
    page.get_by_label("Spearmen: Offense").fill("1d2+9")
    shop.step("Rules")
    page.get_by_label("CP a cycle").fill("3")
    shop.step("Start")
    expect(page.get_by_text("No problem was found")).to_be_visible()
    press(page, "Start, and get the links")

    link = page.get_by_role("listitem", name="Redmarch").get_by_role("textbox").input_value()
    red = Council(browse(link))
    expect(red.page.get_by_role("heading", level=1)).to_have_text("The <Salt> War")
    red.take("Spearmen")
    expect(red.page.get_by_text("3 of 3 CP left")).to_be_visible()
    red.press(provinces[away]["name"])
    press(page, "Map")
    gm = Council(page)
    confirm(page, "Execute the orders")
    gm.press("Roll the combat")
    gm.press("Publish the results")
    red.press("Read the report")
    expect(red.page.get_by_role("article", name="Cycle 1: Redmarch")).to_contain_text(
        "Harbour Watch (Bluewater)"
    )


def test_provinces_are_placed_over_a_picture_that_only_seats_can_fetch(shop, picture, server):
    shop.add_factions("Redmarch")
    shop.step("Map")
    shop.upload("Use a picture", picture)
    expect(shop.page.locator(".board image")).to_be_visible()
    shop.pick_spot(0.3, 0.5)
    shop.page.get_by_label("Name").fill("Westgate")
    shop.pick_spot(0.5, 0.5)
    shop.page.get_by_label("Give it borders").uncheck()
    shop.pick_spot(0.8, 0.4)
    expect(shop.problems).to_contain_text("No way leads from the rest of the map to Province 3.")
    provinces = by_name(shop.scenario()["provinces"])
    assert [len(it["neighbors"]) for it in provinces.values()] == [1, 1, 0]
    assert provinces["Westgate"]["at"][0] < provinces["Province 2"]["at"][0]

    press(shop.page, "Start, and get the links")
    with shop.page.expect_response("**/pictures/*") as fetched:
        press(shop.page.get_by_role("navigation", name="Pages"), "Map")
    assert fetched.value.headers["content-type"] == "image/webp"
    expect(shop.page.locator(".board image")).to_be_visible()
    assert shop.page.request.get(fetched.value.url).status == 401


def test_a_battle_is_painted_and_a_stroke_undoes_as_one(shop):
    shop.add_factions("Redmarch", "Bluewater")
    shop.step("Armies")
    shop.enlist("Redmarch")
    shop.enlist("Bluewater")
    shop.step("Battles")
    press(shop.page, "Add a battle")
    expect(shop.problems).to_contain_text("Bluewater has no zone")
    shop.drag((5, 0), (5, 3))
    shop.drag((7, 0), (7, 3))
    press(shop.page, "Undo")
    shop.tool("Structure", With="Wall", For="The defender")
    shop.drag((9, 2), (9, 3))
    for side, x in (("initiator", 0), ("defender", 13)):
        shop.tool("Zone", For=f"The {side}")
        shop.drag((x, 3), (x, 5))
    shop.expect_saved()

    shop.page.reload()
    (plan,) = shop.scenario()["battles"].values()
    assert plan["terrain"] == [".....f........"] * 4 + ["." * 14] * 5
    assert [it["at"] for it in plan["features"]] == [[9, 2], [9, 3]]
    assert plan["defender"]["zones"] == [[13, 3], [13, 4], [13, 5]]
    expect(shop.page.get_by_text("No problem was found")).to_be_visible()
    press(shop.page, "Start, and get the links")
    press(shop.page.get_by_role("navigation", name="Pages"), "Battle 1")
    expect(shop.page.get_by_role("list", name="Your units")).to_contain_text("Spearmen")


def test_a_map_and_a_roster_are_previewed_before_they_are_used(shop, tmp_path):
    def square(x, **properties):
        ring = [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]]
        geometry = {"type": "Polygon", "coordinates": [ring]}
        return {"type": "Feature", "properties": properties, "geometry": geometry}

    features = [square(0, name="West", local="Vest"), square(1, name="East", local="Øst")]
    (tmp_path / "map.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "features": features})
    )
    shop.step("Map")
    shop.upload("Import GeoJSON", tmp_path / "map.geojson")
    expect(shop.dialog).to_contain_text("2 provinces, with 1 border.")
    shop.dialog.get_by_label("The property that holds the names").select_option("local")
    expect(shop.dialog.get_by_role("img")).to_contain_text("Øst")
    expect(shop.provinces).to_have_count(0)
    press(shop.dialog, "Use it")
    expect(shop.provinces).to_have_count(2)

    shop.step("Armies")
    roster = (
        "Name;Faction;Province;Hit Points;Offense;Armor;Defence;Speed\n=Élan;Norr;Øst;12;{};1;1;1\n"
    )
    file = tmp_path / "army.csv"
    file.write_text(roster.format("lots"), encoding="cp1252")
    shop.upload("Import a spreadsheet", file)
    expect(shop.dialog.get_by_role("alert")).to_contain_text("Row 2, column E")
    shop.page.keyboard.press("Escape")
    expect(shop.page.get_by_text("0 units")).to_be_visible()
    file.write_text(roster.format("2D6 + 1"), encoding="cp1252")
    shop.upload("Import a spreadsheet", file)
    press(shop.dialog, "Use it")
    expect(shop.page.get_by_label("=Élan: Offense")).to_have_value("2d6+1")
    with shop.page.expect_download() as download:
        press(shop.page, "Export CSV")
    assert "'=Élan" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_copy_of_a_bundled_scenario_goes_to_a_file_and_back(server, browse):
    page = browse(server.link)
    card = page.get_by_role("article").filter(has_text="Gullstone")
    expect(card.locator(".features .merlons").first).to_be_visible()
    card.get_by_role("link", name="Edit a copy").click()
    shop = Workshop(page)
    shop.step("Armies")
    page.get_by_role("textbox", name="HP").first.fill("many")
    expect(shop.problems).to_contain_text("This has to be mended")
    press(page, "Undo")
    file = shop.download()
    page.get_by_role("link", name="Begin from a blank page").click()
    expect(shop.status).to_have_text("No changes")
    shop.step("Start")
    expect(shop.problems).to_contain_text("A game needs a faction.")
    shop.upload("Open a file", file)
    expect(page.get_by_text("No problem was found")).to_be_visible()
    assert shop.scenario() == json.loads(file.read_text()) | {"complete_rules": True}


def test_an_import_that_is_cancelled_is_stopped_and_changes_nothing(shop):
    shop.page.route("**/api/imports/roster", lambda _: None)  # The server is never done.
    shop.step("Armies")
    shop.upload(
        "Import a spreadsheet", {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Name"}
    )
    expect(shop.dialog.get_by_role("status")).to_contain_text("1 kB")
    with shop.page.expect_event("requestfailed", lambda request: "imports" in request.url):
        press(shop.dialog, "Cancel")
    expect(shop.dialog).to_have_count(0)
    expect(shop.page.get_by_text("0 units")).to_be_visible()
