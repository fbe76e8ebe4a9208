"""Forecasts and Balance in the browser, beside the last release on fights that it saved."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, Page

import engine
from engine.samples import FIFTH_EDITION, sample

from ..browsing import LAPTOP, ready
from ..palette import ask_for
from . import last_release
from .report import row

_TRIES = 3
_NAME = "Saved earlier"
_SAVE = f"""
import sys, engine, engine.samples
state = engine.samples.sample(sys.argv[1], 5).state.but(name={_NAME!r})
sys.stdout.buffer.write(engine.save(engine.Fight.of(state)))
"""
# Four heroes, and one each of three kinds of foe, from the starter sheets.
_CASTS = {
    "mage-wars": ("Knight", "Duellist", "Mage", "Priest", "Goblin", "Bandit", "Skeleton"),
    "entwined": ("Warden", "Pyromancer", "Mender", "Scout", "Goblin", "Ghoul", "Raider"),
}
_FIFTH_FOES = ("Goblin 1", "Wolf 1", "Ghoul")
_SAVE_CAST = f"""
import sys, importlib, engine, engine.samples
game, *cast = sys.argv[1:]
starters = importlib.import_module(f"engine.systems.{{game.replace('-', '_')}}.starters").STARTERS
sheets = {{sheet.name: sheet for sheet in starters}}
recruits = (
    engine.Recruit(sheets[name], *(("party", (5, 5 + n)) if n < 4 else ("foes", (15, 2 * n - 4))))
    for n, name in enumerate(cast)
)
state = engine.new_encounter(game, {_NAME!r}, engine.samples.sample(game).state.board)
sys.stdout.buffer.write(engine.save(engine.Fight.of(state).do(engine.Add(tuple(recruits)))))
"""
_THOUSAND = "() => Number(document.querySelector('[data-fights]')?.dataset.fights) >= 1000"
_LONGEST_MS = 600_000
# Fights a second, between two redraws of the count. It leaves out the start, while the workers warm up.
_RATE = """() => new Promise(done => {
  const marks = [];
  new MutationObserver(() => {
    const fights = Number(document.querySelector('[data-fights]')?.dataset.fights), at = performance.now();
    if (!fights) return;
    if (fights !== marks.at(-1)?.fights) marks.push({fights, at});
    const warm = marks.find(mark => mark.at > marks[0].at + 2000) ?? marks.at(-1);
    const isOver = document.querySelector('.progress').textContent.includes('Play more'), last = marks.at(-1);
    const from = isOver && last.at - warm.at < 1000 ? marks[0] : warm;
    if (isOver || last.at - from.at > 6000) done(1000 * (last.fights - from.fights) / (last.at - from.at));
  }).observe(document.body, {subtree: true, childList: true, characterData: true, attributeFilter: ['data-fights']});
})"""


@contextmanager
def _opened(browser: Browser, address: str, cores: int, fight: bytes | str) -> Iterator[Page]:
    """Open a save or a named sample, on a page that is told that it has `cores` cores."""
    with browser.new_context(viewport={"width": LAPTOP[0], "height": LAPTOP[1]}, service_workers="block") as context:
        context.add_init_script(f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {cores}}})")
        page = context.new_page()
        page.goto(f"{address}?sample={fight if isinstance(fight, str) else 'mage-wars'}")
        ready(page)
        if isinstance(fight, bytes):
            page.locator("[data-open]").set_input_files({"name": "a.inchmat.json", "mimeType": "", "buffer": fight})
            page.get_by_text(_NAME).first.wait_for(state="attached")
        yield page


def _rate(browser: Browser, address: str, cores: int, fight: bytes | str) -> float:
    with _opened(browser, address, cores, fight) as page:
        ask_for(page, "Forecast")
        return float(page.evaluate(_RATE))


def _rates(browser: Browser, *pages: tuple[str, int, bytes | str]) -> list[float]:
    """Return the median rate for each address, core count and fight. They take turns, so a busy spell slows all."""
    tries = [[_rate(browser, *page) for page in pages] for _ in range(_TRIES)]
    return [median(rates) for rates in zip(*tries, strict=True)]


def measure(browser: Browser, address: str, last_address: str) -> None:
    for name in ("mage-wars", "entwined", "horde"):
        saved = last_release.output_of(_SAVE, name)
        last, own = _rates(browser, (last_address, 2, saved), (address, 2, saved))
        against = f"{own / last:.2f}× the last release's {last:.1f}"
        row(f"forecast of the saved {name}, two cores", f"{own:.1f} fights/s", against, "≥ 2.5×", own >= 2.5 * last)
    cores = os.cpu_count() or 1
    pages = ((2, "mage-wars"), (2, "entwined"), (2, FIFTH_EDITION), (1, "mage-wars"), (cores, "mage-wars"))
    mage_wars, entwined, fifth, one, every = _rates(browser, *((address, *page) for page in pages))
    for name, rate in (("mage-wars", mage_wars), ("entwined", entwined)):
        row(f"forecast of today's {name}, two cores", f"{rate:.0f} fights/s", "", "≥ 20", rate >= 20)
    against = f"{fifth / mage_wars:.2f} of mage-wars's rate"
    row(f"forecast of {FIFTH_EDITION}, two cores", f"{fifth:.0f} fights/s", against, "≥ 0.4", fifth >= 0.4 * mage_wars)
    gain = f"{every / one:.2f}× one worker's {one:.0f}"
    row(f"today's mage-wars on all {cores} cores", f"{every:.0f} fights/s", gain)


def _thousand_fights(browser: Browser, address: str, fight: bytes) -> float:
    """Return the seconds from asking for a forecast to its 1,000th fight."""
    with _opened(browser, address, 2, fight) as page:
        ask_for(page, "Forecast")
        began = perf_counter()
        page.wait_for_function(_THOUSAND, timeout=_LONGEST_MS, polling=100)
        return perf_counter() - began


def _balancing(browser: Browser, address: str, fight: bytes, wish: str) -> float:
    """Return the seconds from asking for Balance to its last line-up, with workers that have yet to start."""
    with _opened(browser, address, 2, fight) as page:
        ask_for(page, "Balance")
        began = perf_counter()
        page.locator("dialog").get_by_role("button", name=wish, exact=True).click()
        page.locator("dialog:has([data-line-up]):not(:has(progress))").wait_for(timeout=_LONGEST_MS)
        return perf_counter() - began


def _fifth_edition_cast() -> bytes:
    """Return the save of the sample's four heroes, with one each of three kinds of its foes."""
    state = sample(FIFTH_EDITION, 5).state
    cast = (unit for unit in state.units.values() if unit.side == "party" or unit.name in _FIFTH_FOES)
    empty = engine.new_encounter("any-game", _NAME, state.board, **vars(state.settings))
    recruits = tuple(engine.Recruit(unit.sheet, unit.side, unit.at) for unit in cast)
    return engine.save(engine.Fight.of(empty).do(engine.Add(recruits)))


def measure_balance(browser: Browser, address: str, last_address: str) -> None:
    """Report how long Balance takes, against 1,000 forecast fights of the same encounter in the last release."""

    def report(game: str, fight: bytes, whose: str, baseline: float) -> None:
        for wish in ("Easy", "Fair", "Hard", "Deadly"):
            taken = _balancing(browser, address, fight, wish)
            against = f"{taken / baseline:.2f} of {whose} {baseline:.1f} s"
            row(f"Balance: {wish.lower()}, in {game}", f"{taken:.1f} s", against, "≤ 1", taken <= baseline)

    for game, cast in _CASTS.items():
        saved = last_release.output_of(_SAVE_CAST, game, *cast)
        report(game, saved, "the last release's", _thousand_fights(browser, last_address, saved))
    # The last release cannot open this one. Today's forecast may stop before 1,000 fights, so its rate is used.
    saved = _fifth_edition_cast()
    report(FIFTH_EDITION, saved, "today's", 1000 / _rate(browser, address, 2, saved))
