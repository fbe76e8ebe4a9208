"""A served site and a browser to look at it with: for tests, benchmarks and screenshots."""

from __future__ import annotations

import gzip
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from .installed.site import server
from .setup import ROOT, chromium

SITE = ROOT / "build" / "site"
LAPTOP, PHONE = (1440, 900), (390, 844)
# Loopback under a name that browsers do not trust, as they do not a plain-HTTP address on a network.
LAN_NAME = "table.lan"
# A script that notes, as `readyAt`, when the page became ready.
NOTE_READY = """new MutationObserver(() => window.readyAt ??= performance.now())
  .observe(document, {subtree: true, attributeFilter: ["data-ready"]});"""
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


@contextmanager
def served(folder: Path = SITE) -> Iterator[str]:
    """Serve the folder from a sub-path, as GitHub Pages does, and yield its address."""
    with server(folder.parent) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{running.server_port}/{folder.name}/"
        finally:
            running.shutdown()


@contextmanager
def launched(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium(), args=(*_QUIET, *flags, f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1")
        )


def ready(page: Page) -> None:
    page.wait_for_selector("html[data-ready]", state="attached", timeout=60_000)


def download_before_ready(page: Page, address: str, site: Path = SITE) -> dict[str, int]:
    """Visit the site on a new page, and return the gzipped size of each file that it asks for before it is ready."""
    page.add_init_script(NOTE_READY)
    page.goto(address)
    ready(page)
    asked = page.evaluate(
        "performance.getEntriesByType('resource').filter(each => each.startTime < readyAt).map(each => each.name)"
    )
    names = {"index.html", *(url.removeprefix(address) for url in asked if url.startswith(address))}
    return {name: len(gzip.compress((site / name).read_bytes(), 6)) for name in names}


def point(page: Page, x: float, y: float) -> tuple[float, float]:
    """Return the screen position of the middle of a square."""
    left, top, side = page.evaluate(
        """() => {
          const mat = document.querySelector('[data-mat]'), box = mat.getBoundingClientRect();
          return [box.x, box.y, box.width / (mat.dataset.columns || 1)];
        }"""
    )
    return left + (x + 0.5) * side, top + (y + 0.5) * side


def seeded(number: int) -> str:
    """Return a script that seeds the page's random numbers, and so its dice."""
    return f"{{ let n = {number}; Math.random = () => (n = (n * 48271 + 11) % 2147483647) / 2147483647; }}"
