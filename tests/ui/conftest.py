import pytest

from tests.browser.table import address_of
from tests.stand_in.browser import Browser, install
from tests.stand_in.table import PlainTable

install()


@pytest.fixture
def visit(request):
    """Opens a sample by name, a fight or an address. No test may log an error."""
    if request.config.getoption("--in-browser"):
        yield request.getfixturevalue("visit_in_chromium")
        return
    browsers = []

    def opened(what="mage-wars", *, touch=False, locks=True):
        browsers.append(Browser(locks))
        return PlainTable(browsers[-1], address_of(what), touch)

    yield opened
    for browser in reversed(browsers):
        browser.close()
    errors = [error for browser in browsers for error in browser.errors]
    assert not errors, "\n".join(errors)
