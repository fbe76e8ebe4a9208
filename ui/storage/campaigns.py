"""The stored campaigns and their journals, and the library's sheets that are their heroes' (X18)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from engine.campaign import changes
from engine.campaign.merging import merged, stamped
from engine.campaign.record import Campaign
from engine.formats import backups
from engine.formats.migrations.folders import folder_of
from engine.journal.record import Journal
from engine.kernel.plan import Refused
from engine.limits import BadInput
from engine.model.units import Sheet
from ui.browser import device
from ui.browser.channel import Channel
from ui.browser.database import Write
from ui.storage.encounters import Damaged, Entry, StoredEncounters, new_mark
from ui.storage.library_entries import Entry as LibraryEntry
from ui.storage.library_entries import key_of
from ui.storage.sheets import StoredSheets
from ui.storage.shelves import Shelf


class Heading(NamedTuple):
    """What a list says of a campaign. `heroes` names those who are playing."""

    id: str
    name: str
    game: str
    heroes: tuple[str, ...] = ()

    @classmethod
    def of(cls, campaign: Campaign) -> Heading:
        return cls(campaign.id, campaign.name, campaign.game, tuple(hero.name for hero in campaign.party()))


class Batch(NamedTuple):
    """Writes for one transaction, the claims that they rest on, and what to call once they are stored."""

    writes: Sequence[Write] = ()
    claims: Sequence[str] = ()
    then: Sequence[Callable[[], object]] = ()

    def __or__(self, other: Batch) -> Batch:
        return Batch([*self.writes, *other.writes], [*self.claims, *other.claims], [*self.then, *other.then])

    def done(self) -> None:
        for call in self.then:
            call()


class StoredCampaigns:
    """The campaigns in the browser's database. Any method may raise `StorageError`."""

    def __init__(self, encounters: StoredEncounters, sheets: StoredSheets) -> None:
        self._encounters, self._sheets, database = encounters, sheets, encounters.database
        # Beside the library, whose store is searched for the images that are still in use.
        self.records: Shelf[Campaign] = Shelf(database, "sheets", "campaign", backups.read_campaign)
        # A journal may be large, so it is in the store that is never read whole.
        self.journals: Shelf[Journal] = Shelf(database, "revisions", "journal", backups.read_journal)
        self._writer = new_mark()
        channel = Channel("campaigns", self._heard, lambda: None, lambda: None)
        self.records.written.subscribe(lambda key: channel.send(f"campaign {key}"))
        self.journals.written.subscribe(lambda key: channel.send(f"journal {key}"))

    def _heard(self, text: str) -> None:
        kind, _, key = text.partition(" ")
        (self.records if kind == "campaign" else self.journals).changed.send(key)

    def stamped(self, old: Campaign, new: Campaign) -> Campaign:
        """Return `new` with its differences from `old` marked as this tab's changes, so that it can be merged."""
        return stamped(old, new, self._writer, device.now())

    async def get(self, key: str) -> Campaign | None:
        """Return a campaign, or None if this browser lacks it. Raises `BadInput` if it is damaged."""
        return (await self.records.read(key) or await self.of_folder(key)) if key else None

    async def of_folder(self, key: str) -> Campaign | None:
        """Return the campaign that a folder becomes, with the party of its latest encounter that has one.

        It is stored with its first change. Until then nothing is written, so looking at old encounters alters none.
        """
        if not (folder := folder_of(key)):
            return None
        campaign = None
        inside = [entry for entry in await self._encounters.entries() if entry.campaign == key]
        for entry in sorted(inside, key=lambda entry: bool(entry.status)):
            with suppress(Damaged):
                if found := await self._encounters.load(entry.key):
                    latest = changes.founded(key, folder.name, found[0].state, found[1].identity)
                    latest = latest.but(began=int(entry.updated))
                    campaign = latest if latest.members else campaign or latest
            if campaign and campaign.members:
                break
        return campaign

    async def all_stored(self) -> list[Campaign]:
        """Return the campaigns that have been stored and can be read."""
        found = []
        for key in await self.records.keys():
            with suppress(BadInput):
                found.append(await self.records.read(key))
        return [campaign for campaign in found if campaign]

    async def headings(self, entries: Iterable[Entry]) -> dict[str, Heading]:
        """Return the heading of every campaign, by id, including the folders that these encounters were in."""
        folders = {key: folder_of(key) for key in {entry.campaign for entry in entries if not entry.status}}
        return {key: Heading(key, folder.name, folder.game) for key, folder in folders.items() if folder} | {
            each.id: Heading.of(each) for each in await self.all_stored()
        }

    async def change(self, key: str, edit: Callable[[Campaign], Campaign]) -> None:
        """Store what `edit` makes of a campaign. Any tab that has it open follows."""
        if known := await self.get(key):
            await self.records.change(key, lambda stored: self.stamped(stored or known, edit(stored or known)))

    async def batch_for(self, campaign: Campaign) -> Batch:
        """Return the writes that merge a campaign into the stored one, and keep its heroes' library sheets alike."""
        stored = await self.records.stored(campaign.id)
        new = merged(campaign, stored.record).campaign if stored.record else campaign
        if new == stored.record:
            return Batch()
        before = stored.record or await self.of_folder(campaign.id) or new
        write, claim = self.records.write_of(campaign.id, new, stored)
        portraits = await self._sheets.images.unstored(backups.portraits_in_campaign(new))
        writes = [write, *portraits, *await self.library_writes(before, new)]
        return Batch(writes, [claim], [partial(self.records.written.send, campaign.id)])

    async def library_writes(self, old: Campaign, new: Campaign, but: Iterable[str] = ()) -> list[Write]:
        """Return the writes that make each change of a hero's sheet in the library too, `but` not under these keys."""
        writes: list[Write] = []
        for key in old.members.keys() & new.members.keys():
            was, now = old.members[key].unit.sheet, new.members[key].unit.sheet
            if was == now or key_of(was) in but or not (data := await self._sheets.text(key_of(was))):
                continue
            entry = LibraryEntry(key_of(was), data)
            campaigns = [old, *(each for each in await self.all_stored() if each.id != old.id)]
            if entry.sheet and any(member is old.members[key] for _, member in changes.owners(campaigns, entry.sheet)):
                writes += (await self._sheets.replacing(entry, changes.edited_alike(new, entry.sheet, was, now)))[1]
        return writes

    async def follow_library(self, old: Sheet, new: Sheet) -> None:
        """Make an edit of a library's sheet to the heroes whose sheet it is."""
        keys = await self.headings(await self._encounters.entries())
        campaigns = [await self.get(key) for key, heading in keys.items() if old.TAG.startswith(f"{heading.game}/")]

        def follow(hero: str, campaign: Campaign) -> Campaign:
            if member := campaign.members.get(hero):
                sheet = changes.edited_alike(campaign, member.unit.sheet, old, new)
                return changes.with_sheet(campaign, hero, sheet, new_mark())
            return campaign

        for campaign, member in changes.owners([each for each in campaigns if each], old):
            try:
                await self.change(campaign.id, partial(follow, member.id))
            except Refused as refused:
                raise BadInput(f"{member.name} is unchanged in “{campaign.name}”. {refused.refusal.message}") from None

    async def take_journal(self, source: str, campaign: str) -> None:
        """Merge the journal of an encounter that was alone into that of the campaign which it has joined."""
        if own := await self.journals.read(source):
            await self.journals.change(campaign, lambda journal: journal.merged(own) if journal else own)

    async def erase(self, key: str) -> None:
        await self.records.change(key, lambda _: None)
        await self.journals.change(key, lambda _: None)
