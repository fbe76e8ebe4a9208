"""A cold visit, beside the last release and stock Pyodide starting alone."""

from __future__ import annotations

import shutil
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser

from ..browsing import NOTE_READY, SITE, download_before_ready, ready
from ..setup import MODULES
from . import last_release
from .gestures import Hand
from .report import row

_STOCK = """<script type="module">import {loadPyodide} from "./pyodide.mjs";
await loadPyodide(); document.documentElement.dataset.ready = "";</script>"""
_TRIES = 11


class Visit(NamedTuple):
    """A cold visit's milliseconds: of the main thread, until the first paint, and until it was ready."""

    busy: float
    painted: float
    ready: float


def _visit(browser: Browser, address: str) -> Visit:
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(NOTE_READY)
        page = context.new_page()
        clock = Hand(page).spent
        page.goto(address)
        ready(page)
        times = "[performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? 0, readyAt]"
        return Visit(clock(), *page.evaluate(times))


def measure(browser: Browser, address: str, last_address: str) -> None:
    stock = SITE.with_name("stock")
    shutil.copytree(MODULES / "pyodide", stock, dirs_exist_ok=True)
    (stock / "index.html").write_text(_STOCK)
    addresses = (address, last_address, f"{address}../stock/")
    tries = [[_visit(browser, each) for each in addresses] for _ in range(_TRIES)]
    own, last, alone = (Visit(*map(median, zip(*visits, strict=True))) for visits in zip(*tries, strict=True))
    for whose, other, most in (("the last release's", last, 0.95), ("stock Pyodide's", alone, 0.35)):
        share = own.busy / other.busy
        against = f"{share:.2f} of {whose} {other.busy:.0f} ms"
        row("main thread, cold visit to ready", f"{own.busy:.0f} ms", against, f"≤ {most}", share <= most)
    share = own.painted / own.ready
    against = f"{share:.2f} of {own.ready:.0f} ms to ready"
    row("a picture of the mat, with progress", f"{own.painted:.0f} ms", against, "≤ 0.10", share <= 0.1)
    sizes = []
    for site, at in ((SITE, address), (last_release.built(), last_address)):
        with browser.new_context(service_workers="block") as context:
            page = context.new_page()
            sizes.append(sum(download_before_ready(page, at, site).values()) / 1e6)
    against = f"the last release's {sizes[1]:.2f} MB"
    row("download before ready", f"{sizes[0]:.2f} MB gzipped", against, "≤ 4.8 MB", sizes[0] <= 4.8)
