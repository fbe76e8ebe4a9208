"""What the build makes for the page: the rulebook and the icons."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import cache
from typing import Any

from engine.limits import BadInput
from ui.browser import archives, dom
from ui.kit.creatures import LATE_CREATURES


def icons() -> str:
    return archives.read("icons.svg").decode()


def creature_icon(name: str) -> str:
    """Return the address of a miniature's icon. One of the late ones shows by itself, once its sprite has come."""
    if name in LATE_CREATURES:
        _ask_for_late_icons()
    return f"#m-{name}"


@cache
def _ask_for_late_icons() -> None:
    dom.spawn(_fetch_late_icons())


async def _fetch_late_icons() -> None:
    sprite = b""
    with suppress(BadInput):
        await archives.fetch_rest()
        from ui.browser import files

        sprite = await files.fetch_own("creatures.svg")
    # A host or a network may answer with a page of its own.
    if sprite.startswith(b"<svg hidden>"):
        dom.document.body.insertAdjacentHTML("beforeend", sprite.decode())
    else:
        _ask_for_late_icons.cache_clear()


@cache
def rulebook() -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = json.loads(archives.read("rulebook.json", is_late=True))
    return entries
