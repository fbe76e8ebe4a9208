"""The stored encounters."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.formats import saves
from engine.formats.lineage import Lineage
from engine.formats.migrations.folders import campaign_for
from engine.history.fight import Fight
from engine.kernel.game import TITLES
from engine.limits import BadInput
from engine.model.summary import verdict
from engine.words import counted
from ui.browser import device, dom
from ui.browser.database import Database, Write, ask_to_persist
from ui.controller.controller import new_mark as new_mark
from ui.storage.images import Images

# The store that has each map's small picture. It is never read whole.
PICTURES = "revisions"


class Damaged(BadInput):
    """The error for a save or an export that does not open. Part of its `data` may still be salvaged."""

    def __init__(self, message: str, data: bytes) -> None:
        super().__init__(message)
        self.data = data


class Entry(NamedTuple):
    """An encounter's index record, which lets it be listed without being loaded.

    `status` is "", "deleted" or "damaged". `untouched` marks a sample that has not been played or edited. Releases 1
    and 2 stored a date, but no lineage.
    """

    key: str
    name: str = "Unnamed encounter"
    summary: str = ""
    lineage: Lineage = Lineage()
    revision: int = 0
    status: str = ""
    campaign: str = ""
    untouched: bool = False

    @property
    def updated(self) -> float:
        return self.lineage.updated

    @property
    def identity(self) -> str:
        """The encounter's id, which is the same in every browser. One of release 1 or 2 has none until it is loaded."""
        return self.lineage.identity

    @property
    def game(self) -> str:
        return _game_in(self.summary)

    @property
    def progress(self) -> str:
        """The summary without the game, such as "7 creatures · round 2"."""
        return self.summary.partition(" · ")[2]


def _game_in(summary: str) -> str:
    title = summary.partition(" · ")[0]
    return next((game for game, known in TITLES.items() if known == title), "")


def new_key() -> str:
    # The key includes the time, in case a browser's random numbers repeat.
    return f"{int(device.now()):x}{dom.random_seed():x}"


def picture_key(key: str) -> str:
    return f"picture:{key}"


def new_lineage() -> Lineage:
    return Lineage().changed(new_mark(), device.now())


def relabelled(entry: Entry) -> Entry:
    """Return the entry for an encounter's next revision, when only its name or its campaign changes."""
    lineage = entry.lineage.changed(new_mark(), entry.updated)
    return entry._replace(lineage=lineage, revision=entry.revision + 1, untouched=False)


def _entry(key: str, data: bytes | None) -> Entry:
    try:
        raw = json.loads(data or b"")
        name, summary, status = (str(raw[field]) for field in ("name", "summary", "status"))
        runs = tuple((str(mark), int(count)) for mark, count in raw.get("runs", ()))
        # Release 2 had folders, and release 1 had neither.
        campaign = raw["campaign"] if "campaign" in raw else campaign_for(_game_in(summary), str(raw.get("folder", "")))
        rest = int(raw["revision"]), status, str(campaign), bool(raw.get("untouched"))
        return Entry(key, name, summary, Lineage(runs, float(raw["updated"])), *rest)
    except (ValueError, LookupError, TypeError):
        return Entry(key, revision=int(device.now()))


def _indexed(entry: Entry) -> Write:
    fields = entry._asdict()
    return "index", entry.key, json.dumps(vars(fields.pop("lineage")) | fields)


def _writes(entry: Entry, fight: Fight) -> list[Write]:
    state = fight.state
    stages = {"setup": "not started", "exploring": "exploring"}
    stage = stages.get(state.phase) or (verdict(state.outcome).lower() if state.outcome else f"round {state.round}")
    summary = f"{TITLES[state.game]} · {counted(len(state.units), 'creature')} · {stage}"
    described = entry._replace(name=state.name, summary=summary, campaign=state.campaign)
    return [("encounters", entry.key, saves.save(fight)), _indexed(described)]


def _claim(entry: Entry) -> str:
    return f"{entry.key}:{entry.revision}"


class StoredEncounters:
    """The encounters in the browser's database. Any method may raise `StorageError`."""

    def __init__(self, database: Database, images: Images) -> None:
        self.database, self.images = database, images
        # The entries that were last listed, by their key and stored text.
        self._listed: dict[tuple[str, bytes | None], Entry] = {}

    async def entries(self) -> list[Entry]:
        index = await self.database.items("index")
        lines = [(key, index.get(key)) for key in await self.database.keys("encounters")]
        self._listed = {line: self._listed.get(line) or _entry(*line) for line in lines}
        return sorted(self._listed.values(), key=lambda entry: -entry.updated)

    async def entry(self, key: str) -> Entry:
        return _entry(key, await self.database.get("index", key))

    async def load(self, key: str) -> tuple[Fight, Entry] | None:
        """Return an encounter with its entry, or None. If it is unreadable, mark it "damaged" and raise `Damaged`.

        The stored text is never changed.
        """
        # Read the entry first: if another tab saves in between, the old revision fails our next write, not theirs.
        entry, data = await self.entry(key), await self.database.get("encounters", key)
        if data is None:
            return None
        try:
            fight = saves.load(data)
        except BadInput as error:
            await self.mark(key, entry.status or "damaged")
            message = f"“{entry.name}” could not be opened, and is set aside under Encounters. {error}"
            raise Damaged(message, data) from None
        if entry.status == "damaged":
            await self.mark(key, "")
        if not entry.lineage.runs:
            entry = entry._replace(lineage=entry.lineage.identified(saves.save(fight)))
        return fight, entry._replace(status="") if entry.status == "damaged" else entry

    async def text(self, key: str) -> bytes:
        """Return the encounter's stored JSON, readable or not."""
        return await self.database.get("encounters", key) or b""

    async def version(self, key: str) -> tuple[bytes, Entry]:
        """Return the encounter's stored JSON with the entry that matches it, even if another tab is saving it."""
        entry = await self.database.get("index", key)
        while True:
            text, before, entry = await self.text(key), entry, await self.database.get("index", key)
            if entry == before:
                return text, _entry(key, entry)

    async def store(self, entry: Entry, fight: Fight, writes: Sequence[Write] = (), claims: Sequence[str] = ()) -> None:
        """Save a fight. Each revision can be written only once, so a stale tab cannot overwrite a newer save.

        The entry's name, summary and campaign are taken from the fight. Other `writes` join the transaction.
        """
        pictures: list[Write] = []
        if self.images.held:
            from engine.formats.backups import images_of

            pictures = await self.images.unstored(images_of(fight))
        await self.database.write([*_writes(entry, fight), *pictures, *writes], _claim(entry), *claims)
        # A sample that has only been looked at is not yet work to keep.
        if entry.revision > 1:
            ask_to_persist()

    async def store_all(
        self,
        fights: Sequence[tuple[Entry, Fight]],
        others: Iterable[Write],
        images: Mapping[str, bytes],
        claims: Sequence[str] = (),
    ) -> None:
        """Store fights, their images and any other writes in one transaction."""
        known = await self.database.keys("images")
        writes = [write for entry, fight in fights for write in _writes(entry, fight)]
        writes += [("images", key, data) for key, data in images.items() if key not in known]
        await self.database.write([*writes, *others], *(_claim(entry) for entry, _ in fights), *claims)
        self.images.look_again()
        ask_to_persist()

    async def rename(self, key: str, name: str) -> None:
        """Rename an encounter. Its date is kept, and a deleted one stays deleted."""
        if found := await self.load(key):
            await self.store_all([(relabelled(found[1]), found[0].renamed(name))], (), {})

    async def identified(self, entry: Entry) -> Entry:
        """Return the entry with its identity. One that has none is loaded for it, once. Raises `Damaged`."""
        if entry.identity or not (found := await self.load(entry.key)):
            return entry
        if await self.entry(entry.key) == entry:
            await self.database.write([_indexed(found[1])])
        return found[1]

    async def mark(self, key: str, status: str) -> None:
        await self.database.write([_indexed((await self.entry(key))._replace(status=status))])

    async def purge(self, key: str) -> None:
        """Delete an encounter permanently, with the images that nothing else uses."""
        database = self.database
        doomed = await self.text(key)
        others = [data for other, data in (await database.items("encounters")).items() if other != key]
        others += (await database.items("sheets")).values()
        images = [name for name in await database.keys("images") if name.encode() in doomed]
        writes: list[Write] = [("images", name, None) for name in images if not any(name.encode() in d for d in others)]
        await database.write(
            [("encounters", key, None), ("index", key, None), (PICTURES, picture_key(key), None), *writes]
        )
