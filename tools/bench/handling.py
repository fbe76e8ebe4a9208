"""The page under the GM's hand."""

from __future__ import annotations

import base64
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.sync_api import Browser, Page

from ..browsing import LAPTOP, ready, seeded
from ..palette import ask_for
from ..setup import ROOT
from .report import row
from .tomb import tomb

_REAL_TOMB = ROOT.parent / "shared" / "data" / "uvtt" / "litch-tomb-webp.dd2vtt"


@contextmanager
def opened(browser: Browser, address: str) -> Iterator[Page]:
    with browser.new_context(viewport={"width": LAPTOP[0], "height": LAPTOP[1]}, service_workers="block") as context:
        context.add_init_script(seeded(5) + Path(__file__).with_name("probes.js").read_text())
        page = context.new_page()
        page.goto(address)
        ready(page)
        page.wait_for_timeout(1_500)
        yield page


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).last.click()


def pan_and_zoom(page: Page, where: str) -> None:
    for name in ("pan", "zoom"):
        rate = median(page.evaluate("zooms => probe.camera(zooms)", name == "zoom") for _ in range(3))
        row(f"{name} {where}", f"{rate:.0f} frames/s", "", "≥ 50", rate >= 50)


def horde(browser: Browser, address: str) -> None:
    with opened(browser, f"{address}?sample=mage-wars") as page:
        small_turns = [page.evaluate("probe.turn()") for _ in range(7)]
    with opened(browser, f"{address}?sample=horde") as page:
        rate = median(page.evaluate("probe.drag()") for _ in range(5))
        row("dragging in horde", f"{rate:.0f} frames/s", "", "60", round(rate) >= 60)
        turns = [page.evaluate("probe.turn()") for _ in range(7)]
        for name in turns[0]:
            took, base = (median(turn[name] for turn in runs) for runs in (turns, small_turns))
            row(
                f"{name} in horde, painted and saved",
                f"{took:.0f} ms",
                f"the small sample's {base:.0f} ms",
                "≤ 50 ms",
                took <= 50,
            )
        pan_and_zoom(page, "in horde")


def tomb_file() -> bytes:
    if _REAL_TOMB.exists():
        return _REAL_TOMB.read_bytes()
    picture = io.BytesIO()
    Image.effect_noise((1536, 864), 40).resize((6144, 3456)).convert("RGB").save(picture, "WEBP")
    return json.dumps(tomb() | {"image": base64.b64encode(picture.getvalue()).decode()}).encode()


def big_map(browser: Browser, address: str) -> None:
    data, imports = tomb_file(), []
    with opened(browser, f"{address}?sample=mage-wars") as page:
        for again in range(3):
            if again:
                _press(page, "Undo")
            page.evaluate(
                "addEventListener('change', () => window.began = performance.now(), {capture: true, once: true})"
            )
            page.locator("[data-open]").set_input_files({"name": "tomb.dd2vtt", "mimeType": "", "buffer": data})
            imports.append(
                page.evaluate("""async () => {
                while (!document.querySelector('[data-do$=".scale"]')) await probe.frame();
                document.querySelector('[data-do$=".scale"][data-arg="[5]"]').click();
                document.querySelector('dialog [type=submit]').click();
                await probe.saved();
                return performance.now() - began; }""")
            )
        name = "litch-tomb-webp" if _REAL_TOMB.exists() else "a generated tomb"
        row(f"import of {name} at ×5", f"{median(imports):.0f} ms", "", "≤ 2 s", median(imports) <= 2_000)
        pan_and_zoom(page, "on its picture")
        ask_for(page, "Fog")
        _press(page, "Party's sight")
        ask_for(page, "Move and play")
        door = "document.querySelector('[data-portal=door]').dispatchEvent(new MouseEvent('click', {bubbles: true}))"
        pick_up = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'm', bubbles: true}))"
        for what, script in (("a door, with everyone's sight", door), ("reach", pick_up)):
            times = []
            for _ in range(7):
                times.append(page.evaluate(f"probe.timed(() => {script})"))
                page.keyboard.press("Escape")
            row(f"{what} on it, painted", f"{median(times):.0f} ms", "", "≤ 50 ms", median(times) <= 50)


def _player_screen(page: Page) -> Page:
    with page.context.expect_page() as opening:
        ask_for(page, "Player screen")
    opening.value.wait_for_selector("[data-unit]")
    return opening.value


def _memory(page: Page) -> list[int]:
    python, devtools = page.evaluate("probe.memory()"), page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    return [*python, devtools.send("Runtime.getHeapUsage")["usedSize"]]


def long_sitting(browser: Browser, address: str) -> None:
    with opened(browser, f"{address}?sample=mage-wars") as page:
        windows, counts = {"GM": page, "screen": _player_screen(page)}, []
        for _ in range(2):
            page.evaluate("probe.sitting(1000)")
            counts.append([count for window in windows.values() for count in _memory(window)])
        kinds = ("Python objects", "WebAssembly bytes", "JavaScript proxies", "JavaScript bytes")
        names = [f"{window}: {kind}" for window in windows for kind in kinds]
        for name, half, whole in zip(names, *counts, strict=True):
            row(
                f"{name} after 2,000",
                f"{whole:,}",
                f"{whole / half:.2f}× the {half:,} after 1,000",
                "≤ 1.1×",
                whole <= 1.1 * half,
            )
    with opened(browser, f"{address}?sample=horde") as page:
        players, lags = _player_screen(page), []
        players.evaluate(
            "new MutationObserver(() => probe.painted().then(() => window.shown = "
            "Date.now())).observe(miniatures, {subtree: true, attributes: true})"
        )
        for _ in range(7):
            began = page.evaluate("() => { const now = Date.now(); probe.press('End turn'); return now; }")
            page.wait_for_timeout(700)
            lags.append(players.evaluate("shown") - began)
        row("the player screen follows, in horde", f"{median(lags):.0f} ms", "", "≤ 200 ms", median(lags) <= 200)
