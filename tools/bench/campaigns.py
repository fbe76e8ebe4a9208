"""A campaign of 100 encounters against one of 10: opening the page, listing it, “Go to…” and changing encounter."""

from __future__ import annotations

from statistics import median

from playwright.sync_api import Browser, Page

import engine
from engine.campaign.changes import founded
from engine.formats import backups
from engine.samples import sample

from ..browsing import ready
from .handling import opened
from .report import row

_FEW, _MANY, _TRIES = 10, 100, 5


def campaign(size: int) -> bytes:
    """Return the backup of a campaign in which every encounter is the sample dungeon."""
    state = sample("dungeon").state.but(campaign="bench")
    fights = (engine.Fight.of(state.but(name=f"Cellar {number}", seed=number)) for number in range(size))
    return backups.write(map(engine.save, fights), campaigns=[founded("bench", "The long road", state, "")])


def _click(page: Page, *names: str) -> float:
    """Press buttons in turn, and return the milliseconds until the last one's work is done and painted."""
    for name in names:
        # Long enough not to be taken for a double tap.
        page.wait_for_timeout(350)
        took = page.evaluate("name => probe.settled(() => probe.named(name).click())", name)
    return float(took)


def _try(page: Page, number: int) -> dict[str, float]:
    page.reload()
    ready(page)
    took = {"opening the page": float(page.evaluate("performance.now()"))}
    page.wait_for_timeout(500)
    took["listing its encounters"] = _click(page, "Menu", "Encounters")
    took["opening another of them"] = _click(page, f"Cellar {number + 1} ")
    took["Go to…, with its pictures"] = _click(page, "Menu", "Go to…")
    return took


def _import(page: Page, size: int) -> None:
    page.locator("[data-open]").set_input_files({"name": "all.json", "mimeType": "", "buffer": campaign(size)})
    page.get_by_text(f"Imported {size} encounters").wait_for(timeout=300_000)


def measure(browser: Browser, address: str) -> None:
    address += "?sample=dungeon"
    with opened(browser, address) as short, opened(browser, address) as long:
        _import(short, _FEW)
        _import(long, _MANY)
        # The two take turns, so that whatever else the machine is doing slows both alike.
        tries = [(_try(short, number), _try(long, number)) for number in range(_TRIES)]
    few, many = ({what: median(each[what] for each in side) for what in side[0]} for side in zip(*tries, strict=True))
    for what, took in many.items():
        ratio = took / few[what]
        against = f"{few[what]:.0f} ms with {_FEW}: {ratio:.2f}×"
        row(f"a campaign of {_MANY}: {what}", f"{took:.0f} ms", against, "≤ 2×", ratio <= 2)
