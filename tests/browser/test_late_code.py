"""What the GM can do while rest.zip is still on its way, or after it has failed to come."""

import pytest
from playwright.sync_api import expect

from .table import Table

_NO_SYNCHRONOUS_REQUESTS = "; delete window.XMLHttpRequest;"


class SlowNetwork:
    """Holds back every request for rest.zip until it is told what to do with them."""

    def __init__(self, page):
        self._page, self._held = page, []
        page.route("**/rest.zip", lambda route: self._held.append(route))

    def _next(self):
        while not self._held:
            self._page.evaluate("() => new Promise(requestAnimationFrame)")
        return self._held.pop()

    def fail(self):
        self._next().abort()

    def deliver(self):
        self._next().continue_()


@pytest.fixture
def early(visit_in_chromium, site):
    """Return a function that opens the first sample without rest.zip, and gives its table and its network."""

    def opened(script="", **options):
        script += _NO_SYNCHRONOUS_REQUESTS
        page = visit_in_chromium("./licences.txt", noisy=True, wait=False, cold=True, script=script, **options).page
        network = SlowNetwork(page)
        page.goto(f"{site}?sample=mage-wars")
        return Table(page, options.get("touch", False)), network

    return opened


def test_the_latest_request_runs_once_its_code_has_come_and_keys_typed_meanwhile_do_nothing(early):
    table, network = early()
    table.page.keyboard.press("Control+k")
    table.page.keyboard.type("Forecast\n")
    table.button("Add creatures").click()
    expect(table.page.locator("#status")).to_contain_text("still downloading")
    table.page.keyboard.type("beetle")
    network.deliver()
    table.idle()
    expect(table.dialog.locator("h2")).to_have_text("Add creatures")
    expect(table.page.locator("[data-fights]")).to_have_count(0)
    expect(table.page.locator("header [aria-label=Undo]")).to_be_disabled()


def test_the_palette_opens_at_once_and_what_is_chosen_in_it_happens_once(early):
    table, network = early()
    table.page.keyboard.press("Control+k")
    table.page.keyboard.type("End the fight\n")
    expect(table.page.locator("#status")).to_contain_text("still downloading")
    network.deliver()
    expect(table.button("Save the log")).to_be_visible()
    table.press("Close", "Undo")
    assert table.actor() == "Kestrel"
    expect(table.button("Undo")).to_be_disabled()


def test_a_failed_download_says_so_and_can_be_tried_again_by_touch(early):
    table, network = early(touch=True)
    network.fail()
    table.page.touchscreen.tap(*table.point(table.at("Snik")))
    network.fail()
    expect(table.page.locator("#prompt")).to_contain_text("did not download")
    table.button("Dice box").tap()
    network.fail()
    expect(table.alert).to_contain_text("did not download")
    table.alert.get_by_role("button", name="Try again").tap()
    network.deliver()
    expect(table.dialog.locator("h2")).to_contain_text("Dice")
    expect(table.page.locator("#prompt")).to_contain_text("Snik")


def test_a_window_that_the_browser_would_block_after_the_wait_is_offered_as_a_button(early):
    table, network = early("; Object.defineProperty(navigator, 'userActivation', {value: {isActive: false}})")
    table.press("Table")
    table.button("Player screen").click()
    network.deliver()
    with table.page.context.expect_page() as opened:
        table.button("Open the player screen").click()
    assert "?screen=" in opened.value.url


def test_the_first_sample_can_draw_every_spell_on_its_dock_and_the_menu_waits(early):
    table, network = early()
    network.fail()
    table.page.route("**/rest.zip", lambda route: route.abort())
    table.press("Menu")
    expect(table.alert).to_contain_text("did not download")
    table.press("End turn")
    for spell in ("Fireball", "Gale", "Earthen wall"):
        table.act(spell)
        table.keys("ArrowRight", "ArrowRight")
        expect(table.page.locator("#prompt")).to_contain_text(spell)
        expect(table.alert).to_be_empty()
        table.keys("Escape")
