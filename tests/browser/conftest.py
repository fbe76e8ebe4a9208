import pytest

from engine.formats.links import to_fragment
from tools import browsing

from .table import CHANNELS, UNHURRIED, Table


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
def visit(browser, site):
    """Opens a sample by name, a fight or an address. No test may log an error or ask another host for anything."""
    contexts, faults = [], []

    def opened(
        what="mage-wars", size=browsing.LAPTOP, touch=False, script="", noisy=False, root=site, wait=True, **options
    ):
        options = {"service_workers": "block", "reduced_motion": "reduce"} | options
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=touch, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(browsing.seeded(5) + UNHURRIED + CHANNELS + script)
        context.on(
            "request", lambda asked: asked.url.startswith((root, "blob:", "data:", "file:")) or faults.append(asked.url)
        )
        if not noisy:
            context.on("console", lambda said: said.type == "error" and faults.append(said.text))
            context.on("weberror", lambda raised: faults.append(str(raised.error)))
        page = context.new_page()
        page.goto(
            root
            + (to_fragment(what) if not isinstance(what, str) else f"?sample={what}" if what[:1].isalpha() else what)
        )
        return Table(page, touch, wait)

    yield opened
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)
