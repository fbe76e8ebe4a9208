"""Long moves on a large map in the dark, beside the last release."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from . import last_release
from .gestures import Hand
from .handling import opened, pan_and_zoom, tomb_file
from .report import row

_FOLLOWS = "Party follows"


@contextmanager
def _in_the_tomb(browser: Browser, address: str, backup: bytes, followed: bool) -> Iterator[Hand]:
    with opened(browser, f"{address}?sample=mage-wars") as page:
        page.locator("[data-open]").set_input_files({"name": "tomb.json", "mimeType": "", "buffer": backup})
        follows = page.get_by_role("button", name=_FOLLOWS)
        follows.wait_for()
        if not followed:
            follows.click()
        yield Hand(page)


def _move(hand: Hand, stop: list[int]) -> float:
    """Return the main thread's milliseconds from a drop on this square until it is painted and saved."""
    page = hand.page
    page.evaluate("stop => probe.carry(...stop)", stop)
    began = hand.spent()
    page.evaluate("probe.drop()")
    took = hand.spent() - began
    page.locator(f'[data-unit][aria-current][data-x="{stop[0]}"][data-y="{stop[1]}"]').wait_for()
    return took


def measure(browser: Browser, address: str, last_address: str) -> None:
    script = Path(__file__).with_name("dark_tomb.py").read_text(encoding="utf-8")
    stops, _, backup = last_release.output_of(script, given=tomb_file()).partition(b"\n")
    for what, followed in (("a move of 30 squares in the dark", False), ("the same, with five followers", True)):
        with (
            _in_the_tomb(browser, address, backup, followed) as own,
            _in_the_tomb(browser, last_address, backup, followed) as last,
        ):
            # The two take turns, so that whatever else the machine is doing slows both alike.
            moves = [(_move(own, stop), _move(last, stop)) for stop in json.loads(stops)]
            assert own.page.locator("[role=log]").get_by_text("Knight 1 moves 30 squares.").count() == len(moves)
            took, before = map(median, zip(*moves, strict=True))
            target = ("≤ 0.5", took <= before / 2) if followed else ("≤ 50 ms", took <= 50)
            row(what, f"{took:.0f} ms", f"{took / before:.2f} of the last release's {before:.0f} ms", *target)
            if followed:
                pan_and_zoom(own.page, "in the dark")
