import pytest
from hypothesis import HealthCheck, settings

from tests.browser.table import CHANNELS, UNHURRIED, Table, address_of
from tools import browsing

# For pop-ups too, which Playwright would give a screen of their own size.
_SCREEN = "Object.defineProperties(screen, {width: {value: 1920}, height: {value: 1080}});"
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
    with browsing.launched() as running:
        yield running


@pytest.fixture
def visit_in_chromium(browser, site):
    """Opens a sample by name, a fight or an address. No test may log an error or ask another host for anything."""
    contexts, faults = [], []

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
        options = {
            "service_workers": "block",
            "reduced_motion": "reduce",
            "screen": {"width": 1920, "height": 1080},
        } | options
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=touch, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(browsing.seeded(5) + UNHURRIED + CHANNELS + _SCREEN + script + ("" if locks else _NO_LOCKS))
        context.on(
            "request", lambda asked: asked.url.startswith((root, "blob:", "data:", "file:")) or faults.append(asked.url)
        )
        if not noisy:
            context.on("console", lambda said: said.type == "error" and faults.append(said.text))
            context.on("weberror", lambda raised: faults.append(str(raised.error)))
        page = context.new_page()
        page.goto(root + address_of(what))
        return Table(page, touch, wait)

    yield opened
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)
