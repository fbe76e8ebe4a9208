"""Records that any tab may change, such as campaigns and journals. No tab's write overwrites another's."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from engine.formats.migrations import current_version, version_of
from engine.formats.text import read_json
from engine.history.moments import write_json
from engine.limits import BadInput
from engine.records import Record
from engine.records.codec import encode
from ui.browser import device
from ui.browser.database import Database, StorageError, Write, ask_to_persist
from ui.controller.signal import Signal

R = TypeVar("R", bound=Record)
# How often a write is tried when other tabs keep writing first.
_ATTEMPTS = 8


class Stored(NamedTuple, Generic[R]):
    """A record as it is stored, or None if there is none. `revision` counts its writes, even after it is erased."""

    record: R | None = None
    revision: int = 0
    data: bytes = b""


class Shelf(Generic[R]):
    """The records of one `kind`, by key. Any method may raise `StorageError`, or `BadInput` for a damaged record.

    They share a `store` with other things, as a new store would lock out tabs of an earlier release.
    """

    def __init__(self, database: Database, store: str, kind: str, decoded: Callable[[object, int], R]) -> None:
        self._database, self._store, self._kind, self._decoded = database, store, kind, decoded
        self._known: dict[str, Stored[R]] = {}
        # Sent with a key once this tab has written its record, and once any tab has.
        self.written: Signal[[str]] = Signal()
        self.changed: Signal[[str]] = Signal()
        self.written.subscribe(self.changed.send)

    def _place(self, key: str) -> str:
        return f"{self._kind}:{key}"

    async def keys(self) -> list[str]:
        prefix = self._place("")
        return [key.removeprefix(prefix) for key in await self._database.keys(self._store) if key.startswith(prefix)]

    async def texts(self, keys: Iterable[str]) -> dict[str, bytes]:
        """Return the stored text of those of these records that have any, without decoding it."""
        found = await self._database.get_each(self._store, [self._place(key) for key in keys])
        return {place.partition(":")[2]: data for place, data in found.items()}

    async def stored(self, key: str) -> Stored[R]:
        data = await self._database.get(self._store, self._place(key))
        if not data:
            return Stored()
        if key not in self._known or self._known[key].data != data:
            try:
                raw = read_json(data)
                record = raw["record"] and self._decoded(raw["record"], version_of(raw))
                self._known[key] = Stored(record, int(raw["revision"]), data)
            except (BadInput, LookupError, TypeError, ValueError) as error:
                cause = error if isinstance(error, BadInput) else "It is damaged."
                raise BadInput(f"A stored {self._kind} could not be read. {cause}") from None
        return self._known[key]

    async def readable(self, key: str) -> Stored[R]:
        """Return what is stored, or no record if that is damaged, so that a backup's can take its place."""
        try:
            return await self.stored(key)
        except BadInput:
            # Its own revision is lost, and the time is later than any.
            return Stored(revision=int(device.now()))

    async def read(self, key: str) -> R | None:
        return (await self.stored(key)).record

    def write_of(self, key: str, record: R | None, over: Stored[R]) -> tuple[Write, str]:
        """Return the write that puts a record in place of a stored one, and the claim that only one tab can make."""
        revision = over.revision + 1
        data = write_json({"version": current_version(), "revision": revision, "record": record and encode(record)})
        self._known[key] = Stored(record, revision, data)
        return (self._store, self._place(key), data.decode()), f"{self._place(key)}:{revision}"

    async def change(self, key: str, edit: Callable[[R | None], R | None]) -> R | None:
        """Store what `edit` makes of the record, and return that. It is called again if another tab writes first."""
        for attempt in range(1, _ATTEMPTS + 1):
            stored = await self.stored(key)
            if (record := edit(stored.record)) == stored.record:
                break
            write, claim = self.write_of(key, record, stored)
            try:
                await self._database.write([write], claim)
            except StorageError as error:
                if not error.is_claimed or attempt == _ATTEMPTS:
                    raise
            else:
                ask_to_persist()
                self.written.send(key)
                break
        return record
