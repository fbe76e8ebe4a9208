"""The bestiary and its spells, which the build makes. They are no part of the first download."""

from __future__ import annotations

import asyncio

from engine.fifth.bestiary import FILE_NAME, Bestiary
from engine.limits import BadInput
from ui.browser import files

_fetching = asyncio.Lock()
_fetched: Bestiary | None = None


async def fetch_bestiary() -> Bestiary:
    """Return the bestiary, fetching it the first time. Callers that overlap share one download."""
    global _fetched
    async with _fetching:
        try:
            _fetched = _fetched or Bestiary(await files.fetch_own(FILE_NAME))
        except (ValueError, TypeError, KeyError):
            # Nothing came, or a host or a network has answered with a page of its own.
            raise BadInput("The bestiary did not download. Check the connection and try again.") from None
        return _fetched
