"""Printing pages of our own. They may hold secrets, so they are gone before the browser's own Print can find them."""

from __future__ import annotations

import asyncio
from functools import cache

from .device import matches
from .dom import by_id, document, listen, window


def _clear(_: object) -> None:
    by_id("paper").replaceChildren()


@cache
def _clear_afterwards() -> None:
    # Phones say that printing is over while their preview still needs the pages.
    listen(window, "afterprint", lambda event: _clear(event) if matches("(hover: hover)") else None)
    for kind in ("pointerdown", "keydown"):
        listen(document, kind, _clear, capture=True)


async def print_pages(markup: str) -> None:
    by_id("paper").innerHTML = str(markup)
    _clear_afterwards()
    # Its images are already loaded, but need a moment to be laid out.
    await asyncio.sleep(0.2)
    # A tap in that moment has cleared them.
    if not by_id("paper").hasChildNodes():
        by_id("paper").innerHTML = str(markup)
    window.print()
