"""The GM's own library of sheets."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from engine.formats import backups
from engine.limits import BadInput
from engine.model.units import Sheet
from ui.browser.database import Database, Write, ask_to_persist
from ui.storage.images import Images


def free_name(sheet: Sheet, kept: Iterable[Sheet]) -> Sheet:
    """The sheet under a name that overwrites none of its game's."""
    taken = {other.name for other in kept if type(other) is type(sheet)}
    names = (sheet.name if number == 1 else f"{sheet.name[:70]} ({number})" for number in range(1, len(taken) + 2))
    return sheet.but(name=next(name for name in names if name not in taken))


def _key(sheet: Sheet) -> str:
    return f"{sheet.TAG}:{sheet.name}"


def sheet_write(sheet: Sheet) -> Write:
    return "sheets", _key(sheet), backups.write(sheets=[sheet])


class StoredSheets:
    """Its methods raise `StorageError`."""

    def __init__(self, database: Database, images: Images) -> None:
        self._database, self.images = database, images

    async def all(self) -> list[Sheet]:
        found: list[Sheet] = []
        for data in (await self._database.items("sheets")).values():
            # One that cannot be read stays where it is, for a later release to try.
            with suppress(BadInput):
                found += backups.read(data).sheets
        return found

    async def keep(self, sheet: Sheet, instead_of: Sheet | None = None) -> Sheet:
        """Gives it under the name that it was kept by."""
        kept = [other for other in await self.all() if other != instead_of]
        sheet = sheet if sheet in kept else free_name(sheet, kept)
        writes: list[Write] = [("sheets", _key(instead_of), None)] if instead_of else []
        await self._database.write([*writes, sheet_write(sheet), *await self.images.unstored([sheet.portrait])])
        ask_to_persist()
        return sheet

    async def remove(self, sheet: Sheet) -> None:
        await self._database.write([("sheets", _key(sheet), None)])
