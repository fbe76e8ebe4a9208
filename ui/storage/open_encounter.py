"""Ties the controller's fight to its place in storage, and saves it after every change."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from engine.history.fight import Fight
from engine.limits import BadInput
from ui.browser import device
from ui.browser.database import Database, StorageError
from ui.browser.locks import Lock
from ui.browser.preferences import prefer, preference
from ui.controller.controller import Change, Controller
from ui.controller.signal import Signal
from ui.storage.encounters import StoredEncounters, new_key
from ui.storage.images import Images
from ui.storage.saver import Saver, lock_for

if TYPE_CHECKING:
    from ui.storage.sheets import StoredSheets


class OpenEncounter:
    saver: Saver

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.database = Database(self._storage_closed)
        self.images = Images(self.database)
        self.stored = StoredEncounters(self.database, self.images)
        self.key = ""
        # While a simulated fight is open, the key of the real one.
        self.real_key = ""
        self.status_changed: Signal[[]] = Signal()
        # With whether it is only a look at a simulated fight, or the way back from one.
        self.opened: Signal[[bool]] = Signal()
        controller.subscribe(self._changed)

    @property
    def table_key(self) -> str:
        """That of the fight on the table, even while a simulated one is open."""
        return self.real_key or self.key

    @cached_property
    def sheets(self) -> StoredSheets:
        from ui.storage.sheets import StoredSheets

        return StoredSheets(self.database, self.images)

    def _changed(self, change: Change) -> None:
        if change.kind in ("played", "stepped", "amended"):
            self.save()

    def save(self) -> None:
        self.saver.save(self._controller.fight)
        self.status_changed.send()

    def _storage_closed(self) -> None:
        """It may have been cleared, and then "Saved" would be untrue."""
        if self.key and self.saver.status != "elsewhere":
            self.save()

    def open(
        self, fight: Fight, key: str = "", revision: int = 0, lock: Lock | None = None, simulates: str = ""
    ) -> None:
        """Without a key, it is stored as a new encounter. `simulates` is the key of the fight that it forecasts."""
        detour = bool(simulates) or (bool(key) and key == self.real_key)
        self._save_under(key or new_key(), revision, lock)
        if simulates:
            prefer("rehearsal", f"{self.key} {simulates}")
        copy, _, real = preference("rehearsal").partition(" ")
        self.real_key = simulates or (real if copy == self.key else "")
        if not key:
            self.saver.save(fight)
        device.set_address(f"?encounter={self.key}")
        prefer("last", self.key)
        self.images.look_again()
        self._controller.open(fight)
        self.opened.send(detour)

    def end_simulation(self) -> None:
        prefer("rehearsal", "")
        self.real_key = ""

    def _save_under(self, key: str, revision: int, lock: Lock | None) -> None:
        if self.key:
            self.saver.close()
        self.key, self.saver = key, Saver(self.stored, key, revision, lock or lock_for(key), self.status_changed.send)

    async def open_stored(self, key: str, steal: bool = False) -> bool:
        # The lock first, or its holder could save once more after the load.
        lock, found = lock_for(key, steal), None
        try:
            await lock.is_ours()
            found = await self.stored.load(key)
        finally:
            if not found:
                lock.release()
        if found:
            self.open(found[0], key, found[1].revision, lock)
        return bool(found)

    async def latest_fight(self) -> Fight:
        """The fight as it is stored, if another tab has saved it since. All that leaves this tab starts here."""
        saver = self.saver
        await saver.settled()
        with suppress(StorageError):
            if saver.status != "failed" and (await self.stored.entry(saver.key)).revision > saver.revision:
                found = await self.stored.load(saver.key)
                # This tab may have saved it meanwhile.
                await saver.settled()
                if found and found[1].revision > saver.revision:
                    if saver is self.saver and not saver.has_unsaved:
                        saver.revision = found[1].revision
                        self._controller.catch_up(found[0])
                    return found[0]
        return self._controller.fight

    async def become_writer(self) -> bool:
        """Which it can once the tab that had the encounter has gone."""
        saver, lock = self.saver, lock_for(self.key)
        try:
            await lock.is_ours()
            await self.latest_fight()
            if saver is self.saver and not lock.elsewhere:
                self._save_under(saver.key, saver.revision, lock)
        finally:
            if self.saver.lock is not lock:
                lock.release()
        return self.saver.lock is lock

    @asynccontextmanager
    async def alone_with(self, key: str, name: str) -> AsyncIterator[None]:
        """For changing a stored encounter, which no other tab may have open."""
        lock = None if key == self.key and self.saver.status != "elsewhere" else lock_for(key)
        try:
            if lock and not await lock.is_ours():
                raise BadInput(f"“{name}” is open in another tab. Change it there, or close that tab first.")
            yield
        finally:
            if lock:
                lock.release()
