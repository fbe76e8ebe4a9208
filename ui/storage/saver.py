"""Saves the open encounter after every command, as its one writer."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from engine.history.fight import Fight
from ui.browser import dom
from ui.browser.database import StorageError
from ui.browser.locks import Lock
from ui.storage.encounters import StoredEncounters


def lock_for(key: str, steal: bool = False) -> Lock:
    return Lock(f"encounter:{key}", steal)


class Saver:
    def __init__(
        self, stored: StoredEncounters, key: str, revision: int, lock: Lock, on_change: Callable[[], None]
    ) -> None:
        self.key, self.revision = key, revision
        # Why the last save failed, and whether that was because another tab had saved first.
        self.fault, self.overtaken = "", False
        self._stored, self.lock, self._on_change = stored, lock, on_change
        self._waiting: Fight | None = None
        self._idle = asyncio.Event()
        self._idle.set()
        lock.on_lost = lambda: self._on_change()

    @property
    def status(self) -> str:
        """One of "saved", "saving", "failed", and "elsewhere" while another tab has the encounter."""
        if self.overtaken or self.lock.elsewhere:
            return "elsewhere"
        if self.fault:
            return "failed"
        return "saved" if self._idle.is_set() else "saving"

    @property
    def has_unsaved(self) -> bool:
        return self.overtaken or bool(self.fault) or not self._idle.is_set()

    def save(self, fight: Fight) -> None:
        self._waiting = fight
        if self._idle.is_set():
            self._idle.clear()
            dom.spawn(self._write())

    async def _write(self) -> None:
        """One write at a time, always of the newest fight. What was accepted is written even if the lock has gone."""
        try:
            while self._waiting and not self.overtaken:
                fight, self._waiting = self._waiting, None
                await self._store(fight)
        except Exception:
            self.fault = "Something unexpected went wrong."
            raise
        finally:
            self._idle.set()
            self._on_change()

    async def _store(self, fight: Fight) -> None:
        try:
            await self._stored.store(self.key, fight, self.revision + 1)
        except StorageError as error:
            self.fault, self.overtaken = error.cause, str(error) == "ConstraintError"
        else:
            self.revision, self.fault = self.revision + 1, ""

    async def settled(self) -> None:
        while not self._idle.is_set():
            await self._idle.wait()

    def close(self) -> None:
        self._on_change = lambda: None
        self.lock.release()
