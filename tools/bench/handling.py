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
from ..setup import ROOT
from .report import row
from .tomb import tomb

_REAL_TOMB = ROOT.parent / "shared" / "data" / "uvtt" / "litch-tomb-webp.dd2vtt"


@contextmanager
def opened(browser: Browser, address: str, sample: str) -> Iterator[Page]:
    with browser.new_context(viewport={"width": LAPTOP[0], "height": LAPTOP[1]}, service_workers="block") as context:
        context.add_init_script(seeded(5) + Path(__file__).with_name("probes.js").read_text())
        page = context.new_page()
        page.goto(f"{address}?sample={sample}")
        ready(page)
        page.wait_for_timeout(1_500)
        yield page


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).last.click()


def _drag(page: Page) -> tuple[float, float]:
    runs = [page.evaluate("probe.drag()") for _ in range(5)]
    return median(run["each"] for run in runs), median(run["fps"] for run in runs)


def pan_and_zoom(page: Page, where: str) -> None:
    for name in ("pan", "zoom"):
        rate = median(page.evaluate("zooms => probe.camera(zooms)", name == "zoom") for _ in range(3))
        row(f"{name} {where}", f"{rate:.0f} frames/s", "", "≥ 50", rate >= 50)


def horde(browser: Browser, address: str) -> None:
    with opened(browser, address, "mage-wars") as page:
        small, _ = _drag(page)
        small_turns = [page.evaluate("probe.turn()") for _ in range(7)]
    with opened(browser, address, "horde") as page:
        each, rate = _drag(page)
        holds = each <= min(5, 1.5 * small)
        row(
            "a pointer move in horde",
            f"{each:.2f} ms",
            f"{each / small:.2f}× the small sample's {small:.2f} ms",
            "≤ 5 ms, 1.5×",
            holds,
        )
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
    with opened(browser, address, "mage-wars") as page:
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
        for button in ("Fog", "Party's sight", "Move and play"):
            _press(page, button)
        door = "document.querySelector('[data-portal=door]').dispatchEvent(new MouseEvent('click', {bubbles: true}))"
        pick_up = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'm', bubbles: true}))"
        for what, script in (("a door, with everyone's sight", door), ("reach", pick_up)):
            times = []
            for _ in range(7):
                times.append(page.evaluate(f"probe.timed(() => {script})"))
                page.keyboard.press("Escape")
            row(f"{what} on it, painted", f"{median(times):.0f} ms", "", "≤ 50 ms", median(times) <= 50)


def long_sitting(browser: Browser, address: str) -> None:
    with opened(browser, address, "mage-wars") as page:
        devtools, counts = page.context.new_cdp_session(page), []
        for _ in range(2):
            python = page.evaluate("probe.sitting(1000)")
            devtools.send("HeapProfiler.collectGarbage")
            counts.append([*python, devtools.send("Runtime.getHeapUsage")["usedSize"]])
        names = ("Python objects", "WebAssembly bytes", "JavaScript proxies", "JavaScript bytes")
        for name, half, whole in zip(names, *counts, strict=True):
            row(
                f"{name} after 2,000 commands",
                f"{whole:,}",
                f"{whole / half:.2f}× the {half:,} after 1,000",
                "≤ 1.1×",
                whole <= 1.1 * half,
            )
    with opened(browser, address, "horde") as page:
        with page.context.expect_page() as opening:
            _press(page, "Player screen")
        players, lags = opening.value, []
        players.wait_for_selector("[data-unit]")
        players.evaluate(
            "new MutationObserver(() => probe.painted().then(() => window.shown = "
            "Date.now())).observe(miniatures, {subtree: true, attributes: true})"
        )
        for _ in range(7):
            began = page.evaluate("() => { const now = Date.now(); probe.press('End turn'); return now; }")
            page.wait_for_timeout(700)
            lags.append(players.evaluate("shown") - began)
        row("the player screen follows, in horde", f"{median(lags):.0f} ms", "", "≤ 200 ms", median(lags) <= 200)
