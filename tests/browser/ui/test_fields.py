"""The shared controls, while their commands wait and when those are refused."""

from playwright.sync_api import expect

from tests.support.browser import press, waiting
from tests.support.browser_battle import APART, end_turn, skirmish


def hold_commands(page):
    """The list fills with the commands that the page sends, each of which waits to be let go."""
    held = []
    page.route("**/commands?*", lambda route: held.append(route))
    return held


def test_a_waiting_form_is_sent_once_and_a_refused_tick_does_not_stay(sit):
    game, table = sit(skirmish(APART))
    page = table.page
    held = hold_commands(page)
    press(page, "Parley")
    dialog = page.get_by_role("dialog", name="Parley")
    dialog.get_by_role("textbox").fill("Yield")
    with page.expect_request("**/commands?*"):
        press(dialog, "Say it")
    expect(waiting(dialog)).to_contain_text("Yield")
    dialog.get_by_role("button", name="Say it").press("Enter")
    held.pop().continue_()
    expect(dialog).to_be_hidden()
    table.settle()
    assert not held

    table.pick((1, 2))
    box = page.locator(".unit-card").get_by_role("checkbox").first
    was_ticked = box.is_checked()
    with page.expect_request("**/commands?*"):
        box.click()
    expect(box).to_be_checked(checked=not was_ticked)
    end_turn(game)
    end_turn(game)
    held.pop().continue_()
    expect(page.get_by_role("region", name="Not done")).to_be_visible()
    expect(box).to_be_checked(checked=was_ticked)
