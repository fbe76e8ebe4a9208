"""The open bestiary in the page: reading its stat blocks from a file, and searching it."""

from __future__ import annotations

from statistics import median

from playwright.sync_api import Browser, Page

from .. import srd
from .handling import opened
from .report import row

_SEARCH = "3 young dragons"


def _try(page: Page, data: bytes) -> dict[str, float]:
    took = {"open": page.evaluate("probe.settled(() => probe.named('Add creatures').click())")}
    typed = [_SEARCH[:end] for end in (*range(1, len(_SEARCH) + 1), *range(len(_SEARCH) - 1, -1, -1))]
    keys = [page.evaluate("text => probe.search(text)", text) for text in typed]
    took["key"], took["slowest key"] = median(keys), max(keys)
    page.evaluate("addEventListener('change', () => window.began = performance.now(), {capture: true, once: true})")
    page.locator("[data-open]").set_input_files({"name": "monsters.json", "mimeType": "", "buffer": data})
    took["read"] = page.evaluate("""async () => {
        while (!probe.named('Import')) await probe.frame();
        await probe.painted();
        return performance.now() - began; }""")
    page.get_by_text("Import 334 stat blocks").wait_for()
    return took


def measure(browser: Browser, address: str) -> None:
    data, tries = srd.monsters_json().encode(), []
    for _ in range(3):
        with opened(browser, f"{address}?sample=fifth-edition") as page:
            tries.append(_try(page, data))
    for name, what, target in (
        ("read", "334 stat blocks, file to preview", 3_000),
        ("open", "opening Add creatures on the open bestiary", 500),
        ("key", "a key of a search in it, painted", 50),
        ("slowest key", "the slowest of those keys", 100),
    ):
        took = median(each[name] for each in tries)
        row(what, f"{took:.0f} ms", "", f"≤ {target:,} ms", took <= target)
