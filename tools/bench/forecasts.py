"""Forecasts and Balance in the browser, beside the last release on fights that it saved."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, Page

from ..browsing import LAPTOP, ready
from ..palette import ask_for
from ..setup import ROOT
from . import last_release
from .report import row

_TRIES = 3
_NAME = "Saved earlier"
_SAVE = f"""
import sys, engine, engine.samples
state = engine.samples.sample(sys.argv[1], 5).state.but(name={_NAME!r})
sys.stdout.buffer.write(engine.save(engine.Fight.of(state)))
"""
# Four heroes, and one each of three kinds of foe, from the starter sheets of whichever release runs this.
_CASTS = {
    "mage-wars": ("Knight", "Duellist", "Mage", "Priest", "Goblin", "Bandit", "Skeleton"),
    "entwined": ("Warden", "Pyromancer", "Mender", "Scout", "Goblin", "Ghoul", "Raider"),
}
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
    if (!fights || fights === marks.at(-1)?.fights) return;
    marks.push({fights, at});
    const warm = marks.find(mark => mark.at > marks[0].at + 2000) ?? marks.at(-1);
    const isOver = fights >= document.querySelector('.progress progress').max;
    const from = isOver && at - warm.at < 1000 ? marks[0] : warm;
    if (isOver || at - from.at > 6000) done(1000 * (fights - from.fights) / (at - from.at));
  }).observe(document.body, {subtree: true, childList: true, attributeFilter: ['data-fights']});
})"""


def _saved(sample: str) -> bytes:
    """Return a sample as saved by the last release, whose samples had no powers."""
    source = last_release.built().parents[1]
    return subprocess.run([sys.executable, "-c", _SAVE, sample], cwd=source, stdout=subprocess.PIPE, check=True).stdout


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


def _rates(browser: Browser, fight: bytes | str, *pages: tuple[str, int]) -> list[float]:
    """Return the median rate for each address and core count. They take turns, so a busy spell slows all alike."""
    tries = [[_rate(browser, address, cores, fight) for address, cores in pages] for _ in range(_TRIES)]
    return [median(rates) for rates in zip(*tries, strict=True)]


def measure(browser: Browser, address: str, last_address: str) -> None:
    """Report forecast rates. On two cores the last release has one worker, so it is the one-worker baseline too."""
    for sample in ("mage-wars", "entwined", "horde"):
        last, one, two = _rates(browser, _saved(sample), (last_address, 2), (address, 1), (address, 2))
        row(
            f"forecast of the saved {sample}, two cores",
            f"{two:.1f} fights/s",
            f"{two / last:.2f}× the last release's {last:.1f}",
            "≥ 2×",
            two >= 2 * last,
        )
        row(
            "a fight of it, on one worker",
            f"{1000 / one:.1f} ms",
            f"{last / one:.2f} of the last release's {1000 / last:.1f} ms",
            *(("≤ 0.3", last / one <= 0.3) if sample == "horde" else ("", None)),
        )
    for sample in ("mage-wars", "entwined"):
        (rate,) = _rates(browser, sample, (address, 2))
        row(f"forecast of today's {sample}, two cores", f"{rate:.0f} fights/s", "", "≥ 20", rate >= 20)
    (rate,) = _rates(browser, "horde", (address, 1))
    row("a fight of today's horde, on one worker", f"{1000 / rate:.0f} ms")
    cores = os.cpu_count() or 1
    one, every = _rates(browser, "mage-wars", (address, 1), (address, cores))
    gain = f"{every / one:.2f}× one worker's {one:.0f}"
    row(f"today's mage-wars on all {cores} cores", f"{every:.0f} fights/s", gain)


def _thousand_fights(browser: Browser, address: str, fight: bytes) -> float:
    """Return the seconds from a press of Forecast to its 1,000th fight."""
    with _opened(browser, address, 2, fight) as page:
        began = perf_counter()
        ask_for(page, "Forecast")
        page.wait_for_function(_THOUSAND, timeout=_LONGEST_MS, polling=100)
        return perf_counter() - began


def _balancing(browser: Browser, address: str, fight: bytes, wish: str) -> float:
    """Return the seconds from a press of Balance to its last line-up, with workers that have yet to start."""
    with _opened(browser, address, 2, fight) as page:
        for name in ("Menu", "Prepare"):
            page.get_by_role("button", name=name, exact=True).click()
        began = perf_counter()
        for name in ("Balance", wish):
            page.locator("dialog").get_by_role("button", name=name, exact=True).click()
        page.locator("dialog:has([data-line-up]):not(:has(progress))").wait_for(timeout=_LONGEST_MS)
        return perf_counter() - began


def measure_balance(browser: Browser, address: str, last_address: str) -> None:
    """Report how long Balance takes on a fight that the last release saved, and on today's sheets, with powers."""
    for game, cast in _CASTS.items():
        old, new = (
            subprocess.check_output([sys.executable, "-c", _SAVE_CAST, game, *cast], cwd=source)
            for source in (last_release.built().parents[1], ROOT)
        )
        last = _thousand_fights(browser, last_address, old)
        for wish in ("Easy", "Fair", "Hard", "Deadly"):
            for fight in (old, new) if wish == "Fair" else (old,):
                taken = _balancing(browser, address, fight, wish)
                row(
                    f"Balance: {wish.lower()}, in {game}{' with powers' * (fight is new)}",
                    f"{taken:.1f} s",
                    f"{taken / last:.2f} of the last release's {last:.1f} s",
                    *(("≤ 1", taken <= last) if fight is old else ("", None)),
                )
