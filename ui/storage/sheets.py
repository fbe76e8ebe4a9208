"""The GM's own library of sheets and powers."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count

from engine.formats import backups
from engine.formats.backups import KeptPower
from engine.formats.text import PARSER
from engine.kernel.game import AnyGame
from engine.limits import BadInput
from engine.model.units import Sheet
from engine.records import Record
from ui.browser.database import Database, Write, ask_to_persist
from ui.storage.images import Images

_POWER = "/power:"


def _numbered(name: str) -> Iterator[str]:
    return (name if number == 1 else f"{name[:70]} ({number})" for number in count(1))


def unused_name(name: str, taken: Collection[str]) -> str:
    return next(each for each in _numbered(name) if each not in taken)


def _free_power(new: KeptPower, kept: Iterable[KeptPower]) -> KeptPower:
    taken = {other.power.name for other in kept if other.game == new.game}
    return new.but(power=new.power.but(name=unused_name(new.power.name, taken)))


def key_of(sheet: Sheet) -> str:
    return f"{sheet.TAG}:{sheet.name}"


def _power_key(kept: KeptPower) -> str:
    return f"{kept.game}{_POWER}{kept.power.name}"


def _sheet_write(sheet: Sheet) -> Write:
    # Text crosses to the browser and back far faster than bytes do.
    return "sheets", key_of(sheet), backups.write(sheets=[sheet]).decode()


def _power_write(kept: KeptPower) -> Write:
    # They share the sheets' store, as a new store would lock out any tab of an earlier release.
    return "sheets", _power_key(kept), backups.write(powers=[kept])


def writes_of(library: backups.Backup) -> list[Write]:
    return [*map(_sheet_write, library.sheets), *map(_power_write, library.powers)]


class Entry:
    """A stored sheet. A library may have thousands, so it is checked only when it is shown or used."""

    def __init__(self, key: str, data: bytes) -> None:
        self.key, self.data, self.name = key, data, key.partition(":")[2]

    @cached_property
    def words(self) -> str:
        """What a search looks in."""
        notes = self.data.partition(b'"notes":')[2]
        with suppress(ValueError):
            return f"{self.name}\n{PARSER.raw_decode(notes.decode())[0]}".casefold()
        return self.name.casefold()

    @cached_property
    def sheet(self) -> Sheet | None:
        """One that cannot be read stays where it is, for a later release to try."""
        with suppress(BadInput):
            return next(iter(backups.read(self.data).sheets), None)
        return None


def matching(entries: Sequence[Entry], search: str) -> list[Entry]:
    """Those with all its words. A match at the start of a name comes first, and one in the notes last."""
    wanted = search.casefold().strip()
    found = list(entries)
    for word in wanted.split():
        found = [entry for entry in found if word in entry.words]

    def rank(entry: Entry) -> int:
        at = entry.words.find(wanted, 0, len(entry.name))
        return 2 if at < 0 else min(at, 1)

    return sorted(found, key=rank) if wanted else found


class StoredSheets:
    """Its methods raise `StorageError`."""

    def __init__(self, database: Database, images: Images) -> None:
        self._database, self.images = database, images
        self._entries: dict[str, Entry] = {}

    async def _read(self) -> dict[str, Entry]:
        """Afresh, as another tab may have changed them. What is known of an unchanged one is kept."""
        known, stored = self._entries, await self._database.items("sheets")
        self._entries = {
            key: entry if (entry := known.get(key)) and entry.data == data else Entry(key, data)
            for key, data in stored.items()
        }
        return self._entries

    async def entries(self, game: AnyGame) -> list[Entry]:
        tag = f"{game.sheet.TAG}:"
        found = (entry for key, entry in (await self._read()).items() if key.startswith(tag))
        return sorted(found, key=lambda entry: entry.name.casefold())

    async def everything(self) -> backups.Backup:
        sheets = tuple(entry.sheet for entry in (await self._read()).values() if entry.sheet)
        return backups.Backup(sheets=sheets, powers=tuple(await self.powers()))

    async def _named(self, sheets: Iterable[Sheet], but: str = "") -> tuple[list[Sheet], list[Sheet]]:
        """Each under the name that it is kept by, or else one that overwrites nothing. Then those that are new."""
        taken: dict[str, Sheet | Entry] = {key: entry for key, entry in (await self._read()).items() if key != but}
        # By the key that they ask for: its next names, and the name of each sheet that has had one of those before.
        namesakes: dict[str, tuple[Iterator[str], dict[Sheet, str]]] = {}
        named, new = [], []
        for sheet in sheets:
            if (key := key_of(sheet)) not in taken:
                taken[key] = sheet
                named.append(sheet)
                new.append(sheet)
                continue
            names, seen = namesakes.setdefault(key, (_numbered(sheet.name), {}))
            while not (name := seen.get(sheet)):
                name = next(names)
                if (other := taken.get(key := f"{sheet.TAG}:{name}")) is None:
                    taken[key], seen[sheet] = sheet, name
                    new.append(sheet if name == sheet.name else sheet.but(name=name))
                elif kept := other.sheet if isinstance(other, Entry) else other:
                    seen.setdefault(kept.but(name=sheet.name), name)
            named.append(sheet if name == sheet.name else sheet.but(name=name))
        return named, new

    async def lacking(self, backup: backups.Backup) -> backups.Backup:
        """Its sheets and powers that are not here yet, under names that overwrite none."""
        powers = await self.powers()
        here = len(powers)
        for power in backup.powers:
            if power not in powers:
                powers.append(_free_power(power, powers))
        return backups.Backup(sheets=tuple((await self._named(backup.sheets))[1]), powers=tuple(powers[here:]))

    async def _write(self, writes: list[Write], *records: Record) -> None:
        await self._database.write([*writes, *await self.images.unstored(backups.portraits_of(*records))])
        ask_to_persist()

    async def keep(self, sheet: Sheet, instead_of: Sheet | None = None) -> Sheet:
        """Gives it under the name that it was kept by."""
        old = key_of(instead_of) if instead_of else ""
        (sheet,), _ = await self._named([sheet], but=old)
        writes: list[Write] = [("sheets", old, None)] if old else []
        await self._write([*writes, _sheet_write(sheet)], sheet)
        return sheet

    async def keep_all(self, sheets: Iterable[Sheet]) -> list[Sheet]:
        """All or none. Gives those that were new. Their portraits must be in storage already."""
        _, new = await self._named(sheets)
        await self._write(list(map(_sheet_write, new)))
        return new

    async def remove(self, keys: Iterable[str]) -> None:
        await self._database.write([("sheets", key, None) for key in keys])

    async def powers(self) -> list[KeptPower]:
        keys = [key for key in await self._database.keys("sheets") if f"{key.partition(':')[0]}:".endswith(_POWER)]
        found: list[KeptPower] = []
        for data in (await self._database.get_each("sheets", keys)).values():
            with suppress(BadInput):
                found += backups.read(data).powers
        return found

    async def keep_power(self, new: KeptPower) -> KeptPower:
        """Gives it under the name that it was kept by."""
        kept = await self.powers()
        new = new if new in kept else _free_power(new, kept)
        await self._write([_power_write(new)], new)
        return new

    async def remove_power(self, kept: KeptPower) -> None:
        await self._database.write([("sheets", _power_key(kept), None)])
