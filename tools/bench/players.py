"""A GM and six players, over real WebRTC. It runs only in a network namespace: see tools/isolation.py."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from .. import isolation
from ..browsing import LAPTOP, PHONE, launched, ready, seeded, served
from ..palette import ask_for
from ..relay import relay
from .gestures import Hand
from .report import row

_PLAYERS, _TRIES = 6, 15
# When the frame that shows the acting unit on another square has been painted, by the clock that all pages share.
_WATCH = """() => {
  const where = () => document.querySelector('[data-unit][aria-current]').dataset.x, was = where();
  window.seen = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (where() === was) return;
      watcher.disconnect();
      probe.painted().then(() => done(Date.now()));
    });
    watcher.observe(document.querySelector('#miniatures'), {subtree: true, childList: true, attributes: true});
  });
}"""
_MOVE = """async () => {
  const [x, y, side] = probe.actor();
  probe.send('pointerdown', x, y);
  probe.send('pointermove', x + 2 * side, y);
  await new Promise((done) => setTimeout(done, 300));
  const start = Date.now();
  probe.send('pointerup', x + 2 * side, y);
  return start;
}"""


def _page(browser: Browser, tidying: ExitStack, address: str, size: tuple[int, int]) -> Page:
    viewport = {"width": size[0], "height": size[1]}
    context = browser.new_context(viewport=viewport, service_workers="block", permissions=["camera"])  # type: ignore[arg-type]
    tidying.enter_context(context).add_init_script(Path(__file__).with_name("probes.js").read_text())
    page = context.new_page()
    page.add_init_script(seeded(5) if size == LAPTOP else "")
    page.goto(address)
    ready(page)
    return page


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).last.click()


def _costs(*gms: Page) -> list[float]:
    """Return the median cost of a command on each page. They take turns, so that a busy spell slows all alike."""
    hands = [Hand(gm) for gm in gms]
    tries = [[(hand.press("End turn") + hand.press("Undo")) / 2 for hand in hands] for _ in range(_TRIES)]
    return [median(costs) for costs in zip(*tries, strict=True)]


def _delay(gm: Page, mover: Page, others: list[Page]) -> float:
    for page in others:
        page.evaluate(_WATCH)
    start = mover.evaluate(_MOVE)
    last = max(page.evaluate("seen") for page in others)
    gm.wait_for_timeout(700)
    gm.evaluate("probe.press('Undo')")
    gm.wait_for_timeout(700)
    return float(last - start)


def measure(sample: str) -> None:
    with relay() as relay_address, served() as site, launched(*isolation.FLAGS) as browser, ExitStack() as tidying:
        gm = _page(browser, tidying, f"{site}?sample={sample}&relay={relay_address}", LAPTOP)
        ask_for(gm, "Invite players")
        link, phones = gm.locator("a[data-invite]").get_attribute("href") or "", []
        actor = gm.locator("[data-unit][aria-current]").first.get_attribute("data-name")
        for number in range(_PLAYERS):
            phones.append(phone := _page(browser, tidying, link, PHONE))
            seats = phone.locator(f'[data-seat]:not([data-seat="{actor}"])' if number else f'[data-seat="{actor}"]')
            seats.first.wait_for()
            seats.nth(number % seats.count()).click()
            _press(gm, "Let in")
            phone.locator("[data-link=connected]").wait_for()
        _press(gm, "Done")
        delay = median(_delay(gm, phones[0], [gm, *phones[1:]]) for _ in range(_TRIES))
        row(f"{sample}: a move, on 6 other screens", f"{delay:.0f} ms", "", "≤ 200 ms", delay <= 200)
        lone_gm = _page(browser, tidying, f"{site}?sample={sample}", LAPTOP)
        # The first round only warms both up.
        _costs(gm, lone_gm)
        cost, alone = _costs(gm, lone_gm)
        ratio = f"{cost / alone:.2f}× {alone:.0f} ms alone"
        row(f"{sample}: a command, with 6 players", f"{cost:.0f} ms", ratio, "< 1.2×", cost < 1.2 * alone)


if __name__ == "__main__":
    for name in ("mage-wars", "horde"):
        measure(name)
