"""Putting an export together from what is stored, in short stretches of work so that the page keeps answering."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import NamedTuple

from engine.formats import backups, saves
from engine.formats.lineage import digest
from engine.limits import BadInput
from ui.browser import dom, files
from ui.browser.database import StorageError
from ui.browser.files import Piece
from ui.storage.encounters import Entry
from ui.storage.open_encounter import OpenEncounter

# The library's items cross to the browser this many at a time.
_BATCH = 100


class Export(NamedTuple):
    """A file in pieces, the count of images that it lacks, and the names of encounters left out as damaged."""

    pieces: list[Piece | bytes]
    lacking_images: int = 0
    damaged: Sequence[str] = ()


class _Prepared(NamedTuple):
    entry: Entry
    piece: Piece
    images: set[str]
    # The stored images that were looked for in it. One that is restored later may be among those that it uses.
    sought: Set[bytes] = frozenset()


def _journal_keys(entries: Iterable[Entry], campaigns: Iterable[str]) -> list[str]:
    return sorted({*campaigns, *(key for entry in entries for key in (entry.campaign, entry.identity))} - {""})


class Exports:
    """The builder of exports. It caches their pieces in the browser, so a second export redoes only what changed."""

    def __init__(self, encounter: OpenEncounter) -> None:
        self._encounter = encounter
        self._encounters: dict[str, _Prepared] = {}
        self._images: dict[str, Piece] = {}

    async def entries(self) -> list[Entry]:
        """Return the encounters that are the GM's to keep: none that is deleted, or only simulated."""
        encounter = self._encounter
        entries = await encounter.stored.entries()
        if encounter.saver.status == "failed":
            entries = [encounter.saver.entry, *(each for each in entries if each.key != encounter.key)]
        return [each for each in entries if each.status != "deleted" and each.key != encounter.simulated_key]

    async def own_entries(self) -> list[Entry]:
        """Return the encounters that a backup holds."""
        return [entry for entry in await self.entries() if not (entry.untouched or entry.status)]

    async def fingerprint(self) -> str:
        """Return text that changes whenever a backup's content would. It is empty if there is nothing to back up."""
        entries, campaigns = await self.own_entries(), self._encounter.campaigns
        keys = await campaigns.records.keys()
        texts = [
            *sorted(f"{entry.key} {entry.lineage.version}".encode() for entry in entries),
            *(entry.data for entry in (await self._encounter.sheets.read()).values()),
            *(await campaigns.records.texts(keys)).values(),
            *(await campaigns.journals.texts(_journal_keys(entries, keys))).values(),
        ]
        return digest(b"".join(texts)) if texts else ""

    async def of_open(self) -> Export:
        """Return the export of the open encounter, with its campaign and its journal."""
        fight, entry = await self._encounter.latest()
        texts = {"encounters": [files.piece(backups.with_lineage(saves.save(fight), entry.lineage))]}
        campaign, images = self._encounter.campaign, backups.images_of(fight)
        damaged = await self._add_campaigns(texts, images, [entry], [campaign.id] if campaign else [])
        return (await self.of(texts, images))._replace(damaged=damaged)

    async def _add_campaigns(
        self, texts: dict[str, list[Piece]], images: set[str], entries: Iterable[Entry], keys: Sequence[str]
    ) -> list[str]:
        """Add these campaigns, and their journals and those of these encounters. Return what is left out as damaged."""
        stored, own, damaged = self._encounter.campaigns, self._encounter.campaign, []
        for key in keys:
            try:
                # The open one includes any change that could not be stored.
                campaign = own if own and own.id == key else await stored.records.read(key)
            except BadInput:
                damaged.append("a campaign's party")
                continue
            if campaign:
                texts.setdefault("campaigns", []).append(files.piece(backups.text_of(campaign)))
                images |= backups.portraits_in_campaign(campaign)
        # An export is needed most when storage has failed.
        with suppress(StorageError):
            async for key in dom.paced(await stored.journals.texts(_journal_keys(entries, keys))):
                try:
                    if journal := await stored.journals.read(key):
                        kept = backups.KeptJournal(key, journal)
                        texts.setdefault("journals", []).append(files.piece(backups.text_of(kept)))
                except BadInput:
                    damaged.append("a journal")
        return damaged

    async def of(self, texts: Mapping[str, Sequence[Piece]], images: Collection[str]) -> Export:
        """Return the export of these items, by part. Raises `BadInput` if it would be too large to open."""
        for key in images:
            if key not in self._images and (found := await self._encounter.images.read([key])):
                self._images[key] = files.piece(backups.image_text(key, found[key]))
                await dom.pause()
        held = [self._images[key] for key in sorted(images) if key in self._images]
        return Export(backups.pieces(texts, held, lambda piece: piece.size), len(images) - len(held))

    async def of_all(self, entries: Sequence[Entry], images: Iterable[str] = ()) -> Export:
        """Return the export of these encounters, every campaign and the whole library.

        `images` are wanted even if storage lacks them. An encounter is copied as it is stored, in its own format,
        since decoding one can take a second.
        """
        encounter, used, damaged = self._encounter, set(images), []
        texts: dict[str, list[Piece]] = {part: [] for part in backups.PARTS}
        known = {key.encode() for key in (*await encounter.database.keys("images"), *encounter.images.held)}
        for entry in entries:
            if prepared := await self._prepared(entry, known):
                texts["encounters"].append(prepared.piece)
                used |= prepared.images
            else:
                damaged.append(entry.name)
        keys = {*await encounter.campaigns.records.keys(), *([encounter.campaign.id] if encounter.campaign else ())}
        damaged += await self._add_campaigns(texts, used, entries, sorted(keys))
        library: dict[str, list[bytes]] = {}
        async for kept in dom.paced((await encounter.sheets.read()).values()):
            if kept.item:
                library.setdefault(backups.part_for(kept.item), []).append(kept.exported)
                used |= backups.portraits_of(kept.item)
        for part, items in library.items():
            starts = range(0, len(items), _BATCH)
            texts[part] = [files.piece(b",".join(items[at : at + _BATCH])) async for at in dom.paced(starts)]
        return (await self.of(texts, used))._replace(damaged=damaged)

    async def _prepared(self, entry: Entry, known: set[bytes]) -> _Prepared | None:
        """Return the encounter's piece, or None if its text would spoil the file."""
        encounter = self._encounter
        if entry.key == encounter.key and encounter.saver.status != "elsewhere":
            # The fight in memory includes any change that could not be stored.
            fight, entry = await encounter.latest()
            text = backups.with_lineage(saves.save(fight), entry.lineage)
            return _Prepared(entry, files.piece(text), backups.images_of(fight))
        if (cached := self._encounters.get(entry.key)) and cached.entry == entry and known <= cached.sought:
            return cached
        text, entry = await encounter.stored.version(entry.key)
        try:
            is_whole = text.startswith(b"{") and json.loads(text).get("format") == saves.FORMAT
        except (ValueError, RecursionError):
            is_whole = False
        if not is_whole:
            return None
        images = {key.decode() for key in known.intersection(text.split(b'"'))} if known else set()
        piece = files.piece(backups.with_lineage(text, entry.lineage))
        self._encounters[entry.key] = _Prepared(entry, piece, images, known)
        return self._encounters[entry.key]
