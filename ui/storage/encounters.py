"""The stored encounters."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import NamedTuple

from engine.formats import saves
from engine.history.fight import Fight
from engine.kernel.game import game_of
from engine.limits import BadInput
from engine.model.summary import verdict
from engine.words import counted
from ui.browser import device, dom
from ui.browser.database import Database, Write, ask_to_persist
from ui.storage.images import Images


class Damaged(BadInput):
    """A save or an export that does not open as it is. Some of its `data` may."""

    def __init__(self, message: str, data: bytes) -> None:
        super().__init__(message)
        self.data = data


class Entry(NamedTuple):
    """What the list of encounters shows without loading one. `status` is "", "deleted" or "damaged"."""

    key: str
    name: str = "Unnamed encounter"
    summary: str = ""
    updated: float = 0
    revision: int = 0
    status: str = ""
    folder: str = ""


def new_key() -> str:
    # The time as well, in case a browser's random numbers repeat.
    return f"{int(device.now()):x}{dom.random_seed():x}"


def _entry(key: str, data: bytes | None) -> Entry:
    try:
        raw = json.loads(data or b"")
        name, summary, status = (str(raw[field]) for field in ("name", "summary", "status"))
        # Release 1 had no folders.
        return Entry(
            key, name, summary, float(raw["updated"]), int(raw["revision"]), status, str(raw.get("folder", ""))
        )
    except (ValueError, LookupError, TypeError):
        return Entry(key, revision=int(device.now()))


def _indexed(entry: Entry) -> Write:
    return "index", entry.key, json.dumps(entry._asdict())


def _writes(key: str, fight: Fight, revision: int) -> list[Write]:
    state = fight.state
    stages = {"setup": "not started", "exploring": "exploring"}
    stage = stages.get(state.phase) or (verdict(state.outcome).lower() if state.outcome else f"round {state.round}")
    summary = f"{game_of(state).title} · {counted(len(state.units), 'unit')} · {stage}"
    entry = Entry(key, state.name, summary, device.now(), revision, folder=state.folder)
    return [("encounters", key, saves.save(fight)), _indexed(entry)]


class StoredEncounters:
    """Its methods raise `StorageError`."""

    def __init__(self, database: Database, images: Images) -> None:
        self.database, self.images = database, images

    async def entries(self) -> list[Entry]:
        index = await self.database.items("index")
        entries = [_entry(key, index.get(key)) for key in await self.database.keys("encounters")]
        return sorted(entries, key=lambda entry: -entry.updated)

    async def entry(self, key: str) -> Entry:
        return _entry(key, await self.database.get("index", key))

    async def load(self, key: str) -> tuple[Fight, Entry] | None:
        """One that cannot be read is set aside, unchanged, and raises `Damaged`."""
        # The entry first: if another tab saves in between, the old revision makes our next write fail, not theirs.
        entry, data = await self.entry(key), await self.database.get("encounters", key)
        if data is None:
            return None
        try:
            fight = saves.load(data)
        except BadInput as error:
            await self.mark(key, "damaged")
            message = f"“{entry.name}” could not be opened, and is set aside under Encounters. {error}"
            raise Damaged(message, data) from None
        if entry.status == "damaged":
            await self.mark(key, "")
        return fight, entry

    async def text(self, key: str) -> bytes:
        """As it is stored, readable or not."""
        return await self.database.get("encounters", key) or b""

    async def store(self, key: str, fight: Fight, revision: int = 1) -> None:
        """Each revision can be written once, so a stale tab cannot overwrite a newer save."""
        pictures: list[Write] = []
        if self.images.held:
            from engine.formats.backups import images_of

            pictures = await self.images.unstored(images_of(fight))
        await self.database.write([*_writes(key, fight, revision), *pictures], claim=f"{key}:{revision}")
        # A sample that has only been looked at is not yet work to keep.
        if revision > 1:
            ask_to_persist()

    async def store_all(self, fights: dict[str, Fight], sheets: Iterable[Write], images: dict[str, bytes]) -> None:
        """All or nothing, with the writes of any sheets that came with them."""
        known = await self.database.keys("images")
        writes = [write for key, fight in fights.items() for write in _writes(key, fight, 1)]
        writes += [("images", key, data) for key, data in images.items() if key not in known]
        await self.database.write([*writes, *sheets])
        self.images.look_again()
        ask_to_persist()

    async def mark(self, key: str, status: str) -> None:
        await self.database.write([_indexed((await self.entry(key))._replace(status=status))])

    async def purge(self, key: str) -> None:
        """Deletes for good, with the images that nothing else uses."""
        database = self.database
        doomed = await self.text(key)
        others = [data for other, data in (await database.items("encounters")).items() if other != key]
        others += (await database.items("sheets")).values()
        images = [name for name in await database.keys("images") if name.encode() in doomed]
        writes: list[Write] = [("images", name, None) for name in images if not any(name.encode() in d for d in others)]
        await database.write([("encounters", key, None), ("index", key, None), *writes])
