"""The page as a GM handles it: by mouse or, with `touch`, by finger."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from playwright import sync_api

from engine.formats import backups, links, saves
from tests.stand_in.locators import Expectation, Locator
from tools import browsing

sync_api.expect.set_options(timeout=15_000)


def expect(locator):
    return Expectation(locator) if isinstance(locator, Locator) else sync_api.expect(locator)


# A test taps faster than any GM. So each tap is dated `pause` ms late, as if the GM had looked first.
UNHURRIED = """{
  window.pause = 1000;
  const {get} = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp');
  Object.defineProperty(Event.prototype, 'timeStamp', {get() { return get.call(this) + pause; }});
}"""
STORE = """([store, key, value]) => new Promise(done => {
  indexedDB.open('inchmat').onsuccess = ({target: {result: db}}) => {
    const shelf = db.transaction(store, 'readwrite').objectStore(store);
    (value ? shelf.put(value, key) : shelf.count()).onsuccess = ({target}) => done(target.result);
  };
})"""
# As text, since Playwright is slow to pass many small values.
_ATTRIBUTES = """selector => JSON.stringify([...document.querySelectorAll(selector)]
  .map(each => Object.fromEntries([...each.attributes].map(a => [a.name, a.value]))))"""
# Keeps a page's channels to the player screen at hand, for `Table.heard`.
CHANNELS = """{
  window.channels = [];
  window.BroadcastChannel = class extends BroadcastChannel {
    constructor(name) {
      super(name);
      if (!name.includes('campaigns')) channels.push(this);
      this.addEventListener('message', (event) => {
        if (event.data !== 'barrier') return;
        event.stopImmediatePropagation();
        window.passed = true;
      });
    }
  };
}"""
# Each button that unfolds others, with the names of those.
_FOLDS = {
    "Menu": "Prepare, Table, Share, Backups, Help",
    "Prepare": "Add creatures, Map and mat, Notes and secrets, Groups, Party, Forecast, Balance",
    "Table": "Player screen, Invite players, True size, Lock the mat, Unlock the mat, Print, Full screen, System, Dark",
    "Share": "Export, Export everything, Share a link, Link for another GM, Save the log",
    "Backups": "Back up now, Open a backup, Backup settings",
    "Help": "Guide, Rulebook, Keys, Welcome",
    "Tools": "Move and play, Marker, Ground, Walls and doors, Pins, Traps, Light and dark, Fog, Map, Fit the mat",
}
_FOLD_OF = {name: fold for fold, names in _FOLDS.items() for name in names.split(", ")}


def address_of(what):
    """Of a fight, or of a sample by its name. Any other text is an address already."""
    if not isinstance(what, str):
        # Unlike a link that the page makes, it keeps the fight's dice.
        return links.PREFIX + links.packed(saves.save(links.shareable(what)))
    return f"?sample={what}" if what[:1].isalpha() else what


def is_backup(download):
    return download.suggested_filename.startswith("inchmat-backup-")


class Table:
    def __init__(self, page, touch=False, wait=True):
        self.page, self.touch = page, touch
        self.fingers = page.context.new_cdp_session(page)
        if wait:
            self.ready()

    log = property(lambda self: self.page.locator("[role=log]"))
    alert = property(lambda self: self.page.locator("#alert"))
    dialog = property(lambda self: self.page.locator("dialog"))

    def ready(self):
        browsing.ready(self.page)

    def players(self):
        """Opens the player screen, and waits until it shows the fight."""
        with self.page.context.expect_page() as opened:
            self.press("Player screen")
        screen = Table(opened.value)
        expect(screen.page.locator("[data-mat]")).to_have_attribute("data-columns", re.compile("."))
        screen.heard(self)
        self.heard(screen)
        return screen

    def again(self, address=None):
        """Another tab of the same browser."""
        with self.page.context.expect_page() as opened:
            # From the tab that lends Pythons, if there is one.
            self.page.context.pages[0].evaluate("void open()")
        page = opened.value
        page.goto(urljoin(self.page.url, address or ""))
        return Table(page, self.touch)

    def reload(self):
        self.saved()
        self.page.reload()
        self.ready()

    def outlive_other_tabs(self):
        """Until the browser has taken back this encounter's lock from a tab that has closed."""
        key = self.page.url.partition("=")[2]
        self.page.evaluate("key => navigator.locks.request(`inchmat:encounter:${key}`, () => {})", key)

    def visit(self, address):
        self.saved()
        self.page.goto(urljoin(self.page.url.partition("?")[0], address))
        self.ready()

    def fill_storage(self):
        self.saved()
        self.page.evaluate(
            "() => { IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; }"
        )

    def overwrite(self, text):
        """The open encounter's save, behind the page's back."""
        self.saved()
        self.store("encounters", self.page.url.partition("=")[2], text)

    def store(self, store, key, text):
        self.page.evaluate(STORE, [store, key, text])

    def press_key_at(self, typed, place, control=False, alt=False):
        """As on another layout."""
        event = {"type": "keyDown", "key": typed, "code": place, "modifiers": 2 * control + alt}
        self.fingers.send("Input.dispatchKeyEvent", event)

    def saved(self):
        expect(self.page.locator("[data-save]")).to_have_attribute("data-save", "saved")

    def idle(self):
        """Until all that the last input began is done."""
        self.page.locator("html:not([data-busy])").wait_for(state="attached", timeout=120_000)

    def until(self, locator):
        """Lets the page's own pauses pass, until it shows this."""
        locator.first.wait_for()

    def painted(self):
        self.page.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def heard(self, other):
        """Until this window has dealt with all that the other, the GM's or the players', has sent it."""
        other.painted()
        self.page.evaluate("window.passed = false")
        other.page.evaluate("channels.at(-1).postMessage('barrier')")
        self.page.wait_for_function("passed")

    def hit(self, locator):
        locator.tap() if self.touch else locator.click()
        self.idle()

    def twice(self, point):
        """A double tap, however long the page takes over its first half."""
        self.page.evaluate("window.pause = -60_000")
        for _ in range(2):
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)
            self.idle()
        self.page.evaluate("window.pause = 1000")

    def open_up(self, point):
        """A right-click or, by finger, a long press."""
        if self.touch:
            self.finger("Start", point)
            self.page.evaluate("window.pause += 600")
            self.finger("End")
            self.page.evaluate("window.pause = 1000")
        else:
            self.page.mouse.click(*point, button="right")
        self.idle()

    def middle(self, locator):
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def wheel(self, *steps):
        """One stroke, each step in the same moment, well after any stroke before it."""
        self.page.evaluate(
            """([[clientX, clientY], steps]) => {
              const timeStamp = {value: window.stroke = (window.stroke || 0) + 1000};
              for (const [deltaX, deltaY] of steps) {
                const event = new WheelEvent('wheel', {deltaX, deltaY, clientX, clientY, cancelable: true});
                document.querySelector('#window').dispatchEvent(Object.defineProperty(event, 'timeStamp', timeStamp));
              }
            }""",
            [self.point((5, 5)), steps],
        )

    def button(self, name):
        # Looked up afresh at each try, so it holds while a dialog opens or closes.
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return scope.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.unfold(name)
            self.hit(self.button(name))

    def unfold(self, name):
        """Tap the way to a button, if it is folded away."""
        welcome = self.page.locator("#welcome .ways button", has_text="Samples")
        more = self.page.locator('.selection [aria-expanded="false"]')
        is_a_way_in = name.endswith((" sample", " backup"))
        # Looking for a button by its name is slow, so that comes last.
        if not (is_a_way_in or name in _FOLD_OF or more.count()) or self.button(name).count():
            return
        if is_a_way_in and welcome.count():
            self.hit(welcome)
        elif name in _FOLD_OF:
            self.press(_FOLD_OF[name])
        elif more.count() and not self.dialog.is_visible():
            self.hit(more)

    def menu(self, name):
        self.press("Menu", name)

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).first.fill(text)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.select_option(label=option)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.idle()

    def offer(self, label):
        return self.page.locator(".offer").filter(has=self.page.get_by_text(label, exact=True))

    def act(self, label, target=None):
        if self.offer(label).count() and self.offer(label).is_visible():
            self.hit(self.offer(label))
        else:
            self.hit(self.offer("More"))
            self.hit(self.dialog.locator(".item").filter(has=self.page.get_by_text(label, exact=True)))
        if target:
            self.hit(self.unit(target) if self.unit(target).count() else self.chip(target))

    def unit(self, name):
        return self.page.locator(f'[data-unit][data-name="{name}"]')

    def chip(self, name):
        return self.page.locator("#order .chip").filter(has=self.page.get_by_text(name, exact=True)).first

    def attributes(self, selector):
        return json.loads(self.page.evaluate(_ATTRIBUTES, selector))

    def units(self):
        return [
            {
                "name": unit["data-name"],
                "at": [int(unit["data-x"]), int(unit["data-y"])],
                "hp": int(unit["data-hp"]) if "data-hp" in unit else None,
                "size": json.loads(re.search(r"--size: ?([\d.]+)", unit["style"])[1]),
                "side": unit["aria-label"].split(", ")[1],
                "active": "aria-current" in unit,
            }
            for unit in self.attributes("[data-unit]")
        ]

    def at(self, name):
        return next(tuple(unit["at"]) for unit in self.units() if unit["name"] == name)

    def hp(self, name):
        return int(self.unit(name).get_attribute("data-hp"))

    def actor(self):
        return " ".join(self.page.locator(".who h2").inner_text().split())

    def left(self, meter):
        return int(self.page.locator(f'[data-meter="{meter}"]').get_attribute("data-left"))

    def lit(self):
        path = "".join(part["d"] for part in self.attributes("#reach .inside"))
        return {
            (int(x) + i, int(y)) for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", path) for i in range(int(length))
        }

    def square_size(self):
        return self.point((1, 0))[0] - self.point((0, 0))[0]

    def point(self, square):
        return browsing.point(self.page, *square)

    def shows(self, square):
        """Whether it is on screen, and under no bar or notice, once the camera has come to rest."""
        self.page.locator("[data-mat]").evaluate("mat => Promise.allSettled(mat.getAnimations().map(a => a.finished))")
        return self.page.evaluate(
            "([x, y]) => !!document.elementFromPoint(x, y)?.closest('#window, #cover')", self.point(square)
        )

    def finger(self, kind, *points):
        touches = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
        # Moves reach the page with its next frame.
        self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def hold(self, start, *stops):
        """Presses on a square and drags over others, without letting go."""
        first, *rest = map(self.point, (start, *stops))
        if self.touch:
            self.finger("Start", first)
            for point in rest:
                self.finger("Move", point)
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point, steps=2)

    def release(self):
        self.finger("End") if self.touch else self.page.mouse.up()
        self.idle()

    def drag(self, start, *stops):
        self.hold(start, *stops)
        self.release()

    def tap(self, *squares):
        for square in squares:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.point(square))
            self.idle()

    def give(self, name, data):
        with TemporaryDirectory() as folder:
            (Path(folder) / name).write_bytes(data)
            self.page.locator("input[type=file][data-open]").set_input_files(Path(folder) / name)
            self.idle()

    def download(self, *names):
        with self.page.expect_download(lambda file: not is_backup(file)) as download:
            self.press(*names)
        return Path(download.value.path()).read_bytes()

    def exported(self):
        return backups.read(self.download("Export"))

    def fight(self):
        return self.exported().fights[0]

    def type_rolls(self, *totals):
        for total in totals:
            self.page.locator("#answer, [data-asking]").fill(str(total))
            self.keys("Enter")
