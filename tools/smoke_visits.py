"""What the smoke test does in each browser, through WebDriver."""

from __future__ import annotations

import time

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from .setup import ROOT

# Longer than a double tap, whose second half the page would drop.
_PAUSE = 0.4
_BUTTON = """const scope = document.querySelector('dialog[open]') || document;
return [...scope.querySelectorAll('button')].find(each => each.getClientRects().length
  && (each.getAttribute('aria-label') || each.innerText).trim().startsWith(arguments[0]))"""


class Window:
    """A browser window under test. `address` is the site's, ending where the query's next field goes."""

    def __init__(self, driver: WebDriver, address: str) -> None:
        self.driver, self._address, self._wait = driver, address, WebDriverWait(driver, 60, 0.2)

    def open(self, sample: str) -> None:
        self.driver.get(f"{self._address}sample={sample}")
        self.find("html[data-ready]")

    def find(self, selector: str) -> WebElement:
        return self._wait.until(lambda _: self.driver.find_elements("css selector", selector), selector)[0]

    def text(self, selector: str) -> str:
        return str(self.driver.execute_script("return document.querySelector(arguments[0])?.textContent", selector))

    def reads(self, selector: str, words: str) -> None:
        self._wait.until(lambda _: words in self.text(selector), f"“{words}” in {selector}")

    def click(self, element: WebElement) -> None:
        time.sleep(_PAUSE)
        element.click()
        self.find("html:not([data-busy])")

    def press(self, *names: str) -> None:
        for name in names:
            self.click(self._button(name))

    def _button(self, name: str) -> WebElement:
        found: WebElement = self._wait.until(lambda _: self.driver.execute_script(_BUTTON, name), name)
        return found

    def drag(self, name: str, squares: int) -> None:
        """Drag a miniature so many squares to the right."""
        actions, side = self._over(name)
        actions.click_and_hold()
        for _ in range(squares):
            actions.move_by_offset(side, 0)
        actions.release().perform()

    def tap_right_of(self, name: str, squares: float) -> None:
        actions, side = self._over(name)
        actions.move_by_offset(round(side * squares), 0).click().perform()

    def _over(self, name: str) -> tuple[webdriver.ActionChains, int]:
        """Return an action chain that moves the pointer onto a miniature, and the width of a square."""
        unit = self.find(f"[data-unit][data-name='{name}']")
        side = round(self.driver.execute_script("return arguments[0].getBoundingClientRect().width", unit))
        return webdriver.ActionChains(self.driver).pause(_PAUSE).move_to_element(unit), side

    def shows(self, name: str, x: int) -> None:
        self.find(f"[data-unit][data-name='{name}'][data-x='{x}']")

    def turn_to_other(self) -> None:
        here = self.driver.current_window_handle
        (other,) = self._wait.until(lambda _: set(self.driver.window_handles) - {here}, "another window")
        self.driver.switch_to.window(other)


def fight(window: Window) -> None:
    """Moved, resumed and forecast."""
    window.open("mage-wars")
    window.drag("Kestrel", 2)
    window.shows("Kestrel", 9)
    window.find("[data-save=saved]")
    window.driver.refresh()
    window.shows("Kestrel", 9)
    window.press("Menu", "Prepare", "Forecast")
    window.find(".verdict")


def dungeon(window: Window) -> None:
    """Explored in the dark, met a group and fought it."""
    window.open("dungeon")
    window.find(".veil")
    window.press("Menu", "Prepare", "Notes and secrets")
    window.find("#find-note")
    window.drag("Sir Aldric", 1)
    window.shows("Sir Aldric", 5)
    window.tap_right_of("Sir Aldric", 1.5)
    window.drag("Sir Aldric", 4)
    window.press("Start the fight", "Play this turn")
    window.reads("#round", "Round 1")


def power(window: Window) -> None:
    """Wrote a power in Any game, and had bots roll dice."""
    window.open("any-game")
    window.click(window.find("#dock .portrait"))
    window.press("Sheet", "Add a power", "Blast")
    window.find("#field-name").send_keys("Comet")
    window.press("Done")
    window.reads("#panel", "Comet")
    for _ in range(4):
        window.press("Play this turn")
    window.find("[data-roll]")


def files(window: Window) -> None:
    """Imported a roster and an export of release 1, and read the guide."""
    fixtures = ROOT / "tests" / "fixtures"
    window.open("entwined")
    before = len(window.driver.find_elements("css selector", "[data-unit]"))
    window.find("input[data-open]").send_keys(str(fixtures / "rosters" / "health.csv"))
    window.press("Import")
    window.find(f"[data-unit]:nth-child({before + 1})")
    window.find("input[data-open]").send_keys(str(fixtures / "format-1.inchmat.json"))
    window.reads("#messages", "Imported 2 encounters")
    window.press("Menu", "Help", "Guide")
    window.reads("dialog", "Forecast")


def player_screen(window: Window) -> None:
    """The player screen followed a move, and kept a secret."""
    window.open("mage-wars")
    window.press("Table", "Player screen")
    _follows(window)


def phone(window: Window) -> None:
    """A player joined, and followed a move."""
    window.open("mage-wars")
    window.press("Table", "Invite players")
    link = window.find("a[data-invite]").get_attribute("href")
    window.press("Done")
    window.driver.execute_script("open(arguments[0], '', 'noopener,popup,width=900,height=700')", link)
    window.turn_to_other()
    window.click(window.find("[data-seat=Maelis]"))
    window.turn_to_other()
    window.press("Let in")
    _follows(window)


def _follows(window: Window) -> None:
    window.turn_to_other()
    window.shows("Kestrel", 7)
    window.turn_to_other()
    window.drag("Kestrel", 1)
    window.turn_to_other()
    window.shows("Kestrel", 8)
    assert "Vesna" not in window.text("body")


VISITS = (fight, dungeon, power, files, player_screen)
