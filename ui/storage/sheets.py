"""The GM's own library of sheets, powers and presets."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from typing import Any

from engine.formats import backups
from engine.formats.backups import Kept, KeptPower
from engine.formats.lineage import Lineage
from engine.kernel.game import AnyGame
from engine.model.units import Sheet
from engine.records.codec import checked
from engine.records.edits import joined
from ui.browser import device
from ui.browser.database import Database, Write, ask_to_persist
from ui.storage.encounters import new_mark
from ui.storage.images import Images
from ui.storage.library_entries import Entry, K, called, key_of, matching, name_of, numbered, unused_name, write_of

__all__ = ["Entry", "Names", "StoredSheets", "key_of", "matching", "unused_name"]


class Names:
    """An allocator of names, which gives each arriving item one that overwrites nothing."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self._taken: dict[str, Kept | Entry] = dict(entries)
        # For each contested key: the numbered names not yet tried, and the name given to each namesake so far.
        self._namesakes: dict[str, tuple[Iterator[str], dict[Kept, str]]] = {}

    def place(self, item: K) -> tuple[K, bool]:
        """Return the item under its name in the library, and whether it is new: no namesake has its content."""
        if (key := key_of(item)) not in self._taken:
            self._taken[key] = item
            return item, True
        names, seen = self._namesakes.setdefault(key, (numbered(name_of(item)), {}))
        while not (name := seen.get(item)):
            name = next(names)
            if (other := self._taken.get(key := key_of(item, name))) is None:
                self._taken[key], seen[item] = item, name
                return called(item, name), True
            if kept := other.item if isinstance(other, Entry) else other:
                seen.setdefault(called(kept, name_of(item)), name)
        return called(item, name), False


class StoredSheets:
    """The library in the browser's database. Any method may raise `StorageError`."""

    def __init__(
        self, database: Database, images: Images, edited: Callable[[Sheet, Sheet], Awaitable[None]] | None = None
    ) -> None:
        """`edited` is given each sheet that the GM has edited here, as it was and as it is."""
        self._database, self.images, self._edited = database, images, edited
        self._entries: dict[str, Entry] = {}
        # What was deleted in this visit, so that an item that is put back has the lineage that it had.
        self._removed: dict[str, Entry] = {}

    async def read(self) -> dict[str, Entry]:
        """Read all entries afresh, as another tab may have changed them. Unchanged entries keep their decoded items."""
        known, stored = self._entries, await self._database.items("sheets")
        self._entries = {
            key: entry if (entry := known.get(key)) and entry.data == data else Entry(key, data)
            for key, data in stored.items()
            if not key.startswith("campaign:")
        }
        return self._entries

    async def text(self, key: str) -> bytes | None:
        return await self._database.get("sheets", key)

    async def _of_kind(self, ending: str) -> list[Entry]:
        keys = [key for key in await self._database.keys("sheets") if key.partition(":")[0].endswith(ending)]
        return [Entry(*each) for each in (await self._database.get_each("sheets", keys)).items()]

    async def entries(self, game: AnyGame) -> list[Entry]:
        tag = f"{game.sheet.TAG}:"
        found = (entry for key, entry in (await self.read()).items() if key.startswith(tag))
        return sorted(found, key=lambda entry: entry.name.casefold())

    async def powers(self) -> list[KeptPower]:
        return [entry.item for entry in await self._of_kind("/power") if isinstance(entry.item, KeptPower)]

    async def presets(self, game: str) -> list[Entry]:
        return [entry for entry in await self._of_kind(f"{game}/preset") if entry.item]

    async def current(self, shown: Entry) -> Entry | None:
        """Return the entry as it is stored now, which another tab may have edited or renamed. None if it is deleted."""
        if await self._database.get("sheets", shown.key) == shown.data:
            return shown
        kin = (entry for entry in (await self.read()).values() if entry.stated_identity == shown.lineage.identity)
        later = [entry for entry in kin if entry.lineage.includes(shown.lineage)]
        return min(later, key=lambda entry: entry.key != shown.key, default=None)

    async def _write(self, writes: list[Write], *items: Kept) -> None:
        await self._database.write([*writes, *await self.images.unstored(backups.portraits_of(*items))])
        ask_to_persist()

    def _first_write(self, item: Kept) -> Write:
        removed = self._removed.get(key_of(item))
        is_put_back = removed and removed.item == item
        return write_of(
            item, removed.lineage if removed and is_put_back else Lineage().identified(backups.text_of(item))
        )

    async def keep(self, item: K) -> K:
        """Add an item unless the library has it already. Return it under its name in the library."""
        item, is_new = Names(await self.read()).place(item)
        await self._write([self._first_write(item)] if is_new else [], item)
        return item

    async def keep_all(self, items: Iterable[K]) -> list[K]:
        """Add items in one transaction, and return those that were new. Their portraits must be stored already."""
        new = [item for item, is_new in map(Names(await self.read()).place, items) if is_new]
        await self._write(list(map(self._first_write, new)))
        return new

    async def edit(self, shown: Entry, edited: K, as_shown: Callable[[Any], K] = lambda item: item) -> K:
        """Store the changes that turned the shown item into `edited`, beside any that another tab has made since.

        `as_shown` is what the editor does to an item as it opens, such as converting its distances. Return the item
        as it is kept.
        """
        if (stored := await self.current(shown)) is None:
            return await self.keep(edited)
        latest = as_shown(stored.item)
        item: K = edited if stored is shown else checked(joined(as_shown(shown.item), edited, latest))
        if item != latest:
            item, writes = await self.replacing(stored, item)
            await self._write(writes, item)
            if self._edited and stored.sheet and isinstance(item, Sheet):
                await self._edited(stored.sheet, item)
        return item

    async def replacing(self, stored: Entry, item: K) -> tuple[K, list[Write]]:
        """Return an item under a name that is free, and the writes that make it the next version of a stored one."""
        taken = set(await self._database.keys("sheets")) - {stored.key}
        item = called(item, next(name for name in numbered(name_of(item)) if key_of(item, name) not in taken))
        lineage = stored.lineage.changed(new_mark(), device.now())
        return item, [("sheets", stored.key, None), write_of(item, lineage)]

    async def remove(self, keys: Iterable[str]) -> None:
        stored = await self._database.get_each("sheets", list(keys))
        await self._database.write([("sheets", key, None) for key in stored])
        self._removed |= {key: Entry(key, data) for key, data in stored.items()}

    async def remove_power(self, kept: KeptPower) -> None:
        await self.remove([key_of(kept)])
