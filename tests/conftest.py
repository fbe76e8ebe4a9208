import gc
import hashlib
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin

import pytest
from hypothesis import HealthCheck, settings

from tests.browser.table import CHANNELS, UNHURRIED, Table, address_of
from tools import browsing

# For pop-ups too, which Playwright would give a screen of their own size.
_SCREEN = "Object.defineProperties(screen, {width: {value: 1920}, height: {value: 1080}});"
# A test is over before optimising its WebAssembly would repay the cost.
THRIFTY = ("--js-flags=--liftoff-only",)
_NO_LOCKS = "; delete Navigator.prototype.locks;"
# Layout and taps are as ever, but no pixel is drawn. With no GPU, drawing is much of a test's time.
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('@media screen { html, dialog, ::backdrop { opacity: 0 !important; } }');
  document.adoptedStyleSheets = [sheet];
}"""
_LENDER, _LENDING, _LENT = (
    (Path(__file__).parent / "browser" / name).read_text("utf-8") for name in ("lender.js", "lending.js", "lent.py")
)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--in-browser", action="store_true", help="play tests/ui in Chromium, not on the stand-in")
    parser.addoption("--in-full", action="store_true", help="every page in Chromium starts Python and is painted")
    parser.addoption("--from-git", action="store_true", help="the test of installing takes the last commit by its URL")
    parser.addoption("--share", type=int, default=0, metavar="N", help="play N tests of tests/ui in Chromium too")
    parser.addoption("--share-seed", default=_source_hash(), help="chooses those tests; by default a hash of ui/")


def _source_hash():
    """Return a hash of the page's source, so that the share changes with each change to it and with nothing else."""
    paths = sorted((Path(__file__).parent.parent / "ui").rglob("*.py"))
    return hashlib.sha256("".join(path.read_text("utf-8") for path in paths).encode()).hexdigest()[:12]


def pytest_terminal_summary(terminalreporter, config):
    if share := config.getoption("--share"):
        seed = config.getoption("--share-seed")
        terminalreporter.write_line(
            f"To play the same share in Chromium: pytest tests/ui --share {share} --share-seed {seed}"
        )


def pytest_collection_finish():
    # Fights make many objects and few rings, so the collector's usual pace costs a tenth of the time.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def site():
    assert browsing.SITE.exists(), "Build the site first: python3 run.py build build/site"
    with browsing.served() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with browsing.launched(*THRIFTY) as running:
        yield running


@pytest.fixture(scope="session")
def spare_lenders():
    """Tabs that lend their Pythons to the pages they open, by the options of their browser contexts."""
    return defaultdict(list)


@pytest.fixture
def visit_in_chromium(request, browser, site, spare_lenders):
    """Opens a sample by name, a fight or an address. No test may log an error or ask another host for anything.

    A `cold` page starts its own Python, as a GM's does. So does one at another `root`.
    A test of colours or pixels needs a page that is `painted`.
    """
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
        cold=False,
        painted=False,
        **options,
    ):
        options = {"service_workers": "block", "has_touch": touch, "device_scale_factor": 1} | options
        looks = {
            "color_scheme": options.pop("color_scheme", "light"),
            "reduced_motion": options.pop("reduced_motion", "reduce"),
        }
        if root == site:
            spares = spare_lenders[repr(options)]
            lender = spares.pop() if spares else _new_lender(browser.new_context(**options), site)
            tidying.callback(_put_back, lender, spares)
            with lender.expect_popup() as popup:
                lender.evaluate("void open()")
            page = popup.value
        else:
            page = tidying.enter_context(browser.new_context(**options)).new_page()
        context = page.context
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(**looks)
        context.set_default_timeout(15_000)
        in_full = request.config.getoption("--in-full")
        thrift = ("" if cold or in_full else _LENDING, "" if painted or in_full else UNPAINTED)
        scripts = (browsing.seeded(5), UNHURRIED, CHANNELS, _SCREEN, *thrift, script, "" if locks else _NO_LOCKS)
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


def _new_lender(context, site):
    lender = context.new_page()
    lender.goto(f"{site}licences.txt")
    lender.evaluate(_LENDER, _LENT)
    return lender


def _put_back(lender, spares):
    """With nothing left of the test: no other tab, no cookie, and nothing stored."""
    context = lender.context
    for other in set(context.pages) - {lender}:
        other.close()
    devtools = context.new_cdp_session(lender)
    devtools.send("Storage.clearDataForOrigin", {"origin": urljoin(lender.url, "/")[:-1], "storageTypes": "all"})
    devtools.detach()
    spares.append(lender)
