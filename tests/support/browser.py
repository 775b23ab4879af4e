"""Playing in a browser, by what a person sees there."""

from playwright.sync_api import expect

OTHER_HOST = "war.example"
"""Chromium maps it to loopback. Pages there are on plain HTTP, as on a home network."""

DESKTOP = {"viewport": {"width": 1360, "height": 820}}
PHONE = {
    "viewport": {"width": 390, "height": 780},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def confirm(page, name, scope=None):
    press(scope or page, name)
    press(page.get_by_role("dialog", name=f"{name}?"), name)


class Table:
    """A battle page."""

    def __init__(self, page, touch=False):
        self.page, self.touch = page, touch
        self.status = page.locator(".status h2")
        self.log = page.get_by_role("log")
        self.odds = page.get_by_role("region", name="Odds")
        self.result = page.get_by_role("region", name="Result")

    def settle(self):
        expect(self.page.locator("main.table")).to_have_attribute("aria-busy", "false")

    def point_of(self, square):
        return self.page.locator(".board .grass").evaluate(
            """(grass, [x, y]) => new DOMPoint((x + 0.5) * 100, (y + 0.5) * 100)
                .matrixTransform(grass.getScreenCTM()).toJSON()""",
            list(square),
        )

    def hover(self, square):
        point = self.point_of(square)
        self.page.mouse.move(point["x"], point["y"])

    def pick(self, square):
        self.settle()
        point = self.point_of(square)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(point["x"], point["y"])
        self.settle()

    def press(self, name, scope=None):
        self.settle()
        button = (scope or self.page).get_by_role("button", name=name, exact=True)
        button.tap() if self.touch else button.click()
        self.settle()

    def take(self, name):
        """Pick a unit from the tray."""
        self.page.get_by_role("list", name="Your units").get_by_role("button", name=name).click()

    def expect_at(self, unit, square):
        x, y = (n * 100 + 50 for n in square)
        piece = self.page.locator(f'[data-unit="{unit}"]')
        expect(piece).to_have_attribute("transform", f"translate({x},{y})")
