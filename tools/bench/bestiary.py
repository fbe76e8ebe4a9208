"""A bestiary of 3,000 rows: into the library, and what it costs there."""

from __future__ import annotations

import csv
import io
import random
from statistics import median

from playwright.sync_api import Browser, Page

from ..browsing import ready
from .handling import opened
from .report import row

ROWS = 3_000
_SYLLABLES = [
    "bar",
    "cin",
    "dro",
    "fen",
    "gul",
    "hol",
    "ith",
    "kra",
    "lum",
    "mor",
    "nel",
    "osk",
    "pry",
    "quo",
    "rin",
    "sul",
    "tor",
    "ulm",
    "vex",
    "wyr",
]
_KINDS = ["Crawler", "Drake", "Hound", "Imp", "Knight", "Ooze", "Shade", "Spider", "Toad", "Warden", "Wisp", "Witch"]


def bestiary() -> bytes:
    """Return a CSV bestiary of 20 columns, with cells written as in a stat block."""
    rng, out = random.Random(5), io.StringIO()
    table = csv.writer(out)
    scores = ["STR", "DEX", "CON", "INT", "WIS", "CHA"]
    first = ["#", "Monster", "Size", "Type", "Alignment", "Armor Class", "Hit Points", "Speed", "Init"]
    table.writerow([*first, *scores, "CR", "XP", "Senses", "Languages", "Actions"])
    for number in range(1, ROWS + 1):
        dice, sides, bonus = rng.randint(1, 30), rng.choice((4, 6, 8, 10, 12)), rng.randint(0, 99)
        name = f"{''.join(rng.sample(_SYLLABLES, 3)).title()} {rng.choice(_KINDS)}"
        table.writerow(
            [
                *(number, name, rng.choice(("Tiny", "Small", "Medium", "Large", "Huge")), rng.choice(_KINDS)),
                rng.choice(("unaligned", "lawful", "chaotic", "—")),
                f"{rng.randint(8, 22)}{rng.choice(('', ' (natural armor)', ' (shield)'))}",
                f"{dice * (sides + 1) // 2 + bonus} ({dice}d{sides} + {bonus})",
                f"{rng.randint(2, 8) * 5} ft.{rng.choice(('', ', fly 60 ft.', ', swim 30 ft.'))}",
                f"{rng.randint(-2, 9):+}",
                *(rng.randint(3, 24) for _ in scores),
                *(rng.choice(("1/4", "1/2", dice)), dice * 150, f"darkvision {rng.choice((30, 60, 120))} ft.", "—"),
                f"Bite: +{dice // 2} to hit, {rng.randint(1, 4)}d{sides} damage. The target of a {name} is slowed.",
            ]
        )
    return out.getvalue().encode()


def _click(page: Page, name: str) -> float:
    return float(page.evaluate("name => probe.settled(() => probe.named(name).click())", name))


def _try(page: Page, data: bytes) -> dict[str, float]:
    page.evaluate("addEventListener('change', () => window.began = performance.now(), {capture: true, once: true})")
    page.locator("[data-open]").set_input_files({"name": "bestiary.csv", "mimeType": "", "buffer": data})
    took = {
        "import": page.evaluate("""async () => {
        while (!probe.named('Import')) await probe.frame();
        await probe.settled(() => probe.named('Import').click());
        return performance.now() - began; }""")
    }
    page.get_by_text(f"of {ROWS:,}").wait_for()
    page.reload()
    ready(page)
    took["open"] = _click(page, "Add creatures")
    keys = [page.evaluate("text => probe.search(text)", "mor drake"[:end]) for end in (*range(1, 10), *range(8, 0, -1))]
    took["key"], took["slowest key"] = median(keys), max(keys)
    _click(page, "Done")
    _click(page, "Menu")
    _click(page, "Encounters")
    took["export"] = _click(page, "Export everything")
    return took


def measure(browser: Browser, address: str) -> None:
    data, tries = bestiary(), []
    for _ in range(3):
        with opened(browser, f"{address}?sample=any-game") as page:
            tries.append(_try(page, data))
    for name, what, target in (
        ("import", f"a bestiary of {ROWS:,} rows, file to library", 3_000),
        ("open", "opening that library after a reload", 500),
        ("key", "a key of a search in it, painted", 50),
        ("slowest key", "the slowest of those keys", 100),
        ("export", "exporting everything", 3_000),
    ):
        took = median(each[name] for each in tries)
        row(what, f"{took:.0f} ms", "", f"≤ {target:,} ms", took <= target)
