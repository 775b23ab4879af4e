"""Using a page by keyboard alone, and failing as soon as the focus is lost or cannot be seen."""

from playwright.sync_api import expect

MOST_TABS = 80

# The focused element has an outline, and its middle is on the screen and uncovered.
FOCUS = """() => {
    const it = document.activeElement;
    const { left, top, width, height } = it.getBoundingClientRect();
    const over = document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 20));
    const ring = [null, "::after"]
        .some((part) => getComputedStyle(it, part).outlineStyle !== "none");
    const seen = it !== document.body && ring && it.contains(over);
    return { seen, html: it.outerHTML.slice(0, 200) };
}"""

WAY_TO = """(it) => it === document.activeElement ? null
    : it.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
    ? "Shift+Tab" : "Tab"
"""


class Keyboard:
    def __init__(self, seated):
        self.seated, self.page = seated, seated.page

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.seated.settle()
            self.expect_focus_seen()

    def expect_focus_seen(self):
        focus = self.page.evaluate(FOCUS)
        assert focus["seen"], f"The focus cannot be seen. It is on {focus['html']}"

    def reach(self, target):
        """Moves the focus to the target, by Tab or Shift+Tab."""
        expect(target).to_be_visible()
        element = target.element_handle()
        for _ in range(MOST_TABS):
            if not (key := element.evaluate(WAY_TO)):
                return self.expect_focus_seen()
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {target}")

    def use(self, target):
        self.reach(target)
        self.key("Enter")

    def press(self, name, scope=None):
        self.use((scope or self.page).get_by_role("button", name=name))
