"""Real WebRTC, so only inside a network namespace: python3 -m tools.isolation -m pytest tests/devices"""

from contextlib import ExitStack

import pytest

from tests.browser.table import UNHURRIED, Table, address_of
from tests.conftest import THRIFTY, UNPAINTED
from tools import browsing, isolation
from tools.relay import Policy, relay

# Outside one, tests/browser/test_devices.py makes it.
collect_ignore_glob = [] if isolation.is_isolated() else ["test_*.py"]


def clock_moved(seconds):
    """A script that makes a device's clock that much fast."""
    return f"{{ const now = Date.now; Date.now = () => now() + {seconds * 1000}; }}"


class Room:
    """Each device is a browser context of its own."""

    def __init__(self, browser, site, relay_address, policy, tidying):
        self.browser, self.site, self.relay, self._tidying = browser, site, relay_address, tidying
        self.policy, self.asked, self.faults, self.link = policy, [], [], ""

    def page(self, size=browsing.LAPTOP, touch=False, script=""):
        options = {
            "has_touch": touch,
            "permissions": ["camera"],
            "service_workers": "block",
            "reduced_motion": "reduce",
        }
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self._tidying.enter_context(context)
        context.set_default_timeout(60_000)
        context.add_init_script(UNHURRIED + UNPAINTED + browsing.seeded(5) * (not touch and not self.link))
        context.add_init_script(script or ";")
        context.on("request", lambda asked: self.asked.append(asked.url))
        context.on("weberror", lambda raised: self.faults.append(str(raised.error)))
        context.on("console", lambda said: "Traceback" in said.text and self.faults.append(said.text))
        page = context.new_page()
        page.on("websocket", lambda socket: self.asked.append(socket.url))
        return page

    def gm(self, what, script=""):
        page, address = self.page(script=script), address_of(what)
        page.goto(f"{self.site}?relay={self.relay}{address.replace('?', '&', 1)}")
        return Table(page)

    def invite(self, gm):
        gm.press("Invite players")
        self.link = gm.page.locator("a[data-invite]").get_attribute("href")
        gm.press("Done")

    def arrive(self, script=""):
        page = self.page(browsing.PHONE, touch=True, script=script)
        page.goto(self.link)
        return Table(page, touch=True)

    def phone(self, gm, name, *units, script=""):
        phone = self.arrive(script)
        page = phone.page
        phone.fill("Your name", name)
        for unit in units:
            phone.hit(page.locator(f'[data-seat="{unit}"]'))
            page.locator(f'[data-seat="{unit}"][aria-pressed=true]').wait_for()
        if not units:
            phone.press("Only watch")
        gm.press("Let in")
        page.locator("[data-link=connected]").wait_for()
        return phone


@pytest.fixture(scope="session")
def browser():
    with browsing.launched(*isolation.FLAGS, *THRIFTY) as running:
        yield running


@pytest.fixture
def room(browser, site):
    policy = Policy()
    with relay(policy) as address, ExitStack() as tidying:
        yield (made := Room(browser, site, address, policy, tidying))
    assert not made.faults, "\n".join(made.faults)
    assert all(url.startswith((site, address, "blob:", "data:")) for url in made.asked)
