"""What the smoke test does in each browser, through WebDriver."""

from __future__ import annotations

import time

from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from .setup import ROOT

# Longer than a double tap, whose second half the page would drop.
_PAUSE = 0.4
# In seconds: how long a step may take, and how long Balance may. WebKit goes on compiling for a forecast's workers
# after their page has been left, and on two busy cores the next page waits a minute for that.
_PATIENCE = 60
_SEARCHING = 600
_BUTTON = """const scope = document.querySelector('dialog[open]') || document;
return [...scope.querySelectorAll('button')].find(each => each.getClientRects().length
  && (each.getAttribute('aria-label') || each.innerText).trim().startsWith(arguments[0]))"""
_SELECTED = """const field = document.body.appendChild(document.createElement('textarea'));
field.value = arguments[0];
field.focus();
field.select();
return field"""
_STAT_BLOCK = """Mire Hound
Medium monstrosity, unaligned
Armor Class 13
Hit Points 19 (3d8 + 6)
Speed 40 ft.
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
"""


class Window:
    """A browser window under test. `address` is the site's, ending where the query's next field goes."""

    def __init__(self, driver: WebDriver, address: str) -> None:
        self.driver, self._address, self._wait = driver, address, WebDriverWait(driver, _PATIENCE, 0.2)

    def open(self, sample: str) -> None:
        self.driver.get(f"{self._address}sample={sample}")
        self.find("html[data-ready]")

    def find(self, selector: str, seconds: int = _PATIENCE) -> WebElement:
        wait = WebDriverWait(self.driver, seconds, 0.2)
        return wait.until(lambda _: self.driver.find_elements("css selector", selector), selector)[0]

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

    def type(self, selector: str, *keys: str) -> None:
        self.find(selector).send_keys(*keys)
        self.find("html:not([data-busy])")

    def paste(self, text: str) -> None:
        """Copy the text from a field that is made for it, and paste it on the page."""
        field = self.driver.execute_script(_SELECTED, text)
        self._control("c")
        self.driver.execute_script("arguments[0].remove(); document.getElementById('window').focus()", field)
        self._control("v")

    def _control(self, key: str) -> None:
        webdriver.ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def _button(self, name: str) -> WebElement:
        found: WebElement = self._wait.until(lambda _: self.driver.execute_script(_BUTTON, name), name)
        return found

    def drag(self, name: str, squares: int) -> None:
        """Drag a miniature so many squares to the right, or to the left if that is negative."""
        actions, side = self._over(name)
        actions.click_and_hold()
        for _ in range(abs(squares)):
            actions.move_by_offset(side if squares > 0 else -side, 0)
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


def reaction(window: Window) -> None:
    """Left a goblin's reach in the Fifth edition, and answered the question."""
    window.open("fifth-edition")
    window.drag("Brannoc", 5)
    window.shows("Brannoc", 13)
    window.drag("Brannoc", -1)
    window.reads("#question", "Goblin 1")
    window.press("Yes")
    window.shows("Brannoc", 12)
    window.reads("[role=log]", "Brannoc with Opportunity attack")


def creatures(window: Window) -> None:
    """Added monsters from the bestiary, made a hero and pasted a stat block."""
    window.open("fifth-edition")
    window.press("Add creatures")
    window.reads("dialog", "Aboleth")
    window.type("#search", "2 giant crabs", Keys.ENTER)
    window.find("[data-unit][data-name='Giant Crab 2']")
    window.find("symbol#m-crab")
    window.press("New hero")
    window.type("#field-name", "Ysolde")
    window.press("Add the hero")
    window.find("[data-unit][data-name='Ysolde'][data-side='party']")
    window.press("Done")
    window.paste(_STAT_BLOCK)
    window.press("Import")
    window.find("[data-unit][data-name='Mire Hound'][data-hp='19']")


def campaign(window: Window) -> None:
    """Began a campaign, took its party on, laid scenery there, and read the journal after a reload."""
    window.open("entwined")
    window.press("Play this turn", "Menu", "Go to…", "Start a campaign")
    window.type("#field-name", "Barrows")
    window.press("OK", "Go on")
    window.reads("#order", "Isolde")
    window.press("Menu", "Prepare", "Map and mat", "Props", "Add scenery", "Tree", "Done with props")
    window.find("[data-save=saved]")
    window.driver.refresh()
    window.find("[data-prop='Tree'] path")
    window.press("Menu", "Journal")
    window.reads("dialog .story", "The stones in the fen")


def balance(window: Window) -> None:
    """Had Balance search for a line-up, and placed it."""
    window.open("entwined")
    window.press("Menu", "Prepare", "Balance", "Hard")
    # The sample has one of each foe already.
    window.click(window.find("[data-line-up]:not([data-line-up='1 1 1'])", _SEARCHING))
    window.reads("#messages", "Placed")


def share(window: Window) -> None:
    """Followed a link for another GM."""
    window.open("mage-wars")
    window.drag("Kestrel", 2)
    window.press("Share", "Link for another GM")
    link = str(window.find(".link-text").get_property("value"))
    window.open("entwined")
    window.driver.get(link)
    window.shows("Kestrel", 9)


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


VISITS = (fight, dungeon, power, files, reaction, creatures, campaign, balance, share, player_screen)
