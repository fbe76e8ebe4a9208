"""Every screen passes axe in both schemes, fits a phone and has targets for a finger, with no label cut off.

The tours are played on the stand-in, and Chromium is given only their markup and the site's CSS. So no Python starts
there, and a phone's screens need no connection.
"""

import importlib
import pkgutil
import re
from pprint import pformat

import pytest

from tests.browser.axe import violations
from tests.browser.table import address_of
from tests.screens import TOURS
from tests.stand_in.browser import Browser, install
from tests.stand_in.table import PlainTable
from tools import browsing

install()

# Leaves out what would cost time and show nothing new: all that is inert behind a dialog, the mat's
# scenery, a bar that has been checked just as it is, and all but the first of a run of like elements.
_SHOW = """markup => {
  const page = new DOMParser().parseFromString(markup, 'text/html');
  const dialog = page.querySelector('dialog[open]');
  if (dialog) dialog.parentNode.replaceChildren(dialog);
  for (const each of page.querySelectorAll('#lobby:empty, svg[aria-hidden], defs, #mat > :not(:has([role]))'))
    each.matches('svg.icon, .token') ? each.replaceChildren() : each.remove();
  for (const part of page.querySelectorAll('#order, #commands, #window, #rail, #dock, #log')) {
    const key = [innerWidth, part.closest('#app').className, part.outerHTML].join();
    if (checked.size === checked.add(key).size) part.replaceChildren(...part.querySelectorAll('h1, h2'));
  }
  const shape = each => [each.tagName, each.classList, each.getAttributeNames()];
  const kind = each => [each, ...each.querySelectorAll('*')].map(shape).join();
  for (const parent of page.querySelectorAll('body :has(> :nth-child(4)):not(tr, .offers)')) {
    const seen = new Set();
    for (const child of parent.querySelectorAll(':scope > :is(li, tr, article, section, option, label, .line)'))
      if (seen.size === seen.add(kind(child)).size) child.remove();
  }
  document.documentElement.dataset.theme = page.documentElement.dataset.theme ?? '';
  document.body.replaceChildren(...page.body.children);
  dialog?.removeAttribute('open');
  dialog?.showModal();
  for (const animation of document.getAnimations()) animation.cancel();
}"""
_MISFITS = """() => {
  const shown = selector => [...document.querySelectorAll(selector)].filter(each => each.checkVisibility());
  const controls = shown('button, select, input:not([type=checkbox], .unseen), .check, .help, summary, [role=option]');
  const small = controls.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44);
  const wide = shown('html, .body, .bottom, #panel, :not(.selecting) > #dock, #question, #lobby')
    .filter(e => e.scrollWidth > e.clientWidth);
  const clipped = shown('.button, .offer')
    .filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1);
  return Object.entries({small, wide, clipped})
    .flatMap(([fault, found]) => found.map(e => [fault, e.id || e.className, e.textContent.slice(0, 40)]));
}"""
# The rules whose answer depends on the size or the scheme.
_BY_LOOK = ("color-contrast", "link-in-text-block", "scrollable-region-focusable", "button-name", "link-name")


def recorded(tour):
    """Return the name and the markup of each screen of a tour."""
    browsers = []

    def visit(what="mage-wars"):
        browsers.append(Browser())
        return PlainTable(browsers[-1], address_of(what))

    try:
        return [(name, table.page.content()) for name, table in tour(visit)]
    finally:
        for each in reversed(browsers):
            each.close()


@pytest.fixture(scope="module")
def page(browser):
    styles = re.search("<style>.*</style>", (browsing.SITE / "index.html").read_text("utf-8"), re.DOTALL)[0]
    with browser.new_context(has_touch=True, reduced_motion="reduce") as context:
        page = context.new_page()
        page.set_content(f'<!doctype html><html lang="en"><title>Inchmat</title>{styles}')
        page.evaluate("window.checked = new Set()")
        yield page


@pytest.mark.parametrize("tour", TOURS)
def test_each_screen_passes_axe_and_fits_a_phone(page, tour):
    screens, faults = recorded(tour), {}
    for (width, height), scheme, rules in ((browsing.LAPTOP, "light", ()), (browsing.PHONE, "dark", _BY_LOOK)):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        for name, markup in screens:
            page.evaluate(_SHOW, markup)
            if found := violations(page, rules=rules) + page.evaluate(_MISFITS):
                faults[name, scheme] = found
    assert not faults, pformat(faults)


def test_the_tours_show_every_dialog(monkeypatch):
    import ui
    from ui.kit.dialog import Dialog

    def kinds(base):
        """Those that nothing extends. The rest are seen through them."""
        return set().union(*map(kinds, base.__subclasses__())) or {base}

    for module in pkgutil.walk_packages(ui.__path__, "ui."):
        importlib.import_module(module.name)
    shown, view = set(), Dialog.view
    monkeypatch.setattr(Dialog, "view", lambda self, notice: shown.add(type(self)) or view(self, notice))
    for tour in TOURS:
        recorded(tour)
    assert kinds(Dialog) - shown == set()
