"""Saves the open encounter after every command, as its one writer."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from engine.core.fight import Fight

from ..browser import dom
from ..browser.database import StorageError
from ..browser.locks import Lock
from .shelf import Shelf


class Keeper:
    """`status` is "saved", "saving", "failed", or "elsewhere" while another tab has the encounter."""

    def __init__(self, shelf: Shelf, key: str, revision: int, on_change: Callable[[], None], steal: bool) -> None:
        self.key, self.revision = key, revision
        self.status, self.fault = "saved", ""
        self._shelf, self._on_change = shelf, on_change
        self._waiting: Fight | None = None
        self._writing = False
        self._lock = Lock(f"encounter:{key}", steal, lambda: self._become("elsewhere"))

    def save(self, fight: Fight) -> None:
        self._waiting = fight
        if self.status == "saved":
            self.status = "saving"
        if not self._writing:
            self._writing = True
            dom.spawn(self._write())

    async def _write(self) -> None:
        """One write at a time, always of the newest fight."""
        try:
            while self._waiting and self.status != "elsewhere":
                fight, self._waiting = self._waiting, None
                await self._shelf.store(self.key, fight, self.revision + 1)
                self.revision += 1
            if self.status != "elsewhere":
                self._become("saved")
        except Exception as error:
            self.fault = str(error) if isinstance(error, StorageError) else "an unexpected error"
            self._become("elsewhere" if self.fault == "ConstraintError" else "failed")
            if not isinstance(error, StorageError):
                raise
        finally:
            self._writing = False

    def _become(self, status: str) -> None:
        self.status = status
        self._on_change()

    async def settled(self) -> None:
        while self._writing:
            await asyncio.sleep(0.004)

    def close(self) -> None:
        self._on_change = lambda: None
        self._lock.release()
