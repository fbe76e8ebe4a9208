"""The sets of settings that the GM has kept. They share the sheets' store, as powers do."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from engine.formats import backups
from engine.formats.backups import Preset
from engine.kernel.game import game_named
from engine.limits import BadInput
from ui.browser.database import Database, Write, ask_to_persist
from ui.storage.sheets import unused_name

_MARK = "/preset:"


def _key(preset: Preset) -> str:
    return f"{preset.game}{_MARK}{preset.name}"


def _write(preset: Preset) -> Write:
    return "sheets", _key(preset), backups.write(presets=[preset])


class StoredPresets:
    """Its methods raise `StorageError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> list[Preset]:
        found: list[Preset] = []
        keys = [key for key in await self._database.keys("sheets") if _MARK in key]
        for data in (await self._database.get_each("sheets", keys)).values():
            # One that cannot be read stays where it is, for a later release to try.
            with suppress(BadInput):
                found += backups.read(data).presets
        return found

    async def keep(self, preset: Preset) -> None:
        """In place of any of its name."""
        await self._database.write([_write(preset)])
        ask_to_persist()

    async def add(self, presets: Iterable[Preset]) -> list[Preset]:
        """Keeps those that are not here yet, under names that overwrite none, and gives them."""
        here, new = await self.all(), list[Preset]()
        for preset in presets:
            shipped = game_named(preset.game).presets
            if preset not in here + new and shipped.get(preset.name) != preset.settings:
                taken = [*shipped, *(other.name for other in here + new)]
                new.append(preset.but(name=unused_name(preset.name, taken)))
        await self._database.write(list(map(_write, new)))
        return new

    async def remove(self, preset: Preset) -> None:
        await self._database.write([("sheets", _key(preset), None)])
