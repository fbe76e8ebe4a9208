"""Saves the open encounter after every command, as its one writer."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from engine.history.fight import Fight
from engine.limits import BadInput
from ui.browser import device, dom
from ui.browser.database import StorageError
from ui.browser.locks import Lock
from ui.storage.encounters import Entry, StoredEncounters, new_mark

if TYPE_CHECKING:
    from ui.storage.campaigns import Batch

# Gives the writes that must be stored with a fight or not at all: those of its campaign.
Companion = Callable[[], Awaitable["Batch"]]


def lock_for(key: str, steal: bool = False) -> Lock:
    return Lock(f"encounter:{key}", steal)


class Saver:
    def __init__(
        self, stored: StoredEncounters, entry: Entry, fight: Fight, lock: Lock, on_change: Callable[[], None]
    ) -> None:
        self.key = entry.key
        self.go_on_from(entry, fight)
        # Why the last save failed, and whether that was because another tab had saved first.
        self.fault, self.overtaken = "", False
        self._stored, self.lock, self._on_change = stored, lock, on_change
        self._waiting: tuple[Entry, Fight, Companion | None] | None = None
        self._idle = asyncio.Event()
        self._idle.set()
        lock.on_lost = lambda: self._on_change()

    def go_on_from(self, entry: Entry, fight: Fight) -> None:
        """Take this as the stored version. Changes to it begin a new run of its lineage."""
        # The entry is always that of this tab's latest fight, even if that could not be stored.
        self.entry = entry._replace(status="")
        self.revision = entry.revision
        self._fight = fight
        self._mark = new_mark()

    @property
    def status(self) -> str:
        """The save status: "saved", "saving", "failed", or "elsewhere" while another tab has the encounter."""
        if self.overtaken or self.lock.elsewhere:
            return "elsewhere"
        if self.fault:
            return "failed"
        return "saved" if self._idle.is_set() else "saving"

    @property
    def has_unsaved(self) -> bool:
        return self.overtaken or bool(self.fault) or not self._idle.is_set()

    def save(self, fight: Fight, companion: Companion | None = None) -> None:
        if fight is not self._fight:
            old, new, lineage = self._fight.state, fight.state, self.entry.lineage
            # A new name or campaign does not move it up the list of encounters.
            when = device.now() if (old.name, old.campaign) == (new.name, new.campaign) else lineage.updated
            self.entry = self.entry._replace(lineage=lineage.changed(self._mark, when), untouched=False)
        self._fight, self._waiting = fight, (self.entry, fight, companion)
        if self._idle.is_set():
            self._idle.clear()
            dom.spawn(self._write())

    async def _write(self) -> None:
        """Write the newest fight until none is waiting.

        An accepted change is written even if the lock has been lost.
        """
        try:
            while self._waiting and not self.overtaken:
                waiting, self._waiting = self._waiting, None
                await self._store(*waiting)
        except Exception:
            self.fault = "Something unexpected went wrong."
            raise
        finally:
            self._idle.set()
            self._on_change()

    async def _store(self, entry: Entry, fight: Fight, companion: Companion | None) -> None:
        entry = entry._replace(revision=self.revision + 1)
        try:
            await (self._store_with(entry, fight, companion) if companion else self._stored.store(entry, fight))
        except StorageError as error:
            self.fault, self.overtaken = error.cause, error.is_claimed
        except BadInput as error:
            self.fault = str(error)
        else:
            self.revision, self.fault = entry.revision, ""

    async def _store_with(self, entry: Entry, fight: Fight, companion: Companion) -> None:
        """Store a fight with its campaign. If another tab has just written the campaign, merge with that and retry."""
        refused: Sequence[str] | None = None
        while True:
            batch = await companion()
            try:
                await self._stored.store(entry, fight, batch.writes, batch.claims)
            except StorageError as error:
                # If the campaign's claim is the same as before, it is the encounter's that was taken.
                if not error.is_claimed or batch.claims == refused:
                    raise
                refused = batch.claims
            else:
                return batch.done()

    async def settled(self) -> None:
        while not self._idle.is_set():
            await self._idle.wait()

    def close(self) -> None:
        self._on_change = lambda: None
        self.lock.release()
