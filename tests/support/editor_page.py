"""Drives the scenario editor in a browser."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, BattlePage, press
from tests.support.drafts import Drafts


class EditorPage:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog")
        self.problems = page.locator(".problems")
        self.provinces = page.locator(".board .province")
        self.status = page.locator(".save-status")

    @property
    def id(self):
        return re.search(r"/drafts/(\w+)", self.page.url)[1]

    def expect_saved(self):
        expect(self.status).to_have_text("Saved")

    def look(self):
        """Does what the browser does when the user comes back to the tab."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def step(self, name):
        self.page.get_by_role("navigation", name="Steps").get_by_role("button", name=name).click()

    def add_factions(self, *names):
        for name in names:
            self.page.get_by_label("A new faction's name").fill(name)
            press(self.page, "Add the faction")

    def tool(self, name, **choices):
        press(self.page.get_by_role("group", name="Tool"), name)
        for label, choice in choices.items():
            self.page.get_by_role("combobox", name=label).select_option(label=choice)

    def pick(self, province):
        box = self.page.locator(f'.province[data-province="{province}"]').bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def pick_spot(self, across, down):
        box = self.page.get_by_role("application").bounding_box()
        self.page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] * down)

    def drag(self, start, end, steps=12):
        table = BattlePage(self.page)
        table.hover(start)
        self.page.mouse.down()
        point = table.point_of(end)
        self.page.mouse.move(point["x"], point["y"], steps=steps)
        self.page.mouse.up()

    def enlist(self, faction):
        self.page.get_by_role("combobox", name="For").first.select_option(label=faction)
        press(self.page, "Add the unit")

    def upload(self, label, file):
        self.page.get_by_label(label).set_input_files(file)

    def download(self):
        """Goes to the last step, and downloads the scenario's file."""
        self.step("Start")
        with self.page.expect_download() as download:
            press(self.page, "Download it")
        return download.value.path()

    def scenario(self):
        return json.loads(self.download().read_text())


def open_draft(server, browse, scenario, device=DESKTOP):
    draft = Drafts(server).new(scenario)
    editor = EditorPage(browse(server.link, device))
    editor.page.locator(f'a[href="/drafts/{draft["id"]}"]').click()
    editor.expect_saved()
    return editor
