from collections import defaultdict
from contextlib import ExitStack
from urllib.parse import urljoin

import pytest
from hypothesis import HealthCheck, settings

from tests.browser.table import CHANNELS, UNHURRIED, Table, address_of
from tools import browsing

# For pop-ups too, which Playwright would give a screen of their own size.
_SCREEN = "Object.defineProperties(screen, {width: {value: 1920}, height: {value: 1080}});"
# A test is over before optimising its WebAssembly would repay the cost.
_THRIFTY = ("--js-flags=--liftoff-only",)
_NO_LOCKS = "; delete Navigator.prototype.locks;"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--in-browser", action="store_true", help="play tests/ui in Chromium, not on the stand-in")


@pytest.fixture(scope="session")
def site():
    assert browsing.SITE.exists(), "Build the site first: python3 run.py build build/site"
    with browsing.served() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with browsing.launched(*_THRIFTY) as running:
        yield running


@pytest.fixture(scope="session")
def spare_pages():
    """By their options. Starting again in a tab that has run Python takes half the time of a new one."""
    return defaultdict(list)


@pytest.fixture
def visit_in_chromium(browser, site, spare_pages):
    """Opens a sample by name, a fight or an address. No test may log an error or ask another host for anything."""
    faults = []

    def opened(
        what="mage-wars",
        size=browsing.LAPTOP,
        touch=False,
        script="",
        noisy=False,
        locks=True,
        root=site,
        wait=True,
        **options,
    ):
        options = {"service_workers": "block", "has_touch": touch} | options
        looks = {
            "color_scheme": options.pop("color_scheme", "light"),
            "reduced_motion": options.pop("reduced_motion", "reduce"),
        }
        spares = spare_pages[repr(options)]
        page = spares.pop() if spares else browser.new_context(**options).new_page()
        context = page.context
        tidying.callback(_put_back, page, spares, root, reusable=root == site)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(**looks)
        context.set_default_timeout(15_000)
        scripts = (browsing.seeded(5), UNHURRIED, CHANNELS, _SCREEN, script, "" if locks else _NO_LOCKS)
        tidying.enter_context(context.add_init_script("".join(scripts)))
        watchers = {
            "request": lambda asked: asked.url.startswith((root, "blob:", "data:", "file:")) or faults.append(asked.url)
        }
        if not noisy:
            watchers["console"] = lambda said: said.type == "error" and faults.append(said.text)
            watchers["weberror"] = lambda raised: faults.append(str(raised.error))
        for kind, watcher in watchers.items():
            context.on(kind, watcher)
            tidying.callback(context.remove_listener, kind, watcher)
        page.goto(root + address_of(what))
        return Table(page, touch, wait)

    with ExitStack() as tidying:
        yield opened
    assert not faults, "\n".join(faults)


def _put_back(page, spares, root, reusable):
    """With nothing left of the test: no other tab, no route, and nothing stored."""
    if page.is_closed() or not reusable:
        page.context.close()
        return
    for other in set(page.context.pages) - {page}:
        other.close()
    page.unroute_all(behavior="ignoreErrors")
    page.goto(f"{root}licences.txt")
    page.evaluate("sessionStorage.clear()")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.clearDataForOrigin", {"origin": urljoin(root, "/")[:-1], "storageTypes": "all"})
    devtools.detach()
    page.mouse.up()
    spares.append(page)
