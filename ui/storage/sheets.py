"""The GM's own library of sheets and powers."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress

from engine.formats import backups
from engine.formats.backups import KeptPower
from engine.limits import BadInput
from engine.model.units import Sheet
from engine.records import Record
from ui.browser.database import Database, Write, ask_to_persist
from ui.storage.images import Images


def unused_name(name: str, taken: Collection[str]) -> str:
    names = (name if number == 1 else f"{name[:70]} ({number})" for number in range(1, len(taken) + 2))
    return next(each for each in names if each not in taken)


def _free_name(sheet: Sheet, kept: Iterable[Sheet]) -> Sheet:
    """The sheet under a name that overwrites none of its game's."""
    return sheet.but(name=unused_name(sheet.name, {other.name for other in kept if type(other) is type(sheet)}))


def _free_power(new: KeptPower, kept: Iterable[KeptPower]) -> KeptPower:
    taken = {other.power.name for other in kept if other.game == new.game}
    return new.but(power=new.power.but(name=unused_name(new.power.name, taken)))


def _key(sheet: Sheet) -> str:
    return f"{sheet.TAG}:{sheet.name}"


def _power_key(kept: KeptPower) -> str:
    return f"{kept.game}/power:{kept.power.name}"


def _sheet_write(sheet: Sheet) -> Write:
    return "sheets", _key(sheet), backups.write(sheets=[sheet])


def _power_write(kept: KeptPower) -> Write:
    # They share the sheets' store, as a new store would lock out any tab of an earlier release.
    return "sheets", _power_key(kept), backups.write(powers=[kept])


def writes_of(library: backups.Backup) -> list[Write]:
    return [*map(_sheet_write, library.sheets), *map(_power_write, library.powers)]


class StoredSheets:
    """Its methods raise `StorageError`."""

    def __init__(self, database: Database, images: Images) -> None:
        self._database, self.images = database, images

    async def everything(self) -> backups.Backup:
        found = []
        for data in (await self._database.items("sheets")).values():
            # One that cannot be read stays where it is, for a later release to try.
            with suppress(BadInput):
                found.append(backups.read(data))
        sheets, powers = (s for entry in found for s in entry.sheets), (p for entry in found for p in entry.powers)
        return backups.Backup(sheets=tuple(sheets), powers=tuple(powers))

    async def lacking(self, backup: backups.Backup) -> backups.Backup:
        """Its sheets and powers that are not here yet, under names that overwrite none."""
        here = await self.everything()
        sheets, powers = list(here.sheets), list(here.powers)
        for sheet in backup.sheets:
            if sheet not in sheets:
                sheets.append(_free_name(sheet, sheets))
        for power in backup.powers:
            if power not in powers:
                powers.append(_free_power(power, powers))
        return backups.Backup(sheets=tuple(sheets[len(here.sheets) :]), powers=tuple(powers[len(here.powers) :]))

    async def _write(self, writes: list[Write], record: Record) -> None:
        await self._database.write([*writes, *await self.images.unstored(backups.portraits_of(record))])
        ask_to_persist()

    async def all(self) -> list[Sheet]:
        return list((await self.everything()).sheets)

    async def keep(self, sheet: Sheet, instead_of: Sheet | None = None) -> Sheet:
        """Gives it under the name that it was kept by."""
        kept = [other for other in await self.all() if other != instead_of]
        sheet = sheet if sheet in kept else _free_name(sheet, kept)
        writes: list[Write] = [("sheets", _key(instead_of), None)] if instead_of else []
        await self._write([*writes, _sheet_write(sheet)], sheet)
        return sheet

    async def remove(self, sheet: Sheet) -> None:
        await self._database.write([("sheets", _key(sheet), None)])

    async def powers(self) -> list[KeptPower]:
        return list((await self.everything()).powers)

    async def keep_power(self, new: KeptPower) -> KeptPower:
        """Gives it under the name that it was kept by."""
        kept = await self.powers()
        new = new if new in kept else _free_power(new, kept)
        await self._write([_power_write(new)], new)
        return new

    async def remove_power(self, kept: KeptPower) -> None:
        await self._database.write([("sheets", _power_key(kept), None)])
