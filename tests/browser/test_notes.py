"""Notes, handouts and the rail, where they need a real keyboard or a layout."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tools.browsing import PHONE


def test_what_is_typed_into_a_pin_is_kept_when_a_finger_goes_to_the_next(visit):
    table = visit("dungeon", touch=True)
    players = table.players()
    table.press("Dismiss", "Pins")
    table.tap((5, 11))
    table.page.keyboard.type("Well")
    table.keys("Enter")
    table.page.keyboard.insert_text("Deep and dry. " * 200)
    table.tap((7, 8))
    expect(table.page.get_by_label("Title")).to_have_value("The north passage")
    table.tap((5, 11))
    expect(table.page.get_by_label("Title")).to_have_value("Well")
    table.press("Show the text")
    expect(players.page.locator(".handout")).to_contain_text("Deep and dry.")
    expect(players.page.locator(".handout")).to_be_in_viewport(ratio=1)
    assert violations(table.page, "#drawer") == []


def test_every_tool_is_in_view_on_a_phone_and_a_tablet(visit):
    table = visit("dungeon", PHONE, touch=True)
    table.press("Tools")
    for width, height in (PHONE, PHONE[::-1], (820, 1180), (1024, 768), (1280, 620), (1366, 870)):
        table.page.set_viewport_size({"width": width, "height": height})
        assert table.page.locator("#rail").evaluate("e => e.scrollHeight <= e.clientHeight"), (width, height)
        expect(table.page.locator("#rail")).to_be_in_viewport(ratio=1)
